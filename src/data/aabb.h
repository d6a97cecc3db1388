/* Axis-aligned boxes. */
#pragma once

#include "base/position.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct aabb {
    float min_x, min_y, max_x, max_y;
} aabb;

/* Overlaps no finite box, and holds nothing. */
#define NO_BOX ((aabb){INFINITY, INFINITY, -INFINITY, -INFINITY})

static inline aabb enclose_both(aabb a, aabb b)
{
    return (aabb){a.min_x < b.min_x ? a.min_x : b.min_x, a.min_y < b.min_y ? a.min_y : b.min_y,
                  a.max_x > b.max_x ? a.max_x : b.max_x, a.max_y > b.max_y ? a.max_y : b.max_y};
}

static inline aabb aabb_grown(aabb box, float by)
{
    return (aabb){box.min_x - by, box.min_y - by, box.max_x + by, box.max_y + by};
}

/* A box that is measured from `origin`, in the world. Each side is rounded once, so it still
 * overlaps every box that it truly does. */
static inline aabb aabb_in_world(aabb box, position origin)
{
    vec2 low = position_rounded(position_add(origin, (vec2){box.min_x, box.min_y}));
    vec2 high = position_rounded(position_add(origin, (vec2){box.max_x, box.max_y}));
    return (aabb){low.x, low.y, high.x, high.y};
}

static inline bool aabb_contains(aabb outer, aabb inner)
{
    return (outer.min_x <= inner.min_x) & (outer.min_y <= inner.min_y) &
           (outer.max_x >= inner.max_x) & (outer.max_y >= inner.max_y);
}

static inline aabb aabb_of_point(vec2 point)
{
    return (aabb){point.x, point.y, point.x, point.y};
}

/* Boxes that touch overlap. */
static inline bool aabb_overlaps(aabb a, aabb b)
{
    return a.min_x <= b.max_x && b.min_x <= a.max_x && a.min_y <= b.max_y && b.min_y <= a.max_y;
}

typedef struct collision_filter {
    uint64_t category, mask;
} collision_filter;

static inline bool filters_collide(collision_filter a, collision_filter b)
{
    return (a.category & b.mask) && (b.category & a.mask);
}

/* A filter that collides with everything that either does, and perhaps more. */
static inline collision_filter filters_joined(collision_filter a, collision_filter b)
{
    return (collision_filter){a.category | b.category, a.mask | b.mask};
}
