/* The impulses that held up a heavy body run on through the light ones around it. If they outlast
 * its weight, they launch those bodies. */
#pragma once

#include "world/world.h"

/* For a body whose mass goes from `before` to `after`, which is 0 if it leaves. It wakes the body,
 * and cannot fail. Each visit to another body halves its impulses, which bounds the cost. */
void world_unload(scree_world *world, uint32_t body_row, float before, float after);

/* Scales a body's impulses for a load of its own that has changed from `before` to `after`, and
 * unloads its neighbours. A greater load needs nothing, since a warm start that is too weak only
 * sags for a moment. */
void world_lighten(scree_world *world, uint32_t body_row, float before, float after);
