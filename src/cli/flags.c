#include "cli/flags.h"

#include "base/text.h"
#include "model/eid.h"

/* The number of `value` among the choices, or -1 after a usage error. */
static int choose(Cli *cli, const char *flag, const char *value, const char *const *choices) {
    Buffer list = {.arena = cli->run->arena};
    for (int i = 0; choices[i]; i++) {
        if (text_equal_ignoring_case(value, choices[i])) {
            return i;
        }
        buffer_printf(&list, "%s%s", !i ? "" : choices[i + 1] ? ", " : " or ", choices[i]);
    }
    usage_error(cli, "%s takes %s, not '%s'", flag, buffer_text(&list), value);
    return -1;
}

static void parse_game(Cli *cli, const char *value) {
    static const char *const games[] = {"1", "2", "3", NULL};
    Game game = (Game)(choose(cli, "-g", value, games) + 1);
    GameChoice *choice = &cli->options.settings.game;
    if (choice->game != GAME_UNKNOWN && choice->game != game) {
        usage_error(cli, "two flags name different games; give one");
    }
    *choice = (GameChoice){game, "-g"};
}

static void parse_region(Cli *cli, const char *value) {
    static const char *const regions[] = {"ntsc-u", "ntsc-j", "pal", NULL};
    int number = choose(cli, "-r", value, regions);
    cli->options.settings.region = regions[MAX(number, 0)];
}

static void parse_level(Cli *cli, const char *value) {
    if (eid_character_value(value[0]) < 0 || value[1]) {
        usage_error(cli, "-l takes one level character (0-9, a-z, A-Z, _ or !), not '%s'", value);
    }
    cli->options.settings.level = value[0];
}

static void parse_dialect(Cli *cli, const char *value) {
    static const char *const dialects[] = {"spr", "gooc", NULL};
    cli->options.settings.dialect = (Dialect)(choose(cli, "--dialect", value, dialects) + 1);
}

static void parse_diagnostics(Cli *cli, const char *value) {
    static const char *const forms[] = {"text", "json", NULL};
    cli->options.json_diagnostics = choose(cli, "--diagnostics", value, forms) == 1;
}

static void parse_color(Cli *cli, const char *value) {
    static const char *const modes[] = {"auto", "always", "never", NULL};
    int number = choose(cli, "--color", value, modes);
    cli->options.color = modes[MAX(number, 0)];
}

static void parse_warning(Cli *cli, const char *value) {
    Diag *diag = cli->run->diag;
    bool turns_off = strncmp(value, "no-", 3) == 0;
    const char *name = value + (turns_off ? 3 : 0);
    CheckId check;
    if (strcmp(name, "error") == 0) {
        diag->warnings_are_errors = !turns_off;
    } else if (strcmp(value, "all") == 0) {
        diag->allowed = (CheckSet){0};
    } else if (!check_find(name, &check)) {
        const char *meant = check_suggest(name);
        usage_error(cli, "there is no check named '%s'%s", name,
                    meant ? arena_printf(cli->run->arena, "; did you mean '%s'?", meant) : "");
    } else if (!turns_off) {
        check_set_remove(&diag->allowed, check);
    } else if (check_info(check)->waiver == WAIVE_NEVER) {
        usage_error(cli, "'%s' cannot be waived: no sound result is possible with that error",
                    name);
    } else {
        check_set_add(&diag->allowed, check);
    }
}

enum {
    FOR_SCRIPTS =
        FOR_CHECK | FOR_COMPILE | FOR_PACK | FOR_LIST | FOR_PREVIEW | FOR_BUILD | FOR_PLAY,
    FOR_EDITS = FOR_PACK | FOR_RESKIN,
};

#define SWITCH(member) FLAG_SWITCH, offsetof(Options, member), NULL
#define TEXT(member) FLAG_TEXT, offsetof(Options, member), NULL
#define LIST(member) FLAG_LIST, offsetof(Options, member), NULL
#define NUMBER(member) FLAG_NUMBER, offsetof(Options, member), NULL
#define PAIR(member) FLAG_PAIR, offsetof(Options, member), NULL
#define PARSED(function) FLAG_PARSED, 0, function

