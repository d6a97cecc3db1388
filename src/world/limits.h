/* The ranges that a world's numbers keep to, whether they come from a call or from a snapshot. They
 * keep every product in the solver far from overflow. */
#pragma once

#include "base/range.h"
#include "world/world.h"

/* In metres and seconds. */
#define MAX_COORDINATE 1e7F
#define MAX_SPEED 1e7F
#define MAX_ANGLE 1e8F

#define LEAST_MASS 1e-18
#define MOST_MASS 1e24
#define LEAST_INERTIA 1e-28
#define MOST_INERTIA 1e32

enum {
    BODY_FLAGS = SCREE_BODY_FIXED_ROTATION | SCREE_BODY_BULLET | SCREE_BODY_NEVER_SLEEP |
                 SCREE_BODY_DISABLED,
    SHAPE_FLAGS = SCREE_SHAPE_SENSOR | SCREE_SHAPE_ONE_WAY | SCREE_SHAPE_CONTACT_EVENTS |
                  SCREE_SHAPE_HIT_EVENTS
};

/* The settings that affect a result. */
scree_status check_physics(const scree_world_def *def, scree_error *error);

/* All but the handles of the bodies. */
scree_status check_joint_numbers(const scree_world *world, const scree_joint_def *def,
                                 scree_error *error);
