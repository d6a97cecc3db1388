/* Measures of the convex pieces that the library lists for drawing. */
#pragma once

#include "draw/vec2.h"

#include <scree/draw.h>

#include <stdbool.h>

static inline bool is_dynamic_solid(const scree_drawn_piece *piece)
{
    return piece->type == SCREE_BODY_DYNAMIC &&
           !(piece->flags & (SCREE_PIECE_SENSOR | SCREE_PIECE_LINK));
}

/* Steiner's formula: a radius adds a strip along each side, and a disc for the corners. */
static inline float convex_area(const scree_convex *shape)
{
    const vec2 *v = shape->vertices;
    float rounding = 3.14159265F * shape->radius;
    for (uint32_t i = 0, before = shape->count - 1; shape->radius > 0 && i < shape->count;
         before = i++)
        rounding += vec2_length(vec2_sub(v[i], v[before]));
    return fabsf(polygon_area(v, (int)shape->count)) + rounding * shape->radius;
}
