/* The numbers that the stages work with, from a world's definition. */
#pragma once

#include "world/world.h"

step_settings settings_for(const scree_world *world, float dt);

/* For a step as long as the last, which is what a reader of its contacts wants. */
static inline step_settings settings_as_last(const scree_world *world)
{
    float dt = world->contacts.h * (float)world->def.substeps;
    return settings_for(world, world->steps ? dt : scaled_time(world, 1));
}
