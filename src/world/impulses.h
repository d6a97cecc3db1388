/* The impulses that warm-start a step suit the masses and poses that they were found for. These
 * keep them from launching a body that has been edited since. */
#pragma once

#include "world/world.h"

/* Scales those of a body's contacts and joints, by at most 1. A constraint between two edited
 * bodies takes the smaller scale, so a stack that is made lighter all through stays at rest. */
void world_scale_impulses(scree_world *world, uint32_t body_row, float scale);

/* Notes that a body's pose or centre of mass has been set, so its contacts must be measured again
 * when they are read. */
void world_note_displaced(scree_world *world, uint32_t body_row);
