/* A worker's scratch memory, and the making of one group's batches in it. */
#pragma once

#include "base/clock.h"
#include "collision/narrow/narrow.h"
#include "dynamics/colouring.h"
#include "dynamics/solver.h"
#include "world/schedule/input.h"

/* A group's contacts, between its narrow phase and its packing. */
typedef struct coloured_contacts {
    manifold *manifolds;
    uint32_t *order; /* with the colours in turn */
    colouring colouring;
} coloured_contacts;

typedef struct worker_context {
    alignas(CACHE_LINE) stopwatch watch;
    uint32_t contacts, boundary_contacts, flags;
    uint32_t *list; /* for the narrow phase, and then for colouring */
    coloured_contacts tile;
    /* A closed tile lives here from start to finish, and so never leaves the cache. */
    solver solver;
    batch_pool pool;
    uint32_t *colours_used;
} worker_context;

/* The most that any one group needs. */
typedef struct worker_size {
    uint32_t pairs, tile_pairs;
    uint32_t closed_pairs, closed_bodies;
} worker_size;

/* Check `arena->failed`. */
void worker_take(worker_context *self, worker_size size, const schedule_input *input,
                 const solver *shared, arena *arena);

/* Check `arena->failed`. */
coloured_contacts coloured_contacts_take(arena *arena, uint32_t pairs);

/* Finds and colours the contacts of a group. `colours_used` has a word for each of the solver's
 * rows. */
void worker_collide(worker_context *self, const schedule_input *input, const solver *solver,
                    uint32_t *colours_used, uint32_t level, uint32_t group, coloured_contacts *out);

/* Fills their batches in the pool from `first` on, and warm-starts the bodies. */
batch_run pack_coloured(const coloured_contacts *contacts, const schedule_input *input,
                        const solver *solver, uint32_t sink, batch_pool pool, uint32_t first);
