/* The benchmark's side of the comparison with pngquant.
 *   colour make DIR            writes six varied test pictures
 *   colour reduce N IN OUT     reduces a PNG to N colours as #image does
 *   colour psnr ORIGINAL PNG   prints the PSNR of PNG once rounded to 15 bits */
#include "art/sheet.h"
#include "image/palette.h"
#include "image/png_write.h"
#include "tool.h"

#include <math.h>
#include <stdlib.h>

enum { SIDE = 256 };

typedef struct {
    double red, green, blue;
} Light;

static double lattice(int x, int y, int seed) {
    uint32_t bits =
        (uint32_t)x * 0x9E3779B1U + (uint32_t)y * 0x85EBCA77U + (uint32_t)seed * 0xC2B2AE3DU;
    bits = (bits ^ bits >> 15) * 0x2C1B3C6DU;
    return ((bits ^ bits >> 13) & 0xFFFF) / 65535.0;
}

/* Smooth noise from 0 to 1, in five octaves. */
static double noise(double x, double y, int seed) {
    double sum = 0;
    for (int octave = 1; octave <= 16; octave *= 2) {
        int i = (int)(x * octave);
        int j = (int)(y * octave);
        double u = x * octave - i;
        double v = y * octave - j;
        sum += ((lattice(i, j, seed) * (1 - u) + lattice(i + 1, j, seed) * u) * (1 - v) +
                (lattice(i, j + 1, seed) * (1 - u) + lattice(i + 1, j + 1, seed) * u) * v) /
               octave / 2;
    }
    return sum;
}

static Light plasma(double x, double y) {
    return (Light){noise(4 * x, 4 * y, 1), noise(4 * x, 4 * y, 2), noise(4 * x, 4 * y, 3)};
}

static Light sunset(double x, double y) {
    double cloud = noise(3 * x, 9 * y, 4);
    bool is_hill = y > 0.55 + 0.35 * noise(5 * x, 0, 5);
    return is_hill ? (Light){0.1 * cloud, 0.3 * cloud, 0.15}
                   : (Light){y + cloud * 0.6, y * y + cloud * 0.3, 0.7 - y * 0.6};
}

static Light wood(double x, double y) {
    double ring = 0.6 + 0.3 * sin(60 * x + 14 * noise(3 * x, 2 * y, 6));
    return (Light){ring, ring * 0.6 + 0.3 * noise(40 * x, 4 * y, 7),
                   ring * 0.6 * noise(2 * x, 5 * y, 14)};
}

static Light spheres(double x, double y) {
    double u = fmod(x * 4, 1) * 2 - 1;
    double v = fmod(y * 4, 1) * 2 - 1;
    double shade = u * u + v * v < 0.9 ? 0.7 * sqrt(1 - u * u - v * v) - 0.35 * (u + v) : 0.05;
    int i = (int)(x * 4);
    int j = (int)(y * 4);
    return (Light){shade * lattice(i, j, 8), shade * lattice(i, j, 9), shade * lattice(i, j, 10)};
}

static Light rainbow(double x, double y) {
    return (Light){y + 0.5 * sin(6.28 * x), y + 0.5 * sin(6.28 * x + 2.09),
                   y + 0.5 * sin(6.28 * x + 4.19)};
}

static Light mosaic(double x, double y) {
    int i = (int)(x * 24);
    int j = (int)(y * 24);
    return (Light){lattice(i, j, 11), lattice(i, j, 12), lattice(i, j, 13) * y};
}

static uint8_t to_byte(double value) {
    return (uint8_t)(255 * fmin(fmax(value, 0), 1));
}

static void make_pictures(Run *run, Outputs *outputs, const char *folder) {
    static const struct {
        const char *name;
        Light (*paint)(double x, double y);
    } pictures[] = {{"plasma", plasma},   {"sunset", sunset},   {"wood", wood},
                    {"spheres", spheres}, {"rainbow", rainbow}, {"mosaic", mosaic}};
    for (size_t p = 0; p < COUNT_OF(pictures); p++) {
        Image image = image_new(run->arena, SIDE, SIDE);
        for (unsigned y = 0; y < SIDE; y++) {
            for (unsigned x = 0; x < SIDE; x++) {
                Light light = pictures[p].paint(x / (double)SIDE, y / (double)SIDE);
                *image_at(&image, x, y) =
                    (Pixel){to_byte(light.red), to_byte(light.green), to_byte(light.blue), 255};
            }
        }
        outputs_add(outputs, arena_printf(run->arena, "%s/%s.png", folder, pictures[p].name),
                    png_encode(run->arena, &image));
    }
}

static void reduce(Run *run, Outputs *outputs, size_t colours, const char *from, const char *to) {
    Sheet sheet;
    if (!sheet_open(run, run->arena, from, &(ArtOptions){0}, (Span){0}, &sheet)) {
        return;
    }
    const Cel *whole = sheet.decoded.frames.cels.items;
    Picture picture = cel_picture(run->arena, &sheet, whole, BLEND_SOLID);
    PictureSet set = {&picture, 1, INK_SOLID};
    Palette palette = palette_choose(set, colours);
    palette_apply(&palette, set, false, &(Loss){0});
    Image *image = &whole->bitmap->image;
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        image->pixels[i] = pixel_from_colour(palette.colours[picture.values[i]], INK_SOLID);
    }
    outputs_add(outputs, to, png_encode(run->arena, image));
}

static double squared_error(uint8_t original, uint8_t reduced) {
    double error = original - channel_widen((reduced * 31U + 127) / 255);
    return error * error;
}

static void print_psnr(Run *run, const char *original_path, const char *reduced_path) {
    const Bitmap *original = picture_open(run, run->arena, original_path, (Span){0});
    const Bitmap *reduced = picture_open(run, run->arena, reduced_path, (Span){0});
    if (!original || !reduced) {
        return;
    }
    size_t count = (size_t)MIN(original->image.width * original->image.height,
                               reduced->image.width * reduced->image.height);
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        Pixel a = original->image.pixels[i];
        Pixel b = reduced->image.pixels[i];
        sum += squared_error(a.red, b.red) + squared_error(a.green, b.green) +
               squared_error(a.blue, b.blue);
    }
    printf("%.2f\n", 10 * log10(255.0 * 255 * 3 * (double)count / sum));
}

int main(int argc, char **argv) {
    Run *run = run_new(NULL);
    Outputs outputs = {.run = run};
    if (argc == 3 && strcmp(argv[1], "make") == 0) {
        make_pictures(run, &outputs, argv[2]);
    } else if (argc == 5 && strcmp(argv[1], "reduce") == 0) {
        reduce(run, &outputs, MIN(MAX(strtoul(argv[2], NULL, 10), 4), 256), argv[3], argv[4]);
    } else if (argc == 4 && strcmp(argv[1], "psnr") == 0) {
        print_psnr(run, argv[2], argv[3]);
    } else {
        diag_report(run->diag, CHECK_SYNTAX, (Span){0},
                    "usage: colour make DIR | reduce N IN OUT | psnr ORIGINAL PNG");
    }
    return tool_finish(&outputs);
}
