/* A point of the world in double precision. Only a difference of two is small enough for floats. */
#pragma once

#include "base/vec2.h"

typedef scree_precise_point position;

static inline position position_of(vec2 a)
{
    return (position){(double)a.x, (double)a.y};
}

static inline position position_add(position a, vec2 shift)
{
    return (position){a.x + (double)shift.x, a.y + (double)shift.y};
}

/* a - b. */
static inline vec2 position_sub(position a, position b)
{
    return (vec2){(float)(a.x - b.x), (float)(a.y - b.y)};
}

static inline vec2 position_rounded(position a)
{
    return (vec2){(float)a.x, (float)a.y};
}

/* What position_rounded drops. */
static inline vec2 position_residue(position a)
{
    return position_sub(a, position_of(position_rounded(a)));
}
