/* What is in the way of a fill: the scene's own bodies, and the fills before it. Coordinates are
 * doubles, with y multiplied by `up` so that +y is up. */
#pragma once

#include "scene/scene.h"

#include <math.h>

typedef struct interval {
    double low, high;
} interval;

#define EMPTY_INTERVAL ((interval){HUGE_VAL, -HUGE_VAL})

typedef struct precise_box {
    scree_precise_point min, max;
} precise_box;

/* A convex piece, as scree_convex describes it, in its place. */
typedef struct obstacle {
    scree_precise_point vertices[8];
    uint32_t count;
    double radius;
    precise_box bounds;
    scree_filter filter;
    int32_t group;
    uint32_t shape; /* its index in the scene, if it is of one */
    bool is_fixed, is_fill;
    bool is_link, is_loop; /* of a solid chain, which runs from vertex 1 to vertex 0 */
} obstacle;

/* The pieces of a shape are adjacent. */
typedef struct obstacle_list {
    obstacle *items;
    size_t count, capacity;
} obstacle_list;

/* Adds every solid shape of the scene. The caller frees
 * `items`, whatever the result. */
scree_status obstacles_add_scene(obstacle_list *list, const scene *s, const scene_instance *made,
                                 double up, scree_error *error);
scree_status obstacles_add_box(obstacle_list *list, precise_box box, scree_error *error);

/* How far across the piece reaches between two heights. It is empty if the piece is not there. */
interval obstacle_extent(const obstacle *piece, interval heights);

static inline interval interval_union(interval a, interval b)
{
    return (interval){a.low < b.low ? a.low : b.low, a.high > b.high ? a.high : b.high};
}
