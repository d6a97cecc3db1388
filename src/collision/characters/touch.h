/* What a character touches, as it stands or as it moves. The rules of one-way shapes and of chains
 * are here. They need no memory: a piece that it has entered from an open side is open until it is
 * out again. */
#pragma once

#include "collision/characters/surroundings.h"

typedef struct touch {
    uint32_t row;   /* NO_SLOT for none */
    float distance; /* along a cast; otherwise the separation */
    vec2 normal;    /* out of the piece */
    vec2 point;
    float rounding; /* the piece's radius at a corner, and infinite on a face */
} touch;

static const touch NO_TOUCH = {.row = NO_SLOT};

static inline bool is_touch(touch touch)
{
    return touch.row != NO_SLOT;
}

/* What a cast passes through. */
enum { SKIP_ONE_WAY = 1, SKIP_MOVING = 2, SKIP_ENTERED = 4 };

/* For a character whose middle is `at`. On a flat contact the point is the one nearest to `aim`. */
touch touch_of(const figure *figure, uint32_t row, const placed *piece, shell_hit hit, vec2 at,
               vec2 aim);

/* Whether a one-way piece or a link is solid to a character that meets it so. Others always are. */
bool touch_is_solid(surroundings *near, const obstacle *obstacle, shell_hit hit, vec2 at,
                    float separation);

/* Where it first touches what is in its way along a unit vector. The distance is negative if it
 * already overlaps that, and is then how far back it would only touch. */
touch touch_cast(surroundings *near, vec2 from, vec2 direction, float length, uint32_t skip);
