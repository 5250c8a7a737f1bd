/* A tag of an export gives its own frames or a refusal, whatever was ticked. */
#include "support/art.h"
#include "support/art_files.h"

/* Cel N shows letter N. `names` has a '|' after each; `tags` is "NAME FROM TO" as often. */
static const char *export_of(const char *names, const char *tags, const char *meta, bool is_hash,
                             bool is_grid) {
    Buffer json = {.arena = run->arena};
    buffer_puts(&json, is_hash ? "{\"frames\": {" : "{\"frames\": [");
    for (int cel = 0; *names; cel++, names += strcspn(names, "|") + 1) {
        buffer_puts(&json, cel ? ",\n" : "");
        buffer_printf(&json, is_hash ? "\"%.*s\": {" : "{\"filename\": \"%.*s\", ",
                      (int)strcspn(names, "|"), names);
        buffer_printf(
            &json,
            "\"frame\": {\"x\": %d, \"y\": 0, \"w\": 1, \"h\": 1}, \"spriteSourceSize\": "
            "{\"x\": %d, \"y\": 0, \"w\": 1, \"h\": 1}, \"sourceSize\": {\"w\": 1, \"h\": 1}}",
            cel, is_grid ? cel % 2 : 0);
    }
    buffer_printf(&json, "%c, \"meta\": {%s\"frameTags\": [", is_hash ? '}' : ']', meta);
    for (const char *at = tags; *at; at += strcspn(at, " ") + 4, at += *at == ' ') {
        int size = (int)strcspn(at, " ");
        buffer_printf(&json, "%s{\"name\": \"%.*s\", \"from\": %c, \"to\": %c}",
                      at == tags ? "" : ", ", size, at, at[size + 1], at[size + 3]);
    }
    buffer_puts(&json, "]}}");
    Image letters = image_from_text("abcdefghij");
    save_png("sheet.png", &letters);
    return scratch_file("sheet.json", buffer_bytes(&json));
}

/* The frames, or "" after an error. */
static const char *take(const char *path, ArtOptions options) {
    Sheet sheet;
    CelList frames;
    return sheet_open(run, run->arena, path, &options, (Span){0}, &sheet) &&
                   sheet_cut(run, &sheet, &options, (Span){0}, &frames)
               ? frames_as_text(&frames)
               : "";
}

#define LAYERS "\"layers\": [{\"name\": \"body\"}, {\"name\": \"hat\"}], "
#define VERSION(text) "\"version\": \"" text "\", "
#define FOUR "x 0.ase|x 1.ase|x 2.ase|x 3.ase|"
#define SPLIT "x (body) 0.ase|x (body) 1.ase|x (hat) 0.ase|x (hat) 1.ase|"

