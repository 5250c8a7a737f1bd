/* Scripts as people save them, conditionals, object code and the character set. */
#include "base/text.h"
#include "lexer/directive.h"
#include "support/scripts.h"

/* The sprite below, worked out from the Crash 1 record format. */
static const char clean[] = "// coin\n#sprite A [00001]\n#tex 0x808080 0 3 1 0 4 0 32 32\n";
static const char clean_bytes[] = "02000100 03000000 808080e1 00808004";

static const char *item_of(Dialect dialect, const char *text) {
    Bytes item = compile_text(run, GAME_CRASH1, dialect, text).item;
    ASSERT_NO_ERRORS(run);
    return hex_of(item);
}

static const char *const spellings[] = {
    clean,
    "// coin\r\n#sprite A [00001]\r\n#tex 0x808080 0 3 1 0 4 0 32 32\r\n",
    "// coin\r#sprite A [00001]\r#tex 0x808080 0 3 1 0 4 0 32 32\r",
    "\xEF\xBB\xBF#sprite A [00001]\n#tex 0x808080 0 3 1 0 4 0 32 32",
    "#sprite\tA\t[00001]\n\t#tex\t0x808080\t0 3 1 0 4 0 32 32 // no last newline",
    "#sprite\xC2\xA0"
    "A [00001]\n#tex\xA0"
    "0x808080\xE3\x80\x80"
    "0 3 1 0 4 0 32 32\n\x1A",
    "// caf\xE9\n/* \x83\x52\x83\x43\x95\x5C */ #sprite A [00001] // \x95\x5C\n#tex 0x808080 0 3 1 "
    "0 4 0 32 32",
    "#SPRITE A [00001]\n#Tex 0X808080 0 0B11 1 0 004 0 0X20 32\n",
    "#sprite\nA\n[00001] #tex 0x808080 0 3 /**/ 1 0 /* * / **/\n4 0 32 32",
    "expr X = 1.5\n#spawn S_A A\n#sprite A [00001] #tex 0x808080 0 3 1 0 4 0 32 32\n"
    "newword @ \"#tex \\\" #x\" { L'9' # 2 } /* #sprite B */ // #anim",
    "#ifver 2 #ifreg \"pal\" #else #anim B [00001] 1 #endif #elifnreg \"ntsc-j\"\n"
    "#sprite A #iflev abc [00002] #elifnlev 9! [00001] #else [00003] #endif\n"
    "#tex 0x808080 0 3 1 0 4 0 #ifnver 1 8 8 #elifver 1 32 32 #endif #else #anim C #endif",
};

START_TEST(every_spelling_gives_the_same_bytes) {
    ck_assert_str_eq(item_of(DIALECT_GOOC, spellings[_i]), clean_bytes);
}
END_TEST

START_TEST(utf16_gives_the_same_bytes) {
    bool is_big_endian = _i & 1;
    Buffer text = {.arena = run->arena};
    if (_i & 2) {
        buffer_u16(&text, is_big_endian ? 0xFFFE : 0xFEFF);
    }
    for (const char *at = spellings[1]; *at; at++) {
        buffer_u16(&text, (uint16_t)(is_big_endian ? *at << 8 : *at));
    }
    Script script = compile_bytes(run, GAME_CRASH1, DIALECT_GOOC, buffer_bytes(&text));
    ASSERT_NO_ERRORS(run);
    ck_assert_str_eq(hex_of(script.item), clean_bytes);
}
END_TEST

static const char *string_bytes(const char *string) {
    const char *text = arena_printf(run->arena, "#font F [PageT] #text T F [PageT] \"%s\"", string);
    Script script = compile_text(run, GAME_CRASH1, DIALECT_SPR, text);
    const char *bytes = script.animations.items[1].text.strings.items[0];
    return hex_of((Bytes){(const uint8_t *)bytes, strlen(bytes)});
}

START_TEST(text_follows_the_games_table) {
    ck_assert_str_eq(string_bytes("あっアッ"), "80b6c0f6");
    ck_assert_str_eq(string_bytes("ー「」。、゜゛"), "b7b8b9ba bbbcbd");
    ck_assert_str_eq(string_bytes("１２３／？！　"), "f7f8f9fc fdfeff");
    ck_assert_str_eq(string_bytes("がでずぱデ"), "85bd92be 8cbe99bc d2bd");
    ck_assert_str_eq(string_bytes("か\u3099て\u3099は\u309A"), "85bd92be 99bc");
    ck_assert_str_eq(string_bytes("A\u00A0\\\"\\\\\\xBF"), "4120225c bf");
    ASSERT_NO_ERRORS(run);
}
END_TEST

