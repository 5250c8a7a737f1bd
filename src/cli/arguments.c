#include "cli/arguments.h"

#include "base/text.h"
#include "cli/flags.h"
#include "config.h"

#include <ctype.h>
#include <stdlib.h>

enum { FLAG_COLUMN = 26 };

static void print_overview(Buffer *out) {
    buffer_puts(
        out,
        "Usage: crashspr COMMAND [FLAG...] FILE...\n"
        "Takes art and code to a modded level or disc of the PlayStation Crash Bandicoot games.\n");
    for (const Command *command = commands; command->name; command++) {
        buffer_printf(out, "\n  %-10s %s\n  %-10s   crashspr %s %s\n", command->name,
                      command->purpose, "", command->name, command->example);
    }
    buffer_puts(out, "\n'crashspr COMMAND --help' lists a command's flags; --version prints the "
                     "version.\nExit status: 0 done, 1 bad input or a failed write, 2 wrong "
                     "usage,\n3 differences under diff --exit-code.\n");
}

static void print_help(Buffer *out, const Command *command) {
    buffer_printf(out, "Usage: crashspr %s %s\n%s\n\nFlags:\n", command->name, command->usage,
                  command->purpose);
    for (const Flag *flag = flags; flag->name; flag++) {
        if (flag->commands & command->bit) {
            const char *form =
                arena_printf(out->arena, "%s %s", flag->name, flag->value ? flag->value : "");
            bool is_long = strlen(form) > FLAG_COLUMN;
            buffer_printf(out, "  %s%s%*s %s\n", form, is_long ? "\n  " : "",
                          FLAG_COLUMN - (is_long ? 0 : (int)strlen(form)), "", flag->help);
        }
    }
    buffer_printf(out, "\nExample:\n  crashspr %s %s\n", command->name, command->example);
}

static void refuse_word(Cli *cli, const char *kind, const Suggestion *suggestion) {
    const char *meant = suggestion->best;
    usage_error(cli, "unknown %s '%s'%s", kind, suggestion->word,
                meant ? arena_printf(cli->run->arena, "; did you mean '%s'?", meant) : "");
}

static const Command *find_command(Cli *cli, const char *name) {
    Suggestion suggestion = {.word = name};
    for (const Command *command = commands; command->name; command++) {
        if (strcmp(name, command->name) == 0) {
            return command;
        }
        suggestion_offer(&suggestion, command->name);
    }
    refuse_word(cli, "command", &suggestion);
    return NULL;
}

/* A value may be attached: -c2, --emit=json. Of two rows with one name, the command's wins. */
static const Flag *find_flag(Cli *cli, const Command *command, const char *argument,
                             const char **attached) {
    const Flag *found = NULL;
    for (const Flag *flag = flags; flag->name; flag++) {
        size_t length = strlen(flag->name);
        bool is_long = flag->name[1] == '-';
        if (strncmp(argument, flag->name, length) == 0) {
            const char *rest = argument + length;
            if (!*rest || (flag->value && (!is_long || *rest == '='))) {
                *attached = *rest ? rest + is_long : NULL;
                found = found && found->commands & command->bit ? found : flag;
            }
        }
    }
    if (!found) {
        Suggestion suggestion = {.word = argument};
        for (const Flag *flag = flags; flag->name; flag++) {
            if (flag->name[1] == '-') {
                suggestion_offer(&suggestion, flag->name);
            }
        }
        refuse_word(cli, "flag", &suggestion);
    }
    return found;
}

/* Reads a decimal or 0x number and steps past it. */
static bool read_number(const char **text, unsigned *number) {
    bool is_hex = text_starts_with_ignoring_case(*text, "0x");
    char *end;
    unsigned long value = strtoul(*text, &end, is_hex ? 16 : 10);
    bool is_sound = isdigit((unsigned char)**text) && value <= NUMBER_FLAG_MOST;
    *number = (unsigned)value;
    *text = end;
    return is_sound;
}

