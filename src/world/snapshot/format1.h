/* The reader of format 1. Nothing writes it any more. */
#pragma once

#include "world/snapshot/stream.h"
#include "world/world.h"

/* Reads all but the contacts into a staging world. False if there is no memory. */
bool format1_read(stream *s, scree_world *world, heap *heap);
