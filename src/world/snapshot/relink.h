/* Works out what a snapshot leaves out, and on the way checks every index and link in it, so that
 * no bytes whatever can make a later call misbehave. Each returns false if they are unsound. */
#pragma once

#include "collision/events/events.h"
#include "data/bodies.h"
#include "data/geometries.h"
#include "data/joints.h"
#include "data/tiles.h"

/* A pool's rows are its slots. */
bool relink_table(table *table, bool is_pool);

/* `seen` has a byte for each piece and each hull. */
bool relink_geometries(geometries *geometries, uint8_t *seen);

/* Also counts the users of each geometry, and the bodies of each presence. */
bool relink_bodies(bodies *bodies, shapes *shapes, geometries *geometries,
                   uint32_t counts[ACTIVATION_COUNT]);

/* All but their recipes. */
bool relink_joints(joints *joints, bodies *bodies);

bool relink_tiles(const tiling *tiling);
bool relink_events(const events *events, const shapes *shapes, const bodies *bodies);

/* Whether `count` floats, an even number, are all smaller than any sound world's could become. */
bool floats_are_tame(const void *floats, size_t count);