const Flag flags[] = {
    {"-o", "PATH", FOR_ALL & ~(FOR_CHECK | FOR_LIST | FOR_DIFF), TEXT(output),
     "where the result goes"},
    {"--emit", "anims|entry|header|gooc|spr|json", FOR_COMPILE, TEXT(emit),
     "what to write, unless the extension says it"},
    {"--code", NULL, FOR_CHECK | FOR_COMPILE | FOR_PACK, SWITCH(code),
     "compile the whole entry, its code too"},
    {"--code", NULL, FOR_LIST, SWITCH(code), "print states, the event map and instructions"},
    {"--objects", NULL, FOR_LIST, SWITCH(objects), "print zones, and objects as #object lines"},
    {"--into", "ENTRY", FOR_COMPILE, TEXT(into), "replace only this entry's animations"},
    {"--pages", "DIR", FOR_COMPILE, TEXT(pages), "where pages made from art go"},
    {"-MD", NULL, FOR_COMPILE, SWITCH(write_dependencies),
     "also write a .d file for make or ninja"},
    {"-MF", "FILE", FOR_COMPILE, TEXT(dependency_file), "name that file"},
    {"-MT", "NAME", FOR_COMPILE, TEXT(dependency_target), "name its target"},
    {"-MP", NULL, FOR_COMPILE, SWITCH(phony_dependencies), "give each input an empty rule in it"},
    {"--entry", "NAME", FOR_DECOMPILE | FOR_PREVIEW | FOR_LIST, TEXT(entry),
     "one entry of a level"},
    {"--art", "DIR", FOR_DECOMPILE, TEXT(art), "also write each animation to DIR as PNG"},
    {"--from", "FROM", FOR_BUILD | FOR_PREVIEW, TEXT(from),
     "the level, folder or disc that the recipe starts from"},
    {"--patch", "FILE", FOR_BUILD, TEXT(patch), "write a VCDIFF (xdelta) patch for the disc"},
    {"--new", NULL, FOR_PACK, SWITCH(new_level),
     "make a new level: name only the inputs, and no LEVEL"},
    {"--in-place", NULL, FOR_EDITS, SWITCH(in_place), "replace the level itself"},
    {"--dry-run", NULL, FOR_EDITS | FOR_BUILD, SWITCH(dry_run), "print the plan and write nothing"},
    {"--load", "NAME[:ZONE,...]", FOR_PACK, LIST(loads), "make every zone, or these, load NAME"},
    {"--remove", "NAME", FOR_PACK, LIST(removals), "take an entry or page out"},
    {"--rebuild-prelude", NULL, FOR_EDITS | FOR_BUILD, SWITCH(rebuild_prelude),
     "compress an outdated prelude anew instead of dropping it"},
    {"--keep-palette", NULL, FOR_RESKIN, SWITCH(keep_palette), "paint with the present colours"},
    {"--force", NULL, FOR_RESKIN, SWITCH(allow_shared), "go on though other pictures change too"},
    {"--force", NULL, FOR_EXPORT, SWITCH(allow_shared), "overwrite pictures that were edited"},
    {"--dither", NULL, FOR_RESKIN, SWITCH(dither), "dither when colours are reduced"},
    {"--tag", "NAME", FOR_RESKIN, TEXT(tag), "use one tag of the art"},
    {"--size", "W H", FOR_RESKIN, PAIR(size), "the size of a sheet's cells"},
    {"--margin", "N", FOR_RESKIN, NUMBER(margin), "pixels on all four sides of the cells"},
    {"--spacing", "N", FOR_RESKIN, NUMBER(spacing), "pixels between cells"},
    {"--key", "0xRRGGBB", FOR_RESKIN, NUMBER(key), "make this colour transparent"},
    {"--frames", "A B", FOR_RESKIN, PAIR(frames), "use frames A to B, counted from 0"},
    {"--layer", "NAME", FOR_RESKIN, TEXT(layer), "use one layer or group of an Aseprite file"},
    {"--keep-order", NULL, FOR_RESKIN, SWITCH(keep_order),
     "keep an indexed picture's indexes and palette"},
    {"--chars", "TEXT", FOR_RESKIN, TEXT(chars), "for a font: which glyph each cell is"},
    {"--ticks", "N", FOR_PLAY, TEXT(ticks), "how long to run"},
    {"--events", "FILE", FOR_PLAY, TEXT(events), "the actions and inputs to apply"},
    {"--json", NULL, FOR_LIST | FOR_PLAY | FOR_DIFF, SWITCH(json), "print JSON"},
    {"--exit-code", NULL, FOR_DIFF, SWITCH(exit_code),
     "end with status 3 if there are differences"},
    {"--watch", NULL, FOR_CHECK | FOR_COMPILE | FOR_PREVIEW | FOR_BUILD, SWITCH(watch),
     "run again whenever an input changes"},
    {"--against", "FILE",
     FOR_CHECK | FOR_COMPILE | FOR_DECOMPILE | FOR_PREVIEW | FOR_PLAY | FOR_LIST, LIST(against),
     "a page or level that holds the pages named; repeatable"},
    {"-g", "1|2|3", FOR_ALL, PARSED(parse_game), "the game"},
    {"-c", "1|2|3", FOR_ALL, PARSED(parse_game), "the same, as gooc spells it"},
    {"-r", "ntsc-u|ntsc-j|pal", FOR_ALL, PARSED(parse_region),
     "the region, for #ifreg; ntsc-u unless a disc tells"},
    {"-l", "CHARACTER", FOR_ALL, PARSED(parse_level),
     "the level: for #iflev, or one of a folder or disc"},
    {"-I", "DIR", FOR_SCRIPTS, LIST(settings.include_folders), "add a folder for #include"},
    {"--dialect", "spr|gooc", FOR_SCRIPTS | FOR_DECOMPILE, PARSED(parse_dialect),
     "override the extension"},
    {"-W", "NAME|no-NAME|error", FOR_ALL, PARSED(parse_warning),
     "turn a check on or off, or make warnings fail"},
    {"--diagnostics", "text|json", FOR_ALL, PARSED(parse_diagnostics), "the form of messages"},
    {"--color", "auto|always|never", FOR_ALL, PARSED(parse_color), "colour in messages"},
    {0},
};
