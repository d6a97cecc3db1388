/* A world as queries see it. */
#pragma once

#include "world/world.h"

/* Brings the index up to date, on `team` if that is running, and fills in a scene that holds until
 * the world next changes. Any number of threads may call this at once. False if there is no memory.
 */
bool world_query_scene(const scree_world *world, team *team, query_scene *scene);
