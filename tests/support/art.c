#include "support/art.h"

#include "image/colour.h"
#include "image/png_write.h"
#include "preview/draw.h"

Image noisy_image(Random *random, unsigned width, unsigned height, unsigned colours,
                  bool has_holes) {
    Image image = image_new(run->arena, width, height);
    unsigned kinds = colours + has_holes;
    for (unsigned i = 0; i < width * height; i++) {
        unsigned kind = i < kinds ? i : random_between(random, 0, kinds - 1);
        /* An odd factor never gives the same colour twice, and colour 0 is black. */
        Colour colour = (Colour)(kind * 12347 % 32768);
        image.pixels[i] = (Pixel){
            channel_widen(colour_channel(colour, 0)), channel_widen(colour_channel(colour, 1)),
            channel_widen(colour_channel(colour, 2)), kind < colours ? 255 : 0};
    }
    return image;
}

void save_png(const char *name, const Image *image) {
    scratch_file(name, png_encode(run->arena, image));
}

Compilation compile_art(Game game, const PageList *existing, const char *text) {
    const char *path = scratch_text("art.spr", text);
    CompileOptions options = {.settings.game = {game, "-g"}, .existing_pages = existing};
    Compilation result;
    compile_scripts(run, &options, &(StringList){&path, 1, 1}, &result);
    return result;
}

Image draw_frame(Arena *arena, const Script *script, size_t animation, size_t frame,
                 const PageList *pages, Pixel ground) {
    Stage stage = stage_of(script, animation);
    return stage_draw(arena, &stage, frame, pages, ground);
}