static const struct {
    const char *text;
    CheckId check;
    const char *words;
} refusals[] = {
    {"#font F [PageT] #text T F [PageT] \"\x83\x52\"", CHECK_CHARSET, "Shift-JIS"},
    {"#font F [PageT] #text T F [PageT] \"a\\n\"", CHECK_SYNTAX, "~n"},
    {"#sprite F [PageT] #text T F [PageT] \"a\"", CHECK_UNKNOWN_FONT, "#font F"},
    {"#sprite A [PageT]\ntex 0x808080 0 3 1 0 4 0 32 32", CHECK_SYNTAX, "write #tex"},
    {"#sprite A [PageT]\nvar x\n#tex 0x808080 0 3 1 0 4 0 32 32", CHECK_SYNTAX, "not under"},
    {"#sprite A [PageT]\n#tex 0x808080 0 3 1 0 4 0 32 32 flip", CHECK_SYNTAX, "too many"},
    {"#sprite A [PageT]\n#tex 0x808080 0 3 1 0 4 0 32 32 l 1 3", CHECK_SYNTAX, "too many"},
    {"#sprite A [PageT]\n#tex 0x808080 0 3 1 0 4 0 32 32 /**/ l 1 3", CHECK_SYNTAX, "too many"},
    {"#sprite A [PageT]\n#tex 1 0 3 1 0 -4 0 32 32", CHECK_TEX_BOUNDS, "cannot be -4"},
    {"#sprite A [PageT]\n#tex 1 0 3 1 0 4 0 99999999999999999999999 32", CHECK_TEX_SIZE, "999"},
    {"#fraganim A [PageT] 1 #frag 1 0 3 1 0 4 0 8 8 0 0 32768 1", CHECK_RANGE, "x2"},
    {"#ifreg \"pal\"\n#endfi\n", CHECK_UNKNOWN_DIRECTIVE, "'#endif'"},
    {"#ifreg pal\n#endif", CHECK_SYNTAX, "double quotes"},
    {"#ifver 1 #else #else #endif", CHECK_SYNTAX, "after #else"},
    {"#image \"a.png\"", CHECK_UNKNOWN_DIRECTIVE, ".spr"},
    {"#game 2", CHECK_GAME, "-g is for Crash 1"},
    {"#gool AaaaC 1 1 #gool BbbbC 2 1", CHECK_ENTRY_NAME, "one entry"},
    {"12 monkeys", CHECK_SYNTAX, "no directive"},
    {"#sprite \033[2J", CHECK_SYNTAX, "#sprite <1B>[2J"},
};

START_TEST(one_fault_gives_one_error) {
    compile_text(run, GAME_CRASH1, DIALECT_GOOC, refusals[_i].text);
    const char *messages = messages_of(run);
    ck_assert_msg(run->diag->error_count == 1 && reported(run, refusals[_i].check) == 1 &&
                      strstr(messages, refusals[_i].words) && !strchr(messages, '\033'),
                  "%s", messages);
}
END_TEST

START_TEST(later_games_have_their_own_forms) {
    const char *text = "#anim A [00001] [00002] 12 1 7  #sprite B [00001]\n"
                       "#tex 0x010203 1 2 130 0 0 5 8 8 {9 1 2 1 9 8 2 8}\n"
                       "#tex 0 0 3 0 4 1 0 4 4  #font C [00001] #char 0 0 0 0 0 0 0 4 4 400 -1";
    Script script = compile_text(run, GAME_CRASH3, DIALECT_SPR, text);
    ASSERT_NO_ERRORS(run);
    ck_assert_str_eq(hex_of(script.item),
                     "01000c00 01000000 07000000 05000000 03000000 02000200 03000000 "
                     "0102032e 09014001 0201c100 09080208 0000002c 00040100 03040000 00070307 "
                     "03000100 03000000 00000000 00000000 03000000 00030303 9001ffff");
}
END_TEST

START_TEST(damaged_utf16_is_refused) {
    static const uint8_t texts[][7] = {{0xFF, 0xFE, 0, 0xD8, 'a', 0}, {0xFF, 0xFE, 'a', 0, 'b'}};
    compile_bytes(run, GAME_CRASH1, DIALECT_SPR, (Bytes){texts[_i], 6 - (size_t)_i});
    ck_assert_msg(strstr(messages_of(run), "damaged UTF-16"), "%s", messages_of(run));
}
END_TEST

/* The parser knows a keyword by its place, so each of them must serve as a name too. */
START_TEST(every_keyword_is_a_name) {
#define WORD(id, name) name,
    static const char *const keywords[] = {KEYWORDS(WORD) "state", "WHEN"};
    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        const char *text = arena_printf(run->arena, "#sprite %s [00001] #tex 0x808080 0 3 %s 32 32",
                                        keywords[i], _i == DIALECT_SPR ? "32 0 1 0" : "1 0 4 0");
        ck_assert_str_eq(item_of((Dialect)_i, text), clean_bytes);
    }
}
END_TEST

START_TEST(a_waiver_holds_wherever_it_stands) {
    compile_text(run, GAME_CRASH1, DIALECT_GOOC,
                 "#ifreg \"PAL\" #endif #anim A [00001] 0 #allow unknown-region empty-animation");
    ck_assert_str_eq(messages_of(run), "");
    compile_text(run, GAME_CRASH1, DIALECT_GOOC, "#anim A [00001] 0");
    ck_assert_uint_eq(reported(run, CHECK_EMPTY_ANIMATION), 1);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, damaged_utf16_is_refused, 0, 2);
    tcase_add_loop_test(tests, every_keyword_is_a_name, DIALECT_SPR, DIALECT_GOOC + 1);
    tcase_add_test(tests, a_waiver_holds_wherever_it_stands);
    tcase_add_loop_test(tests, every_spelling_gives_the_same_bytes, 0, COUNT_OF(spellings));
    tcase_add_loop_test(tests, utf16_gives_the_same_bytes, 0, 4);
    tcase_add_test(tests, text_follows_the_games_table);
    tcase_add_loop_test(tests, one_fault_gives_one_error, 0, COUNT_OF(refusals));
    tcase_add_test(tests, later_games_have_their_own_forms);
}
