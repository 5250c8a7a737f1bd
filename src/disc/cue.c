#include "disc/cue.h"

#include "base/text.h"
#include "disc/names.h"
#include "disc/sector.h"

typedef struct {
    Arena *arena;
    const char *text;
    size_t at;
    /* Of the current line, without the blanks that end it. */
    size_t line_end;
    CueSheet *sheet;
    CueFault *fault;
    /* The current track's number and line; 0 before the first. */
    unsigned track;
    CueSpan track_span;
    unsigned track_count;
    bool track_has_start;
    bool track_is_raw;
} Parser;

static const char dump_cure[] = "dump the disc again as BIN/CUE, with raw sectors of 2352 bytes";
static const char blanks[] = " \t";

static bool refuse(Parser *parser, CueSpan span, const char *text, const char *cure) {
    *parser->fault = (CueFault){span, text, cure};
    return false;
}

static const char *text_of(const Parser *parser, CueSpan span) {
    return arena_copy(parser->arena, parser->text + span.offset, span.length);
}

static CueSpan rest_of_line(Parser *parser) {
    parser->at = MIN(parser->at + strspn(parser->text + parser->at, blanks), parser->line_end);
    return (CueSpan){parser->at, parser->line_end - parser->at};
}

/* Empty at the line's end. */
static CueSpan next_word(Parser *parser) {
    CueSpan word = rest_of_line(parser);
    word.length = MIN(word.length, strcspn(parser->text + word.offset, " \t\n"));
    parser->at += word.length;
    return word;
}

/* The choice that the word spells in any letter case, or the NULL that ends them. */
static const char *const *choice_of(const char *word, const char *const *choices) {
    while (*choices && !text_equal_ignoring_case(word, *choices)) {
        choices++;
    }
    return choices;
}

/* Reads one to three digits and the character after them, which must be `end`. */
static bool take_number(const char **text, char end, unsigned limit, unsigned *number) {
    size_t digits = strspn(*text, "0123456789");
    if (digits == 0 || digits > 3 || (*text)[digits] != end) {
        return false;
    }
    for (*number = 0; digits; digits--) {
        *number = *number * 10 + (unsigned)(*(*text)++ - '0');
    }
    ++*text;
    return *number <= limit;
}

static bool read_number(Parser *parser, CueLine *line, const char *example) {
    CueSpan word = next_word(parser);
    const char *text = text_of(parser, word);
    return take_number(&text, 0, LIMIT_CUE_TRACKS, &line->number) ||
           refuse(parser, word,
                  arena_printf(parser->arena, "%s needs a number of at most %d", line->keyword,
                               LIMIT_CUE_TRACKS),
                  arena_printf(parser->arena, "write it as %s", example));
}

static bool read_time(Parser *parser, CueLine *line, CueSpan *word) {
    *word = next_word(parser);
    const char *text = text_of(parser, *word);
    unsigned minutes;
    unsigned seconds;
    unsigned sectors;
    if (!take_number(&text, ':', 99, &minutes) || !take_number(&text, ':', 59, &seconds) ||
        !take_number(&text, 0, SECTORS_PER_SECOND - 1, &sectors)) {
        return refuse(parser, *word, "expected a time",
                      "write minutes:seconds:sectors, from 00:00:00 to 99:59:74");
    }
    line->time = (minutes * 60 + seconds) * SECTORS_PER_SECOND + sectors;
    return true;
}

/* Without quotes, the name is all before the line's last word. */
static bool read_name(Parser *parser, CueSpan *name) {
    CueSpan rest = rest_of_line(parser);
    const char *text = parser->text + rest.offset;
    if (*text == '"') {
        *name = (CueSpan){rest.offset + 1, strcspn(text + 1, "\"\n")};
        parser->at = name->offset + name->length + 1;
        return (name->length && text[name->length + 1] == '"') ||
               refuse(parser, rest, "expected a name between two quotes",
                      "write it as FILE \"game.bin\" BINARY");
    }
    *name = next_word(parser);
    for (CueSpan word = next_word(parser); parser->at < parser->line_end;
         word = next_word(parser)) {
        name->length = word.offset + word.length - name->offset;
    }
    parser->at = name->offset + name->length;
    return true;
}

