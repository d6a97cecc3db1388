/* The narrow phase: the one routine that makes manifolds, and holds them to the outer edges of
 * surfaces. The solver, the wake test and the reader of old snapshots all call it. */
#pragma once

#include "base/arena.h"
#include "collision/narrow/input.h"

/* Room to test some number of pairs. */
typedef struct narrow_scratch {
    uint32_t *list;      /* the pairs to test, unless the caller has them elsewhere */
    manifold *manifolds; /* the result; one more than the pairs */
} narrow_scratch;

/* Check `arena->failed`. */
narrow_scratch narrow_scratch_take(arena *arena, uint32_t pairs);

/* Tests the listed pairs, which are grouped as `buckets` says, and returns how many touch.
 * Manifolds come by pairing and then in list order, so pairs that do not touch change nothing. */
uint32_t narrow_find_grouped(const narrow_input *input, const uint32_t *list,
                             const pair_buckets *buckets, narrow_scratch scratch);

/* The same for the first `count` pairs of the scratch's list, which it groups first. */
uint32_t narrow_find(const narrow_input *input, uint32_t count, narrow_scratch scratch);

/* Tests two shape rows that need not be in any list, with no regard to their neighbours. */
bool narrow_find_one(const narrow_input *input, uint32_t a, uint32_t b, bool touched_before,
                     manifold *out);
