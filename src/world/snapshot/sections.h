/* The sections of a snapshot; docs/snapshots.md lists them. Only state is stored: whatever can be
 * worked out from it is, by relink.h. When reading, each returns false if there is no memory. */
#pragma once

#include "collision/events/events.h"
#include "collision/pairs/dormant.h"
#include "data/geometries.h"
#include "data/tiles.h"
#include "world/snapshot/stream.h"

/* Leaves a table that was read with room for its columns, and `count` as it was saved. */
bool stream_table(stream *s, table *table, heap *heap);

bool stream_geometries(stream *s, geometries *geometries, heap *heap);
bool stream_bodies(stream *s, bodies *bodies, heap *heap);
bool stream_shapes(stream *s, shapes *shapes, heap *heap);
bool stream_joints(stream *s, joints *joints, bodies *bodies, heap *heap);
bool stream_tiles(stream *s, tiling *tiling, heap *heap);
bool stream_events(stream *s, events *events, heap *heap);

/* The pairs that bear `stamp`, and the dormant ones. */
void write_contacts(stream *s, const shapes *shapes, const pair_list *pairs,
                    const dormant_pool *dormant, uint32_t stamp);

/* Sets `run` and `dormant` for every shape. */
bool read_contacts(stream *s, shapes *shapes, pair_store *pairs, dormant_pool *dormant,
                   uint32_t stamp, heap *heap);