static void apply_numbers(Cli *cli, const Flag *flag, const char *value, NumberFlag *numbers) {
    const char *rest = value;
    bool is_sound = read_number(&rest, &numbers->values[0]);
    if (is_sound && flag->kind == FLAG_PAIR) {
        is_sound = *rest && strchr(" x,-", *rest++) && read_number(&rest, &numbers->values[1]);
    }
    /* 808080 would be read as a decimal number, which is another colour. */
    bool needs_hex = flag->value[0] == '0' && !text_starts_with_ignoring_case(value, "0x");
    if (numbers->is_given) {
        usage_error(cli, "%s is given twice", flag->name);
    } else if (!is_sound || *rest || needs_hex) {
        usage_error(cli, "%s cannot be '%s'; write %s %s", flag->name, value, flag->name,
                    flag->value);
    }
    numbers->is_given = true;
}

static void apply_flag(Cli *cli, const Flag *flag, const char *value) {
    void *member = (char *)&cli->options + flag->member;
    switch (flag->kind) {
    case FLAG_SWITCH:
        *(bool *)member = true;
        break;
    case FLAG_TEXT:
        if (*(const char **)member) {
            usage_error(cli, "%s is given twice", flag->name);
        }
        *(const char **)member = value;
        break;
    case FLAG_LIST:
        *ARRAY_PUSH(cli->run->arena, (StringList *)member) = value;
        break;
    case FLAG_NUMBER:
    case FLAG_PAIR:
        apply_numbers(cli, flag, value, member);
        break;
    case FLAG_PARSED:
        flag->parse(cli, value);
        break;
    }
}

/* Returns how many further arguments the flag used up. */
static int take_flag(Cli *cli, const Command *command, char *const *arguments) {
    const char *attached;
    const Flag *flag = find_flag(cli, command, arguments[0], &attached);
    if (!flag) {
        return 0;
    }
    int used = flag->value && !attached;
    const char *value = attached ? attached : arguments[1];
    /* A pair is two arguments, as in a script, or one such as 32x32. */
    if (flag->kind == FLAG_PAIR && value && !value[strspn(value, "0123456789")] &&
        arguments[used + 1]) {
        value = arena_printf(cli->run->arena, "%s %s", value, arguments[++used]);
    }
    if (!(flag->commands & command->bit)) {
        usage_error(cli, "%s does not take %s", command->name, flag->name);
    } else if (flag->value && (!value || !*value)) {
        usage_error(cli, "%s needs a value: %s %s", flag->name, flag->name, flag->value);
    } else {
        apply_flag(cli, flag, value);
    }
    return used;
}

static bool asks_for_help(const char *argument) {
    return strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0;
}

static bool parse_command_line(Cli *cli, const Command *command, int argc, char **argv) {
    bool flags_ended = false;
    for (int i = 2; i < argc && !cli->usage_error; i++) {
        if (flags_ended || argv[i][0] != '-') {
            *ARRAY_PUSH(cli->run->arena, &cli->options.operands) = argv[i];
        } else if (strcmp(argv[i], "--") == 0) {
            flags_ended = true;
        } else if (asks_for_help(argv[i])) {
            print_help(&cli->results, command);
            cli->options.output = NULL;
            return false;
        } else {
            i += take_flag(cli, command, argv + i);
        }
    }
    size_t count = cli->options.operands.count;
    const char *fault = count < command->fewest_operands                ? "too few arguments"
                        : count > command->most_operands                ? "too many arguments"
                        : command->needs_output && !cli->options.output ? "-o is missing"
                                                                        : NULL;
    if (fault) {
        usage_error(cli, "%s: crashspr %s %s", fault, command->name, command->usage);
    }
    return !cli->usage_error;
}

bool parse_arguments(Cli *cli, int argc, char **argv, const Command **command) {
    if (argc < 2) {
        usage_error(cli, "no command is given");
    } else if (strcmp(argv[1], "--version") == 0 || strcmp(argv[1], "-V") == 0) {
        buffer_puts(&cli->results, PACKAGE_STRING "\n");
    } else if (!asks_for_help(argv[1]) && strcmp(argv[1], "help") != 0) {
        *command = find_command(cli, argv[1]);
        return *command && parse_command_line(cli, *command, argc, argv);
    } else if (argc == 2) {
        print_overview(&cli->results);
    } else {
        const Command *topic = find_command(cli, argv[2]);
        if (topic) {
            print_help(&cli->results, topic);
        }
    }
    return false;
}
