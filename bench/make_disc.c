/* make-disc OUT.bin FILE... masters an image of these files, each NAME or FOLDER/NAME. */
#include "io/file.h"
#include "support/master.h"
#include "tool.h"

enum { LARGEST_FILE = 700 << 20 };

int main(int argc, char **argv) {
    if (argc < 3) {
        fputs("usage: make-disc OUT.bin FILE...\n", stderr);
        return 2;
    }
    Run *run = run_new(NULL);
    Outputs outputs = {.run = run};
    size_t count = (size_t)argc - 2;
    MasterFile *files = ARENA_NEW(run->arena, MasterFile, count);
    for (size_t i = 0; i < count; i++) {
        files[i].path = argv[i + 2];
        file_read(run, files[i].path, LARGEST_FILE, (Span){0}, &files[i].content);
    }
    if (!run->diag->error_count) {
        outputs_add(&outputs, argv[1], master_disc(run->arena, files, count));
    }
    return tool_finish(&outputs);
}
