/* Plane vectors and boxes for drawing. The library keeps its own private. */
#pragma once

#include <scree/base.h>

#include <math.h>

typedef scree_vec2 vec2;

/* One instruction each, where fminf and fmaxf are calls. */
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

static inline vec2 vec2_mix(vec2 a, vec2 b, float share_of_b)
{
    return vec2_add(a, vec2_scale(vec2_sub(b, a), share_of_b));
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

/* A quarter turn anticlockwise. */
static inline vec2 vec2_perp(vec2 a)
{
    return (vec2){-a.y, a.x};
}

static inline vec2 vec2_rotate(vec2 rotation, vec2 a)
{
    return (vec2){rotation.x * a.x - rotation.y * a.y, rotation.y * a.x + rotation.x * a.y};
}

static inline vec2 vec2_transform(scree_transform at, vec2 local)
{
    return vec2_add(at.position, vec2_rotate(at.rotation, local));
}

/* The zero vector is taken to point along x. */
static inline vec2 vec2_with_length(vec2 a, float length)
{
    float present = vec2_length(a);
    return present > 0 ? vec2_scale(a, length / present) : (vec2){length, 0};
}

/* Positive if the corners turn from x towards y. */
static inline float polygon_area(const vec2 *corners, int count)
{
    float twice = 0;
    for (int i = 2; i < count; i++)
        twice += vec2_cross(vec2_sub(corners[i - 1], corners[0]), vec2_sub(corners[i], corners[0]));
    return twice / 2;
}

static const scree_aabb EMPTY_AABB = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};

static inline scree_aabb aabb_union(scree_aabb a, scree_aabb b)
{
    return (scree_aabb){{lesser(a.min.x, b.min.x), lesser(a.min.y, b.min.y)},
                        {larger(a.max.x, b.max.x), larger(a.max.y, b.max.y)}};
}

static inline scree_aabb aabb_including(scree_aabb box, vec2 point)
{
    return aabb_union(box, (scree_aabb){point, point});
}

static inline scree_aabb aabb_grown(scree_aabb box, float margin)
{
    return (scree_aabb){{box.min.x - margin, box.min.y - margin},
                        {box.max.x + margin, box.max.y + margin}};
}

static inline float aabb_longer_side(scree_aabb box)
{
    return larger(box.max.x - box.min.x, box.max.y - box.min.y);
}
