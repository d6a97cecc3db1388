/* Moving a batch of characters: all at once against the world as it is, and then their effects on
 * it, one after another. */
#pragma once

#include "collision/characters/figure.h"
#include "world/world.h"

/* Checked. The figures' gravity has +y up. */
typedef struct character_batch {
    const figure *figures;
    char *characters; /* need not be aligned */
    uint32_t stride, count;
    float dt;
} character_batch;

/* False, with nothing changed, if there is no memory. It takes from the arena. */
bool world_move_characters(scree_world *world, const character_batch *batch);
