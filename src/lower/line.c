#include "lower/line.h"

#include "base/path.h"
#include "io/file.h"
#include "lexer/faults.h"

#include <inttypes.h>

int64_t line_number(Line *line, Operand number, CheckId check, const char *what, int64_t low,
                    int64_t high) {
    if (!is_given(number)) {
        return low;
    }
    if (number.number >= low && number.number <= high) {
        return number.number;
    }
    Span span = line_span(line, number);
    diag_report(line->diag, check, span, "%s cannot be %s", what,
                span_text(line->diag->arena, span));
    diag_cure(line->diag, "use a value from %" PRId64 " to %" PRId64, low, high);
    line->has_failed = true;
    return low;
}

int64_t line_needed_number(Line *line, Operand number, const char *what, int64_t low,
                           int64_t high) {
    line_require(line, is_given(number), what);
    return line_number(line, number, CHECK_RANGE, what, low, high);
}

void line_check_colour(const Line *line, Operand colour) {
    const char *text = line->statement->word.source->text + colour.offset;
    if (colour.length == 6 && colour.number > 9 && strspn(text, "0123456789") == 6) {
        diag_report(line->diag, CHECK_DECIMAL_COLOUR, line_span(line, colour),
                    "%.6s is a decimal number, so this is the colour 0x%06X", text,
                    (unsigned)colour.number);
        diag_cure(line->diag, "a colour starts with 0x: write 0x%.6s", text);
    }
}

Eid line_bare_eid(Line *line, Operand name) {
    Eid eid = EID_NONE;
    if (is_given(name) && !eid_parse(name.text, strlen(name.text), &eid)) {
        diag_report(line->diag, CHECK_SYNTAX, line_span(line, name), "'%s' is not an entry's name",
                    name.text);
        diag_cure(line->diag, "write exactly five of 0-9, a-z, A-Z, _ and !, as in CoinC");
        line->has_failed = true;
    }
    return eid;
}

const char *line_path(const Line *line, Run *run, Operand file) {
    const char *name = is_given(file) ? file.text : "";
    const char *folder = path_folder(run->arena, line->statement->word.source->path);
    const char *found = file_find(run, folder, name);
    return found ? found : path_join(run->arena, folder, name);
}

static void report_syntax(Line *line, Span span, const char *text) {
    if (!line->is_broken) {
        diag_report(line->diag, CHECK_SYNTAX, span, "%s", text);
        cure_with_usage(line->diag, line->statement->directive, line->statement->language);
    }
    line->has_failed = line->is_broken = true;
}

void line_require(Line *line, bool is_there, const char *what) {
    Span whole = line->statement->span;
    if (!is_there) {
        report_syntax(line, (Span){whole.source, whole.offset + whole.length, 0},
                      arena_printf(line->diag->arena, "%s is missing", what));
    }
}

void line_refuse(Line *line, Operand operand, const char *fault) {
    Arena *arena = line->diag->arena;
    Span span = line_span(line, operand);
    if (is_given(operand)) {
        report_syntax(line, span, arena_printf(arena, "'%s' %s", span_text(arena, span), fault));
    }
}

void line_refuse_surplus(Line *line, Operand number) {
    if (is_given(number) && line->statement->sum_offset && !line->is_broken) {
        report_arithmetic(line->diag, sum_span(line->statement));
        line->is_broken = true;
    }
    line_refuse(line, number, "is one operand too many");
}
