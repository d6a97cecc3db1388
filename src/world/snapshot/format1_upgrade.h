/* What format 1 did not store, or worked out by other rules. */
#pragma once

#include "world/snapshot/stream.h"
#include "world/world.h"

/* Reads the last section, the contacts, into a staging world that is otherwise whole and sound.
 * False if there is no memory. */
bool format1_upgrade(stream *s, scree_world *world, const stage_context *context);
