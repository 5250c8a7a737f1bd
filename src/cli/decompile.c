#include "cli/common.h"
#include "emit/print.h"

static void write_script(Cli *cli, const Subject *subject, Dialect dialect) {
    Run *run = cli->run;
    const Script *script = &subject->scripts.items[0];
    Buffer text = {.arena = run->arena};
    if (script->code_span.source) {
        buffer_printf(&text,
                      "// The animations of %s. Its code is not shown: 'crashspr pack' and\n"
                      "// 'crashspr compile --into' put these back without touching it.\n",
                      eid_name(script->eid).text);
    }
    script_print(run->diag, script, dialect, &text);
    if (outputs_add(&cli->outputs, cli->options.output, buffer_bytes(&text))) {
        cli_say(cli, "%s: %s", cli->options.output, describe_script(run->arena, script, false));
    }
}

void command_decompile(Cli *cli) {
    const Options *options = &cli->options;
    const char *path = options->operands.items[0];
    Dialect dialect =
        options->settings.dialect ? options->settings.dialect : dialect_of_path(options->output);
    FileKind kind = file_kind(path);
    if (kind == FILE_LEVEL && !options->entry) {
        usage_error(cli,
                    "say which entry of the level with --entry NAME; 'crashspr list' shows them");
        return;
    }
    Subject subject;
    if (cli_open_subject(cli, &subject)) {
        if (kind == FILE_SCRIPT || subject.scripts.count == 0) {
            diag_report(cli->run->diag, CHECK_FILE, span_of_file(cli->run->arena, path),
                        "this is no GOOL entry, so there is nothing to decompile");
            diag_cure(cli->run->diag,
                      "name an entry of type 11 or a level; 'compile --emit' converts scripts");
        } else {
            write_script(cli, &subject, dialect ? dialect : DIALECT_SPR);
        }
    }
    subject_close(&subject);
}