static const struct {
    const char *names, *tags, *tag;
    /* The frames, or after a '!' the cause of the refusal. */
    const char *wanted;
    const char *meta, *layer;
    bool is_grid;
} cases[] = {
    /* One whole file, however its frames are named. */
    {FOUR, "all 0 3 lift 0 0 swing 1 2", "swing", .wanted = "b c"},
    {"0|1|2|", "a 0 0 b 1 2", "b", .wanted = "b c"},
    {"f001|f002|f003|", "a 0 0 b 1 2", "b", .wanted = "b c"},
    {"x|x|x|", "a 0 0 b 1 2", "b", .wanted = "b c"},
    {"idle|walk|walk|", "all 0 2 idle 0 0 walk 1 2", "all", .wanted = "a b c"},
    {"idle0|hit10|hit11|hit20|", "idle 0 0 hit1 1 2 hit2 3 3", "hit1", .wanted = "b c"},
    {"A 0.ase|B 0.ase|B 1.ase|", "idle 0 0 walk 1 2", "walk", .wanted = "b c"},
    {"walk 0.ase|walk 1.ase|walk 2.ase|", "walk 1 2", "walk", .wanted = "b c"},
    {FOUR, "1 0 1 2 2 3", "2", .wanted = "c d"},
    /* Ignore Empty. */
    {"x 0.ase|x 2.ase|x 3.ase|x 4.ase|", "a 0 1 b 2 3", "b", .wanted = "b c"},
    {"x 0.ase|x 2.ase|x 3.ase|x 4.ase|", "a 0 1 b 2 3", "a", .wanted = "!missing frames"},
    {"x 1.ase|x 2.ase|x 3.ase|", "a 0 1 b 2 3", "b", .wanted = "b c"},
    {"0|2|3|4|", "a 0 1 b 2 3", "b", .wanted = "b c"},
    {"1|3|4|5|", "a 0 1 b 2 3", "b", .wanted = "!missing frames"},
    {"x|x|x|", "a 0 1 b 2 3", "a", .wanted = "!missing frames"},
    {FOUR, "a 0 1 fade 2 4", "a", .wanted = "a b"},
    {"x 0.ase|x 1.ase|x 2.ase|", "fade 1 3", "fade", .wanted = "!missing frames"},
    /* Older versions count the frames that are left. */
    {"x 0.ase|x 2.ase|x 3.ase|x 4.ase|", "a 0 1 b 2 3", "b", .wanted = "c d",
     VERSION("1.2.34.1-x64")},
    {"x 0.ase|x 2.ase|x 3.ase|x 4.ase|", "a 0 1 b 2 3", "b", .wanted = "b c",
     VERSION("1.2.35-x64")},
    {"x 0.ase|x 2.ase|x 3.ase|x 4.ase|", "a 0 1 b 2 3", "b", .wanted = "c d",
     VERSION("1.3-beta14")},
    {"x 0.ase|x 2.ase|x 3.ase|x 4.ase|", "a 0 1 b 2 3", "b", .wanted = "b c",
     VERSION("1.3-beta15")},
    {"x 0.ase|x 2.ase|x 3.ase|", "a 0 0 gone 1 0 b 1 2", "b", .wanted = "b c", VERSION("1.2")},
    {"x 0.ase|x 2.ase|x 3.ase|", "a 0 0 gone 1 0", "gone", .wanted = "!missing frames",
     VERSION("1.1.8")},
    {"p 0.ase|p 2.ase|q 1.ase|q 3.ase|", "a 1 1 b 0 1", "b", .wanted = "c d", VERSION("1.2.9")},
    {"x (hat) 0.ase|x (hat) 2.ase|", "a 0 1", "a", .wanted = "!missing frames", VERSION("1.2.9")},
    /* Numbers from 1: the artist's choice, or a first frame that was empty. */
    {"x 1.ase|x 2.ase|x 3.ase|", "a 0 0 b 1 2", "b", .wanted = "b c"},
    {"x 01.ase|x 02.ase|x 03.ase|", "b 1 1", "b", .wanted = "b"},
    {"x 1.ase|x 2.ase|x 3.ase|", "b 1 1", "b", .wanted = "!do not start at 0"},
    {"p1|p2|q1|q2|", "a 0 0 b 1 1 c 0 1", "b", .wanted = "b"},
    {"player 2.ase|", "a 0 0", "a", .wanted = "a"},
    /* Only some frames, numbered afresh. */
    {"x #b 0.ase|x #b 1.ase|", "a 0 1 b 2 3", "b", .wanted = "a b"},
    {"x #b 0.ase|x #b 1.ase|", "a 0 1 b 2 3", "a", .wanted = "!missing frames"},
    {"x #a 0.ase|x #a 1.ase|", "a 0 1 inner 1 1", "inner", .wanted = "b"},
    {"x 0.ase|x 1.ase|x 2.ase|", "a 0 1 b 3 5", "b", .wanted = "a b c"},
    {"x 0.ase|x 1.ase|x 2.ase|", "a 0 1 b 2 4", "a", .wanted = "!missing frames"},
    {"x 0.ase|x 1.ase|", "a 0 1 b 2 3", "a", .wanted = "!missing frames"},
    /* Split Tags: frames without a tag are left out, and those of two tags come twice. */
    {"x #a 0.ase|x #a 1.ase|x #a 2.ase|x #b.ase|", "a 2 4 b 3 3", "b", .wanted = "d"},
    {"walk 0|walk 1|walk_up 0|walk_up 1|", "walk 1 2 walk_up 4 5", "walk_up", .wanted = "c d"},
    {"x #a 0.ase|x #a 1.ase|x #a 0.ase|", "a 0 1 a 2 2", "a", .wanted = "!two tags of one name"},
    /* Several files. */
    {"p 0.ase|p 1.ase|q 0.ase|q 1.ase|", "a 0 0 b 1 1 c 0 1", "c", .wanted = "c d"},
    {"p 0.ase|p 1.ase|q 0.ase|q 1.ase|", "a 0 0 b 1 1", "b", .wanted = "!several files"},
    {"p.ase|q 0.ase|q 1.ase|", "a 0 0 b 0 1", "b", .wanted = "b c"},
    {"q 0.ase|q 1.ase|Sprite-0001.ase|", "a 1 1 b 0 0", "b", .wanted = "c"},
    {"p.ase|q.ase|", "a 0 0 b 0 0", "b", .wanted = "!several files"},
    {"p_a:0|p_a:1|q_a:0|", "p_a 0 1 q_a 0 0", "q_a", .wanted = "c"},
    {"0|1|0|1|", "a 0 1 b 0 1", "b", .wanted = "!several files"},
    {"p 0.ase|p 1.ase|q 0.ase|", "", NULL, .wanted = "a b c"},
    /* Split Layers. */
    {SPLIT, "a 1 1", "a", .wanted = "!split layers", LAYERS},
    {SPLIT, "", NULL, .wanted = "!split layers"},
    {"body 0|body 1|hat 0|hat 1|", "a 1 1", "a", .wanted = "!split layers", LAYERS},
    {"0 body|1 body|0 hat|1 hat|", "a 1 1", "a", .wanted = "!split layers", LAYERS},
    {SPLIT, "a 1 1", "a", .wanted = "d", LAYERS, "hat"},
    {SPLIT, "a 1 1", "a", .wanted = "!its layers are \"body\", \"hat\"", LAYERS, "cap"},
    {"x (body) 0.ase|x (hat) 1.ase|", "a 1 1", "a", .wanted = "b", LAYERS},
    {"run (1).png|run (2).png|", "", NULL, .wanted = "a b"},
    /* Split Grid, with two cells to a frame. */
    {"x.ase|x.ase|", "", NULL, .wanted = "a b", .is_grid = true},
    {"x 0.ase|x 0.ase|x 1.ase|x 1.ase|", "a 1 1", "a", .wanted = "c d", .is_grid = true},
    /* Text that is no true JSON. */
    {FOUR, "a 1 1", "a", .wanted = "b", "\"data\": \"two\nlines\tand caf\xE9\", "},
    {FOUR, "a 1 1", "a", .wanted = "b", "\"image\": \"C:\\Users\\ugo\\Sheet.png\", "},
    {FOUR, "a 1 1", "a", .wanted = "!line 6", "\"data\": \"one\ntwo\",\n,"},
};

