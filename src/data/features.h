/* What a world has used so far. A step skips the work for anything else. They never affect a
 * result, so a feature may stay set after its last user is gone. */
#pragma once

#include "data/aabb.h"

typedef struct features {
    bool damping;
    bool compounds; /* dynamic bodies of several pieces */
    bool filters;
    bool conveyors, rolling, bounces;
    uint32_t roles;
    float least_mass;         /* no dynamic body is lighter */
    collision_filter sensors; /* collides with whatever any sensor does */
} features;
