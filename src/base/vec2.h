/* Plane vectors, one at a time. A rotation is the unit vector (cos, sin). */
#pragma once

#include "base/arithmetic.h"

#include <scree/base.h>

#include <math.h>

typedef scree_vec2 vec2;

/* Unlike fminf and fmaxf, these are one instruction and agree with the kernels on signed zeros. */
static inline float lesser(float a, float b)
{
    return a < b ? a : b;
}

static inline float larger(float a, float b)
{
    return a > b ? a : b;
}

static inline vec2 vec2_add(vec2 a, vec2 b)
{
    return (vec2){a.x + b.x, a.y + b.y};
}

static inline vec2 vec2_sub(vec2 a, vec2 b)
{
    return (vec2){a.x - b.x, a.y - b.y};
}

static inline vec2 vec2_scale(vec2 a, float k)
{
    return (vec2){a.x * k, a.y * k};
}

static inline float vec2_dot(vec2 a, vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

static inline float vec2_cross(vec2 a, vec2 b)
{
    return a.x * b.y - a.y * b.x;
}

static inline float vec2_length(vec2 a)
{
    return sqrtf(vec2_dot(a, a));
}

static inline float vec2_taxicab(vec2 a)
{
    return fabsf(a.x) + fabsf(a.y);
}

/* A quarter turn anticlockwise. */
static inline vec2 vec2_perp(vec2 a)
{
    return (vec2){-a.y, a.x};
}

static inline vec2 vec2_rotate(vec2 rotation, vec2 a)
{
    return (vec2){rotation.x * a.x - rotation.y * a.y, rotation.y * a.x + rotation.x * a.y};
}

static inline vec2 vec2_unrotate(vec2 rotation, vec2 a)
{
    return (vec2){vec2_dot(rotation, a), vec2_cross(rotation, a)};
}
