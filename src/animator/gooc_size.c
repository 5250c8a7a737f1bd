/* gooc gives no message when an entry outgrows its chunk or its pool of constants, so both are
 * estimated here, on the high side, from the source. */
#include "animator/gooc_writer.h"
#include "archive/entry.h"
#include "archive/gool.h"

/* An operand has ten bits for its place in the pool; a few places go to entry names. */
enum { MOST_CONSTANTS = 1020 };

static const char word_letters[] =
    "0123456789.abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_";
static const char operator_letters[] = "=+-<>%/&|!";

typedef struct {
    size_t instructions, constants;
} CodeSize;

/* An operator, a bracket that opens a call or a test, an argument and a way out of a block each
 * take at most one instruction. A number or an animation's offset takes at most one constant. */
static CodeSize estimate(Arena *arena, const char *code) {
    static const char getanim[] = "getanim(";
    CodeSize size = {0};
    Map constants = {.arena = arena};
    for (size_t length; *code; code += length) {
        bool is_animation = strncmp(code, getanim, strlen(getanim)) == 0;
        size_t start = is_animation ? strlen(getanim) : *code == '-';
        if (code[0] == '/' && code[1] == '/') {
            length = strcspn(code, "\n");
        } else if (is_animation || (code[start] >= '0' && code[start] <= '9')) {
            length = start + strspn(code + start, word_letters);
            size.constants +=
                map_keep_first(&constants, code, length, size.constants) == size.constants;
            size.instructions += is_animation;
        } else if (strchr(operator_letters, *code)) {
            length = strspn(code, operator_letters);
            size.instructions++;
        } else {
            length = MAX(strspn(code, word_letters), 1);
            size.instructions += strchr("(,;}", *code) != NULL;
        }
    }
    return size;
}

void gooc_check_size(Diag *diag, const Script *script, const char *code) {
    CodeSize size = estimate(diag->arena, code);
    size_t bytes = GOOL_BARE_SIZE + script->item.size + 4 * (size.instructions + size.constants);
    Span span = script->animators->items[script->animators->count - 1].span;
    if (bytes > ENTRY_LARGEST) {
        diag_report(diag, CHECK_ENTRY_SIZE, span,
                    "with its code the entry could take %zu bytes, and a chunk holds %d", bytes,
                    ENTRY_LARGEST);
    } else if (size.constants > MOST_CONSTANTS) {
        diag_report(diag, CHECK_ENTRY_SIZE, span,
                    "the code could need %zu different numbers, and an entry holds %d",
                    size.constants, MOST_CONSTANTS);
    } else {
        return;
    }
    diag_cure(diag, "use fewer states and rules, or share them among several scripts");
}
