/* Format 2, which docs/snapshots.md lists. Only state is stored; relink.h works out the rest.
 *
 * These write a world's sections, or read them into a staging world. Only reading changes the world
 * or uses the heap. They return false if there is no memory. */
#pragma once

#include "world/snapshot/stream.h"
#include "world/world.h"

/* Settings, geometry, bodies, shapes, joints and tiles. */
bool format2_objects(stream *s, scree_world *world, heap *heap);

/* Who collides: groups and ignored pairs. The staging world must have no such pairs yet. */
bool format2_rules(stream *s, scree_world *world, heap *heap);

/* What the last step and the edits since have left for the next. */
bool format2_history(stream *s, scree_world *world, heap *heap);

/* Whether two definitions agree in all that a snapshot holds. */
bool format2_same_settings(const scree_world_def *a, const scree_world_def *b);
