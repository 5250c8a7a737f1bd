/* Bounds on what crashspr accepts. They lie well above real use, and docs/limits.md lists them. */
#ifndef CRASHSPR_BASE_LIMITS_H
#define CRASHSPR_BASE_LIMITS_H

enum {
    LIMIT_SCRIPT_BYTES = 4 << 20,
    LIMIT_INCLUDED_BYTES = 8 << 20,
    LIMIT_INCLUDE_DEPTH = 32,
    LIMIT_INCLUDES = 4096,
    LIMIT_CONDITIONAL_DEPTH = 64,
    LIMIT_DIRECTIVES = 200000,
    LIMIT_OPERANDS = 70000,
    LIMIT_IMAGE_FILE_BYTES = 64 << 20,
    LIMIT_IMAGE_SIDE = 16384,
    LIMIT_IMAGE_PIXELS = 4096 * 4096,
    LIMIT_ARCHIVE_BYTES = 256 << 20,
    LIMIT_TICKS = 1000000,
    LIMIT_MESSAGES = 200,
};

#endif
