/* Text, from an atlas of the Latin-1 glyphs that cairo draws once. */
#pragma once

#include "viewer/mesh.h"

typedef enum face { FACE_SMALL, FACE_PLAIN, FACE_BOLD, FACE_TITLE, FACE_COUNT } face;

/* In pixels. */
typedef struct glyph {
    SDL_Rect cell;     /* in the atlas */
    SDL_Point bearing; /* from the pen to the cell's corner */
    float advance;
} glyph;

typedef struct font {
    SDL_Texture *atlas; /* goes with its renderer */
    int side;           /* of the atlas */
    float density;      /* pixels per point */
    glyph glyphs[FACE_COUNT][256];
} font;

/* On failure, SDL_GetError says why. */
bool font_open(font *f, SDL_Renderer *renderer, float density);

/* Text is UTF-8, and `at` is the left end of its baseline. The mesh is in pixels. */
float font_measure(const font *f, face style, const char *text);
void font_write(const font *f, mesh *m, face style, vec2 at, colour colour, const char *text);
