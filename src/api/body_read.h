/* The readers of one body that a batch has too. */
#pragma once

#include "world/motion.h"

/* `size` matters only to a record that may grow. */
typedef void row_reader(const scree_world *world, uint32_t row, void *out, uint32_t size);

row_reader read_body_state;

static inline void read_body_pose(const scree_world *world, uint32_t row, void *out, uint32_t size)
{
    (void)size;
    scree_pose pose = world_pose(world, row);
    memcpy(out, &pose, sizeof pose);
}

static inline void read_body_transform(const scree_world *world, uint32_t row, void *out,
                                       uint32_t size)
{
    const bodies *bodies = &world->bodies;
    (void)size;
    scree_transform transform = {body_origin(bodies, row), bodies->pose[row].rotation};
    memcpy(out, &transform, sizeof transform);
}

static inline void read_body_velocity(const scree_world *world, uint32_t row, void *out,
                                      uint32_t size)
{
    const bodies *bodies = &world->bodies;
    (void)size;
    memcpy(out, &bodies->velocity[row], sizeof(scree_velocity));
}