static bool file_is_used(Parser *parser) {
    const CueSheet *sheet = parser->sheet;
    const CueFile *file = sheet->files.count ? &sheet->files.items[sheet->files.count - 1] : NULL;
    return !file || file->track ||
           refuse(parser, file->span, "no track starts in this file",
                  "follow it with TRACK 01 MODE2/2352 and INDEX 01 00:00:00, or remove the line");
}

static bool read_file(Parser *parser, CueLine *line) {
    static const char *const types[] = {"BINARY", "MOTOROLA", "WAVE", "AIFF", "MP3", "FLAC", NULL};
    static const char *const extensions[] = {".bin", ".bin", ".wav", ".aiff", ".mp3", ".flac"};
    CueSpan name;
    if (!file_is_used(parser) || !read_name(parser, &name)) {
        return false;
    }
    CueSpan type = next_word(parser);
    const char *const *choice = choice_of(text_of(parser, type), types);
    line->text = *choice;
    if (!line->text || (!parser->sheet->files.count && line->text != types[0])) {
        return refuse(parser, type, "expected BINARY after the file's name",
                      "write it as FILE \"game.bin\" BINARY");
    }
    if (parser->sheet->files.count == LIMIT_CUE_TRACKS) {
        return refuse(parser, name, "this is the hundredth file, and a disc has at most 99 tracks",
                      "check that this is the right cue sheet");
    }
    const char *path = text_of(parser, name);
    *ARRAY_PUSH(parser->arena, &parser->sheet->files) =
        (CueFile){path, without_folders(path), name, .is_raw = choice == types,
                  .extension = extensions[choice - types]};
    return true;
}

static bool track_is_whole(Parser *parser) {
    return !parser->track || parser->track_has_start ||
           refuse(parser, parser->track_span, "this track has no INDEX 01",
                  "say where it starts in its file, as INDEX 01 00:00:00");
}

static bool read_mode(Parser *parser, CueLine *line) {
    static const char *const modes[] = {"MODE2/2352", "AUDIO",      "MODE1/2352", "MODE1/2048",
                                        "MODE2/2048", "MODE2/2324", "MODE2/2336", "CDG",
                                        "CDI/2336",   "CDI/2352",   NULL};
    CueSpan mode = next_word(parser);
    line->text = *choice_of(text_of(parser, mode), modes);
    if (!line->text) {
        return refuse(parser, mode, "expected the track's mode",
                      "write MODE2/2352 for the game's data, or AUDIO");
    }
    parser->track_is_raw = line->text == modes[1] || strstr(line->text, "2352");
    if (parser->track_count || line->text == modes[0]) {
        return true;
    }
    if (strstr(line->text, "2048")) {
        return refuse(parser, mode,
                      "this image has 2048-byte sectors, which lose the data of sound and movies",
                      dump_cure);
    }
    return refuse(parser, mode, "a PlayStation disc starts with a MODE2/2352 track",
                  parser->track_is_raw && line->text != modes[1]
                      ? "write MODE2/2352; programs that make cue sheets often guess the mode"
                      : dump_cure);
}

static bool read_track(Parser *parser, CueLine *line, CueSpan keyword) {
    if (!track_is_whole(parser) || !read_number(parser, line, "TRACK 01 MODE2/2352")) {
        return false;
    }
    parser->track_span = (CueSpan){keyword.offset, parser->at - keyword.offset};
    if (line->number <= parser->track) {
        return refuse(parser, parser->track_span, "this track is out of order",
                      "number the tracks from 01 upward");
    }
    if (!read_mode(parser, line)) {
        return false;
    }
    parser->track = line->number;
    parser->track_count++;
    parser->track_has_start = false;
    return true;
}

