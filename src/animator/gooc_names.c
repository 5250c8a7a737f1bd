#include "animator/gooc_writer.h"

/* Keywords, and the engine's globals, events and fields. gooc looks a name up among these before
 * it tries the animations, so getanim(HEALTH) would read the player's health without a word. */
static const char reserved_words[] =
    "AMBIANCEOBJ ANALOGAMT ANALOGDIR AUTOPASSWORD AUTOPASSWORDINPUT1 AUTOPASSWORDINPUT2 "
    "BONUSBOXCOUNTER BONUSDEATHTIME BONUSFRUITCOUNTER BONUSLIFECOUNTER BONUSROUND BONUSSTATE "
    "BOXCOUNT BOXCOUNTER BRIOCOUNT CAMROTX CAMROTY CAMROTZ CAMSPINDISTSPD CAMSPINLOOKSPD "
    "CAMSPINOBJ CAMSPINOBJVERT CAMTRANSX CAMTRANSY CAMTRANSZ CARDBIOSTEXTBUF CARDBLOCKCOUNT "
    "CARDBLOCKDATA00 CARDBLOCKDATA01 CARDBLOCKDATA02 CARDBLOCKDATA03 CARDBLOCKDATA04 "
    "CARDBLOCKDATA05 CARDBLOCKDATA06 CARDBLOCKDATA07 CARDBLOCKDATA08 CARDBLOCKDATA09 "
    "CARDBLOCKDATA10 CARDBLOCKDATA11 CARDBLOCKDATA12 CARDBLOCKDATA13 CARDBLOCKDATA14 CARDICONBUF "
    "CARDSTATUS CARDTEXTBUF CHECKPOINTCOUNT CHECKPOINTID CORTEXCOUNT CRYSTALPOOL1 CRYSTALPOOL2 "
    "CURRENTLEVEL DEATHCOUNT DEBUG DEMOID DEMOTEXTOBJ DOCTOR DOCTORHELPCOUNT EventBearStart "
    "EventBossWin EventBoulderSquash EventBounce EventBoxBreak EventBoxStackBreak EventBurn "
    "EventCombo EventDespawn EventDrown EventEat EventExplode EventFallKill EventFling EventHit "
    "EventHitFence EventHitInvincible EventJumpedOn EventLevelEnd EventPlayerDamage EventRespawn "
    "EventShock EventSlamHit EventSlideHit EventSpinHit EventSquash EventStatus EventTriggered "
    "EventWarp FADEAMOUNT FADECONTROL FIRSTZONE FRAMETIME FRUITCOUNT FRUITDISPLAY GAMEDIR "
    "GAMEFLAGS GAMESCREEN GAMESTATE GAMETICK GEMCOUNT GEMPOOL1 GEMPOOL2 GEMTIME GLOBALOBJ "
    "GLOBALVAL HEALTH ISLANDCAMANGLE ISLANDCAMSTATUS ISLANDTEXTANIM ISLANDTEXTFRAME ISLANDTEXTOBJ "
    "ITEMPOOL1 ITEMPOOL2 KEYCOUNT LEVEL LEVELBOXCOUNT LEVELCOUNT LEVELSUNLOCKED LIFECOUNT "
    "LIFEDISPLAY LIFEICONTRANSX LIGHTSRCOBJ MAPKEYLINKS MAPLEVELLINKS MONOSOUND MUSVOL "
    "OPTIONSCHANGED PAUSEMENU PERCENTCOMPLETE PICKUPDISPLAY PREVBOXCOUNT PREVGAMEFLAGS PREVLEVEL "
    "RESPAWNCOUNT SAVEDCRYSTALPOOL1 SAVEDCRYSTALPOOL2 SAVEDGEMPOOL1 SAVEDGEMPOOL2 SAVEDITEMPOOL1 "
    "SAVEDITEMPOOL2 SAVEDLEVELCOUNT SAVEDSCREEN SAVETYPE SCREENOFFX SCREENOFFY SECTION "
    "SECTIONDEATHCOUNT SFXVOL SHAKEY SPAWNTRANSX SPAWNTRANSY SPAWNTRANSZ STARTLIVES TAWNACOUNT "
    "TITLEPAUSESTATE ZONEFLAGS __args __mips __trans __transargs __unk2 abs amb1 amb2 amb3 "
    "animframe animseq array atan atan2 atan2_3d atan2_obj autontsc autopal avg break "
    "broadcastcaught buttonbuffer buttonhold buttonpress camdist child code colb colb1 colb2 "
    "colb3 colb4 colba colg colg1 colg2 colg3 colg4 colga collider colr colr1 colr2 colr3 colr4 "
    "colra continue cos creator default degdist degseek density dirbuffer dirhold dirpress "
    "distance do else entity entitygetstate epc event eventaccepted eventreceived expr false "
    "field_60 field_61 field_62 field_63 fieldrow fieldval finalb finalg finalr fp frametime "
    "gamefunc getanim getcolor getfield getfreepages getglobal getins getpayload getval "
    "getvalideventobj goto groundtime groundvel groundy health hpc id if inline interrupter "
    "invincible invincibletime isloaded ldirx ldiry ldirz loopseek mips misc moda modb modc modd "
    "modea modeb modec nil nofirst null objectget objectspawned offsetof once pad parent pathdist "
    "pathlen pathprog pc player pointclip rand randi return return_sup rot rotx roty rotz save "
    "scale scalex scaley scalez seek self sibling sin sp spawn spd speed src11 src12 src13 src21 "
    "src22 src23 src31 src32 src33 stalltime state stateflag statetime statusa statusb statusc "
    "sub time tpc trans trot trotx troty trotz true unless until v0 var var0 var1 vec vecx vecy "
    "vecz vel velx vely velz vfx voice vrot vscale vtrans vtrot vvec vvel while x y yzapproach z "
    "zindex ";

