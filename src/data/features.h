/* What a world has used so far. A step skips the work for anything else. They never affect a
 * result, so a feature may stay set after its last user is gone. */
#pragma once

#include "data/shapes.h"

typedef struct features {
    bool damping;
    bool compounds; /* dynamic bodies of several pieces */
    bool filters;   /* or groups */
    bool groups;
    bool conveyors, rolling, bounces;
    uint32_t roles;
    float least_mass; /* no dynamic body is lighter */
    collider sensor_union;
} features;

static inline void features_note_collider(features *seen, const shapes *shapes, uint32_t row)
{
    collider its = shape_collider(shapes, row);
    seen->groups |= its.group != 0;
    seen->filters |= its.filter.category != 1 || its.filter.mask != UINT64_MAX || its.group != 0;
    if (shapes->role[row] & ROLE_SENSOR)
        seen->sensor_union = colliders_joined(seen->sensor_union, its);
}