static bool read_index(Parser *parser, CueLine *line) {
    CueSheet *sheet = parser->sheet;
    CueSpan time;
    if (!read_number(parser, line, "INDEX 01 00:00:00") || !read_time(parser, line, &time)) {
        return false;
    }
    bool is_first_file = sheet->files.count == 1;
    line->follows_data = is_first_file && parser->track_count > 1;
    if (is_first_file && !parser->track_is_raw) {
        return refuse(parser, parser->track_span,
                      "this track shares the data track's file, with sectors of another size",
                      dump_cure);
    }
    if (parser->track_count == 1 && (!is_first_file || (line->number <= 1 && line->time))) {
        return refuse(
            parser, time, "the data track must start at the start of the first file",
            "write INDEX 01 00:00:00 if the file starts with sector 0; otherwise dump the "
            "disc again as BIN/CUE");
    }
    CueFile *file = &sheet->files.items[sheet->files.count - 1];
    if (line->time < file->last_index || (line->follows_data && !line->time)) {
        return refuse(parser, time, "this index does not lie after the one before it",
                      "times count from the start of their FILE; check them against the dump's");
    }
    file->track = file->track ? file->track : parser->track;
    sheet->data_end = line->follows_data && !sheet->data_end ? line->time : sheet->data_end;
    file->last_index = line->time;
    file->is_raw &= parser->track_is_raw;
    parser->track_has_start |= line->number == 1;
    return true;
}

static bool read_gap(Parser *parser, CueLine *line) {
    CueSpan time;
    if (!read_time(parser, line, &time)) {
        return false;
    }
    uint32_t *total = &parser->sheet->unstored_sectors;
    *total = MIN(*total + line->time, LIMIT_DISC_SECTORS);
    return true;
}

static bool read_keyword(Parser *parser, CueSpan word, CueLine *line) {
    static const CueLine known[] = {
        {CUE_FILE, .keyword = "FILE"},         {CUE_TRACK, .keyword = "TRACK"},
        {CUE_INDEX, .keyword = "INDEX"},       {CUE_GAP, .keyword = "PREGAP"},
        {CUE_GAP, .keyword = "POSTGAP"},       {CUE_REMARK, .keyword = "REM"},
        {CUE_REMARK, .keyword = "CATALOG"},    {CUE_REMARK, .keyword = "FLAGS"},
        {CUE_REMARK, .keyword = "ISRC"},       {CUE_REMARK, .keyword = "TITLE"},
        {CUE_REMARK, .keyword = "PERFORMER"},  {CUE_REMARK, .keyword = "SONGWRITER"},
        {CUE_REMARK, .keyword = "CDTEXTFILE"},
    };
    Suggestion suggestion = {.word = text_of(parser, word)};
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (text_equal_ignoring_case(suggestion.word, known[i].keyword)) {
            *line = known[i];
            return true;
        }
    }
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        suggestion_offer(&suggestion, known[i].keyword);
    }
    return refuse(parser, word, "no line of a cue sheet starts with this",
                  suggestion.best
                      ? arena_printf(parser->arena, "did you mean '%s'?", suggestion.best)
                      : "lines start with FILE, TRACK or INDEX; put REM before a comment");
}

static bool read_operands(Parser *parser, CueSpan keyword, CueLine *line) {
    if (line->kind == CUE_REMARK) {
        line->text = text_of(parser, rest_of_line(parser));
        parser->at = parser->line_end;
        return true;
    }
    if (line->kind == CUE_FILE) {
        return read_file(parser, line);
    }
    if (line->kind == CUE_TRACK ? !parser->sheet->files.count : !parser->track) {
        return refuse(parser, keyword,
                      arena_printf(parser->arena, "%s comes before any %s", line->keyword,
                                   line->kind == CUE_TRACK ? "FILE" : "TRACK"),
                      "the order is FILE, then TRACK, then INDEX");
    }
    return line->kind == CUE_TRACK   ? read_track(parser, line, keyword)
           : line->kind == CUE_INDEX ? read_index(parser, line)
                                     : read_gap(parser, line);
}

