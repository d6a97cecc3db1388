/* From a joint's definition to its rows. The solver knows no joint types beyond this. */
#pragma once

#include "data/joints.h"

/* Sets `params` and `rows`. Call it again when the definition or a centre of mass changes. */
void joint_compile(joints *joints, const bodies *bodies, uint32_t slot);

/* The angle that the solver's angles count from, so that no limit is near where they wrap. */
static inline float joint_middle_angle(const scree_joint_def *def)
{
    if (def->type == SCREE_JOINT_PRISMATIC || def->type == SCREE_JOINT_DISTANCE)
        return 0;
    bool is_limited = isfinite(def->angular.lower) && def->type != SCREE_JOINT_WELD;
    return is_limited ? (def->angular.lower + def->angular.upper) / 2 : def->angular.rest;
}