static bool is_taken(const Map *taken, const char *name) {
    size_t unused;
    return map_find(taken, name, strlen(name), &unused);
}

static void refuse_reserved(Diag *diag, const Script *script, const Map *reserved, const Body *body,
                            bool *is_judged) {
    for (size_t i = 0; i < body->states.count; i++) {
        size_t number = body->states.items[i].animation;
        if (number == NO_ANIMATION || is_judged[number]) {
            continue;
        }
        const Animation *animation = &script->animations.items[number];
        is_judged[number] = true;
        if (is_taken(reserved, animation->name)) {
            diag_report(diag, CHECK_DIALECT, animation->span,
                        "'%s' has a meaning of its own in gooc, so code cannot play this animation",
                        animation->name);
            diag_cure(diag, "rename it, for example to %s_ART", animation->name);
        }
    }
}

Map gooc_names_of_script(Diag *diag, const Script *script) {
    Map taken = {.arena = diag->arena};
    for (const char *word = reserved_words; *word; word += strcspn(word, " ") + 1) {
        map_keep_first(&taken, word, strcspn(word, " "), 0);
    }
    bool *is_judged = ARENA_NEW(diag->arena, bool, script->animations.count);
    for (size_t i = 0; i < script->animators->count; i++) {
        const Animator *animator = &script->animators->items[i];
        for (size_t j = 0; j < animator->bodies.count; j++) {
            refuse_reserved(diag, script, &taken, &animator->bodies.items[j], is_judged);
        }
    }
    for (size_t i = 0; i < script->animations.count; i++) {
        const char *name = script->animations.items[i].name;
        map_keep_first(&taken, name, strlen(name), 0);
    }
    if (script->has_name) {
        map_keep_first(&taken, arena_string(diag->arena, eid_name(script->eid).text), EID_LENGTH,
                       0);
    }
    return taken;
}

const char *gooc_name(GoocWriter *writer, const char *prefix, const char *word) {
    Arena *arena = writer->out->arena;
    const char *wanted = arena_printf(arena, "%s_%s%s", writer->animator->name, prefix, word);
    const char *name = wanted;
    for (unsigned suffix = 2; is_taken(writer->taken, name); suffix++) {
        name = arena_printf(arena, "%s_%u", wanted, suffix);
    }
    map_keep_first(writer->taken, name, strlen(name), 0);
    return name;
}

/* What a modder's code uses is named first, so that it is the last to need a number. */
void gooc_choose_names(GoocWriter *writer) {
    const Animator *animator = writer->animator;
    Arena *arena = writer->out->arena;
    GoocNames *names = &writer->names;
    names->init = gooc_name(writer, "", "Init");
    names->start = gooc_name(writer, "", "Start");
    names->set = gooc_name(writer, "", "Set");
    names->tick = gooc_name(writer, "", "Tick");
    names->inputs = ARENA_NEW(arena, const char *, animator->inputs.count);
    for (size_t i = 0; i < animator->inputs.count; i++) {
        names->inputs[i] = gooc_name(writer, "", animator->inputs.items[i]);
    }
    names->actions = ARENA_NEW(arena, const char *, animator->actions.count);
    for (size_t i = 0; i < animator->actions.count; i++) {
        names->actions[i] = gooc_name(writer, "ACTION_", animator->actions.items[i].name);
    }
    names->bodies = ARENA_NEW(arena, const char *, animator->bodies.count);
    for (size_t i = 0; i < animator->bodies.count; i++) {
        names->bodies[i] = gooc_name(writer, "BODY_", animator->bodies.items[i].name);
    }
    names->states = ARENA_NEW(arena, const char *, animator->names.count);
    for (size_t i = 0; i < animator->names.count; i++) {
        names->states[i] = gooc_name(writer, "STATE_", animator->names.items[i].name);
    }
    names->action = gooc_name(writer, "", "Action");
    names->state = gooc_name(writer, "", "State");
    names->body = gooc_name(writer, "", "Body");
    names->shown = gooc_name(writer, "", "Shown");
    names->step = gooc_name(writer, "", "Step");
    names->elapsed = gooc_name(writer, "", "Elapsed");
    names->layer = gooc_name(writer, "", "Layer");
    names->none = gooc_name(writer, "", "NONE");
    names->loop = gooc_name(writer, "", "LOOP");
    names->hold = gooc_name(writer, "", "HOLD");
    names->enter = gooc_name(writer, "", "Enter");
    names->show = gooc_name(writer, "", "Show");
    names->advance = gooc_name(writer, "", "Advance");
    names->choose_body = gooc_name(writer, "", "ChooseBody");
    names->choose_state = gooc_name(writer, "", "ChooseState");
    names->choose_layer = gooc_name(writer, "", "ChooseLayer");
}
