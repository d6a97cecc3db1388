/* What a character that has moved does to the world. Nothing here fails, or moves a row. */
#pragma once

#include "collision/characters/move.h"
#include "world/world.h"

/* Applies its pushes and its weight, and brings its own body along. */
void world_take_effects(scree_world *world, const figure *figure, float dt, character_move *move);
