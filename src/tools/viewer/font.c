#include "viewer/font.h"

#include <cairo.h>

static const struct {
    double points;
    cairo_font_weight_t weight;
} FACES[FACE_COUNT] = {
    [FACE_SMALL] = {12, CAIRO_FONT_WEIGHT_NORMAL},
    [FACE_PLAIN] = {14, CAIRO_FONT_WEIGHT_NORMAL},
    [FACE_BOLD] = {14, CAIRO_FONT_WEIGHT_BOLD},
    [FACE_TITLE] = {22, CAIRO_FONT_WEIGHT_BOLD},
};

/* Glyphs are packed in rows. */
typedef struct shelf {
    int x, y, height, width;
} shelf;

static glyph draw_glyph(cairo_t *cairo, shelf *row, int code)
{
    char utf8[3] = {(char)code};
    if (code >= 0x80) {
        utf8[0] = (char)(0xc0 | code >> 6);
        utf8[1] = (char)(0x80 | (code & 0x3f));
    }
    cairo_text_extents_t box;
    cairo_text_extents(cairo, utf8, &box);
    int width = (int)box.width + 3, height = (int)box.height + 3;
    if (row->x + width > row->width)
        *row = (shelf){.y = row->y + row->height, .width = row->width};
    glyph g = {{row->x, row->y, width, height},
               {(int)floor(box.x_bearing) - 1, (int)floor(box.y_bearing) - 1},
               (float)box.x_advance};
    cairo_move_to(cairo, g.cell.x - g.bearing.x, g.cell.y - g.bearing.y);
    cairo_show_text(cairo, utf8);
    row->x += width;
    row->height = SDL_max(row->height, height);
    return g;
}

static void draw_glyphs(font *f, cairo_surface_t *surface)
{
    cairo_t *cairo = cairo_create(surface);
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_set_font_options(cairo, options);
    cairo_font_options_destroy(options);
    shelf row = {.width = f->side};
    for (face style = 0; style < FACE_COUNT; style++) {
        cairo_select_font_face(cairo, "sans-serif", CAIRO_FONT_SLANT_NORMAL, FACES[style].weight);
        cairo_set_font_size(cairo, FACES[style].points * (double)f->density);
        for (int code = ' '; code < 256; code++)
            if (code < 0x7f || code >= 0xa0)
                f->glyphs[style][code] = draw_glyph(cairo, &row, code);
    }
    cairo_destroy(cairo);
    cairo_surface_flush(surface);
}

bool font_open(font *f, SDL_Renderer *renderer, float density)
{
    /* A power of two makes texture coordinates exact. */
    *f = (font){.side = 1024, .density = density};
    while ((float)f->side < 640 * density)
        f->side *= 2;
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, f->side, f->side);
    draw_glyphs(f, surface);
    uint32_t *pixels = (uint32_t *)cairo_image_surface_get_data(surface);
    if (pixels) {
        for (int i = 0; i < f->side * f->side; i++)
            pixels[i] |= 0xffffff; /* SDL's alpha is not premultiplied */
        f->atlas = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC,
                                     f->side, f->side);
    } else {
        SDL_OutOfMemory();
    }
    bool made = f->atlas && SDL_UpdateTexture(f->atlas, NULL, pixels, 4 * f->side) == 0 &&
                SDL_SetTextureBlendMode(f->atlas, SDL_BLENDMODE_BLEND) == 0;
    cairo_surface_destroy(surface);
    return made;
}

/* Takes one character from the text. Any past Latin-1 becomes a question mark. */
static int next_code(const char **text)
{
    const unsigned char *start = (const unsigned char *)*text, *end = start + 1;
    while ((*end & 0xc0) == 0x80)
        end++;
    *text = (const char *)end;
    if (*start < 0x80)
        return *start;
    return end == start + 2 && *start >> 1 == 0x61 ? (*start & 3) << 6 | (start[1] & 0x3f) : '?';
}

float font_measure(const font *f, face style, const char *text)
{
    float width = 0;
    while (*text)
        width += f->glyphs[style][next_code(&text)].advance;
    return width / f->density;
}

void font_write(const font *f, mesh *m, face style, vec2 at, colour colour, const char *text)
{
    at = vec2_scale(at, f->density);
    while (*text) {
        const glyph *g = &f->glyphs[style][next_code(&text)];
        float width = (float)g->cell.w, height = (float)g->cell.h;
        vec2 corners[] = {{0, 0}, {width, 0}, {width, height}, {0, height}};
        SDL_Vertex *quad = mesh_add_fan(m, corners, 4, colour);
        for (int i = 0; quad && i < 4; i++) {
            quad[i].position.x += roundf(at.x) + (float)g->bearing.x;
            quad[i].position.y += roundf(at.y) + (float)g->bearing.y;
            quad[i].tex_coord.x = (corners[i].x + (float)g->cell.x) / (float)f->side;
            quad[i].tex_coord.y = (corners[i].y + (float)g->cell.y) / (float)f->side;
        }
        at.x += g->advance;
    }
}
