/* A batch of one plain world: a crate on the ground, and a wheel on a hinge beside it. */
#pragma once

#include "twins.h"

enum { COPIES = 11 };

typedef struct rig {
    scree_world *world;
    scree_batch *batch;
    scree_body ground, crate, wheel; /* the crate is a unit box of mass 1, at x = 0 */
    scree_joint hinge;
} rig;

/* One value for each copy. */
#define EACH(array) ((scree_strides){sizeof *(array), sizeof *(array)})
/* One value for all. */
#define SHARED ((scree_strides){0, 0})

rig make_rig(scree_world_def def);
void destroy_rig(rig *r);
void step_batch(scree_batch *batch, int count);
