#include "gool/compile.h"

#include "gool/declare.h"
#include "gool/fold.h"
#include "gool/layout.h"
#include "gool/resolve.h"
#include "gool/statements.h"

bool gool_compile(Diag *diag, const GoolSource *source, GoolProgram *result) {
    size_t errors = diag->error_count;
    Program program = {.diag = diag,
                       .arena = diag->arena,
                       .source = source,
                       .game = source->game,
                       .index = {.arena = diag->arena}};
    program.error = value_leaf(&program, VALUE_ERROR, 0, source->span);
    *result = (GoolProgram){0};
    declare_all(&program);
    resolve_macros(&program);
    for (size_t i = 0; i < program.routines.count && !program.has_stopped; i++) {
        compile_routine(&program, program.routines.items[i]);
    }
    if (diag->error_count == errors) {
        lay_out(&program, result);
    }
    return diag->error_count == errors;
}

void gool_write_header(Buffer *out, const GoolSource *source) {
    EidName name = eid_name(source->eid);
    Map written = {.arena = out->arena};
    buffer_printf(out, "expr %s = %u\n\n", name.text, source->id);
    for (size_t i = 0, number = 0; i < source->tree->declarations.count; i++) {
        const CodeDecl *decl = source->tree->declarations.items[i];
        const char *spawn = decl->name.text;
        /* A name that is repeated keeps its first number, and a second macro would be an error. */
        if (decl->kind == DECL_SPAWN && map_keep_first(&written, spawn, strlen(spawn), i) == i) {
            buffer_printf(out, "expr %s_%s = %d\n", name.text, spawn,
                          spawn_value(source->game, source->id, number));
        }
        number += decl->kind == DECL_SPAWN;
    }
}
