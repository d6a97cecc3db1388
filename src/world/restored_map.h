/* What a restore means for the indexes of idle pieces and the edges of fixed ones. Only what
 * differs is changed, so that rolling back over a large map rebuilds nothing. */
#pragma once

#include "world/world.h"

/* The state before the restore is in the staging world. With none, the world was empty. */
void follow_restored_map(scree_world *world);
