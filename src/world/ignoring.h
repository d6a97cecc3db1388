/* Pairs of bodies that ignore each other. Bodies are named by their rows. */
#pragma once

#include <scree/ignore.h>

#include "world/world.h"

/* The set that holds the pairs of a mode other than SCREE_PAIR_COLLIDE, and the reverse. */
static inline ignoring ignoring_of_mode(scree_pair_mode mode)
{
    return mode == SCREE_PAIR_IGNORE ? IGNORING_FOR_GOOD : IGNORING_UNTIL_PARTED;
}

static inline scree_pair_mode mode_of_ignoring(ignoring kind)
{
    return kind == IGNORING_FOR_GOOD ? SCREE_PAIR_IGNORE : SCREE_PAIR_IGNORE_UNTIL_PARTED;
}

scree_pair_mode world_pair_mode(const scree_world *world, uint32_t a, uint32_t b);

/* The mode's set must have room. */
void world_set_pair_mode(scree_world *world, uint32_t a, uint32_t b, scree_pair_mode mode);

/* For a body that is being destroyed, and so is out of play. */
void world_forget_ignored(scree_world *world, uint32_t row);

/* After the bodies have moved, lets those that have parted collide again. */
void world_end_parted(scree_world *world);