START_TEST(a_tag_gives_its_own_frames_or_a_refusal) {
    const char *meta = cases[_i / 2].meta;
    const char *wanted = cases[_i / 2].wanted;
    const char *path = export_of(cases[_i / 2].names, cases[_i / 2].tags, meta ? meta : "", _i % 2,
                                 cases[_i / 2].is_grid);
    const char *got =
        take(path, (ArtOptions){.tag = cases[_i / 2].tag, .layer = cases[_i / 2].layer});
    if (*wanted == '!') {
        assert_refused(wanted + 1);
    } else {
        ck_assert_msg(strcmp(got, wanted) == 0, "%s gave '%s' %s", cases[_i / 2].names, got,
                      messages_of(run));
    }
}
END_TEST

/* The folder was copied, and the old one is still there. */
START_TEST(an_absolute_image_is_sought_beside_the_data_first) {
    Image other = image_from_text("z");
    ck_assert(os_make_folder(scratch_path("old")));
    save_png("old/sheet.png", &other);
    save_png("old/only.png", &other);
    char *image = arena_string(run->arena, scratch_path(_i ? "old/only.png" : "old/sheet.png"));
    for (char *at = image; (at = strchr(at, '\\'));) {
        *at = '/';
    }
    const char *path =
        export_of("x|", "", arena_printf(run->arena, "\"image\": \"%s\", ", image), true, false);
    ck_assert_str_eq(take(path, (ArtOptions){0}), _i ? "z" : "a");
}
END_TEST

START_TEST(a_missing_image_is_named) {
    take(scratch_text("a.json",
                      "{\"frames\": [{\"frame\": {\"x\": 0, \"y\": 0, \"w\": 1, \"h\": 1}}],"
                      " \"meta\": {\"image\": \"gone.png\"}}"),
         (ArtOptions){0});
    assert_refused("gone.png");
}
END_TEST

START_TEST(a_trim_by_grid_ends_with_the_canvas) {
    Image image = image_from_text("ab./...");
    save_png("a.png", &image);
    const char *path = scratch_text(
        "a.json",
        "{\"frames\": [{\"frame\": {\"x\": 0, \"y\": 0, \"w\": 3, \"h\": 2}, "
        "\"trimmed\": true, \"spriteSourceSize\": {\"x\": 3, \"y\": 0, \"w\": 3, \"h\": 2}, "
        "\"sourceSize\": {\"w\": 5, \"h\": 1}}]}");
    ck_assert_str_eq(take(path, (ArtOptions){0}), "...ab");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_tag_gives_its_own_frames_or_a_refusal, 0, 2 * COUNT_OF(cases));
    tcase_add_loop_test(tests, an_absolute_image_is_sought_beside_the_data_first, 0, 2);
    tcase_add_test(tests, a_trim_by_grid_ends_with_the_canvas);
    tcase_add_test(tests, a_missing_image_is_named);
}
