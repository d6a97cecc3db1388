/* Which way three points turn, decided exactly. */
#pragma once

#include "base/vec2.h"

#include <float.h>
#include <stdbool.h>

/* Of a triangle, rounded; positive if it is anticlockwise. */
static inline double twice_area(vec2 a, vec2 b, vec2 c)
{
    return ((double)b.x - (double)a.x) * ((double)c.y - (double)a.y) -
           ((double)b.y - (double)a.y) * ((double)c.x - (double)a.x);
}

int turn_sign_exactly(vec2 a, vec2 b, vec2 c);

/* 1 if the triangle is anticlockwise, -1 if it is clockwise, and 0 if it is flat. Plain arithmetic
 * settles it unless the result is within its own rounding (Shewchuk, 1997). */
static inline int turn_sign(vec2 a, vec2 b, vec2 c)
{
    double left = ((double)b.x - (double)a.x) * ((double)c.y - (double)a.y);
    double right = ((double)b.y - (double)a.y) * ((double)c.x - (double)a.x);
    if (fabs(left - right) > 2 * DBL_EPSILON * (fabs(left) + fabs(right)))
        return left > right ? 1 : -1;
    return left == 0 && right == 0 ? 0 : turn_sign_exactly(a, b, c);
}

static inline bool same_point(vec2 a, vec2 b)
{
    return a.x == b.x && a.y == b.y;
}
