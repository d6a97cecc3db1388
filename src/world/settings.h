/* The numbers that the stages work with, from a world's definition. */
#pragma once

#include "world/world.h"

step_settings settings_for(const scree_world *world, float dt);
