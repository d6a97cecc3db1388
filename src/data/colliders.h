/* Which shapes may collide, by their filters and groups. */
#pragma once

#include "data/aabb.h"

typedef struct collider {
    collision_filter filter;
    int32_t group;
} collider;

/* A shared group decides by its sign, and otherwise the filters do. */
static inline bool colliders_collide(collider a, collider b)
{
    return a.group && a.group == b.group ? a.group > 0 : filters_collide(a.filter, b.filter);
}

/* A union stands for a set of colliders: two unions collide if any two of their members do, and
 * perhaps if none do. Its group is 1 if a member's is positive, and negative if all share that one.
 * A zeroed one is empty. */
static inline collider collider_union_of(collider one)
{
    return (collider){one.filter, one.group > 0 ? 1 : one.group};
}

/* Of two unions or colliders. One with no category and no positive group collides with nothing, so
 * its group does not count. */
static inline collider colliders_joined(collider a, collider b)
{
    int32_t group = 0;
    if (a.group > 0 || b.group > 0)
        group = 1;
    else if (!a.filter.category || a.group == b.group)
        group = b.group;
    else if (!b.filter.category)
        group = a.group;
    return (collider){filters_joined(a.filter, b.filter), group};
}
