/* Bringing the pair list up to date with what the broad phase found, keeping its impulses.
 *
 * The pairs come as runs: shape a pairs with partner[first[a]] to partner[first[a + 1] - 1]. Both
 * functions clear `moved`, set each shape's `run` and mark the pairs of bodies that are kept apart,
 * or fail for want of memory and change nothing. */
#pragma once

#include "data/joints.h"
#include "data/pairs.h"
#include "data/shapes.h"

typedef struct pair_runs {
    const uint32_t *first, *partner;
} pair_runs;

typedef struct pair_store {
    pair_list now;
    pair_list spare; /* the next list is written here */
    buffer partners; /* of both: the old list's are not read once the new are written */
    uint32_t added;  /* since the list was last replaced */
} pair_store;

/* `found` is every pair. If `renumbered`, rows or those bodies have changed since the list was
 * made, so the new one starts with no impulses. */
bool pairs_replace(pair_store *store, pair_runs found, bool renumbered, shapes *shapes,
                   const bodies *bodies, const joints *joints, const stage_context *context);

/* `found` is the pairs of the shapes that moved, and no row has changed. Pairs that have parted
 * stay, since they cost less to test than to weed out. Sets `changed` if any pair was new. */
bool pairs_extend(pair_store *store, pair_runs found, shapes *shapes, const bodies *bodies,
                  const joints *joints, const stage_context *context, bool *changed);

void pairs_free(pair_store *store, heap *heap);