static bool read_line(Parser *parser) {
    CueSpan keyword = next_word(parser);
    if (!keyword.length) {
        return true;
    }
    CueLine *line = ARRAY_PUSH(parser->arena, &parser->sheet->lines);
    if (!read_keyword(parser, keyword, line) || !read_operands(parser, keyword, line)) {
        return false;
    }
    CueSpan rest = rest_of_line(parser);
    return !rest.length || refuse(parser, rest, "the line should have ended before this",
                                  "remove it, or put it on a line of its own after REM");
}

/* A sheet that was pasted from a web page has no-break spaces. Two blanks keep the offsets. */
static const char *with_plain_blanks(Arena *arena, const char *text) {
    char *plain = arena_string(arena, text);
    bool is_quoted = false;
    for (char *at = plain; *at; at++) {
        is_quoted = *at != '\n' && is_quoted != (*at == '"');
        if (!is_quoted && strncmp(at, "\xC2\xA0", 2) == 0) {
            at[0] = at[1] = ' ';
        }
    }
    return plain;
}

bool cue_parse(Arena *arena, const char *text, CueSheet *sheet, CueFault *fault) {
    text = with_plain_blanks(arena, text);
    Parser parser = {.arena = arena, .text = text, .sheet = sheet, .fault = fault};
    *sheet = (CueSheet){0};
    while (text[parser.at]) {
        size_t end = parser.at + strcspn(text + parser.at, "\n");
        parser.line_end = end;
        while (parser.line_end > parser.at && strchr(blanks, text[parser.line_end - 1])) {
            parser.line_end--;
        }
        if (!read_line(&parser)) {
            return false;
        }
        parser.at = end + (text[end] != 0);
    }
    if (!sheet->files.count) {
        return refuse(&parser, (CueSpan){0}, "this cue sheet names no file",
                      "name the .bin in its place, which is then read as one data track");
    }
    return track_is_whole(&parser) && file_is_used(&parser);
}

CueSheet cue_of_one_track(Arena *arena) {
    CueSheet sheet;
    CueFault fault;
    cue_parse(arena, "FILE image BINARY\nTRACK 1 MODE2/2352\nINDEX 1 0:0:0", &sheet, &fault);
    return sheet;
}

bool cue_can_name(const char *name) {
    while ((unsigned char)*name >= ' ' && *name != '"' && *name != '\\') {
        name++;
    }
    return !*name;
}

static void write_time(Buffer *out, uint32_t time) {
    unsigned seconds = time / SECTORS_PER_SECOND;
    buffer_printf(out, " %02u:%02u:%02u\n", seconds / 60, seconds % 60,
                  (unsigned)(time % SECTORS_PER_SECOND));
}

void cue_write(Buffer *out, const CueSheet *sheet, const char *const *names, uint32_t growth) {
    const char *indent = "";
    for (size_t i = 0; i < sheet->lines.count; i++) {
        const CueLine *line = &sheet->lines.items[i];
        switch (line->kind) {
        case CUE_FILE:
            buffer_printf(out, "FILE \"%s\" %s\n", *names++, line->text);
            break;
        case CUE_TRACK:
            buffer_printf(out, "  TRACK %02u %s\n", line->number, line->text);
            indent = "    ";
            break;
        case CUE_INDEX:
            buffer_printf(out, "    INDEX %02u", line->number);
            write_time(out, line->time + (line->follows_data ? growth : 0));
            break;
        case CUE_GAP:
            buffer_printf(out, "    %s", line->keyword);
            write_time(out, line->time);
            break;
        case CUE_REMARK:
            buffer_printf(out, "%s%s%s%s\n", indent, line->keyword, *line->text ? " " : "",
                          line->text);
            break;
        }
    }
}
