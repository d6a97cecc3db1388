/* The numbers that the stages work with, from a world's definition. */
#pragma once

#include "world/world.h"

step_settings settings_for(const scree_world *world, float dt);

/* The same for a step that is about to run, with the pace of each copy in a shard. */
step_settings settings_for_step(const scree_world *world, float dt);

/* For a step as long as a copy's last, which is what a reader of its contacts wants. */
static inline step_settings settings_as_last_of(const scree_world *world, uint32_t copy)
{
    step_history last = world_history(world, copy);
    return settings_for(world,
                        last.steps ? last.h * (float)world->def.substeps : scaled_time(world, 1));
}

static inline step_settings settings_as_last(const scree_world *world)
{
    return settings_as_last_of(world, 0);
}
