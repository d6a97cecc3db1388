/* Giving one copy the state of another, or of a world. Resets, saves and restores are all this. */
#pragma once

#include "world/batch/site.h"

/* Both must have the bodies and pieces of `original`; see check_likeness. A world that is no shard
 * gains no joint. Events are left out. False, with nothing changed, if there is no memory. */
bool transplant(const site *to, const site *from, const scree_world *original);
