/* A worker's scratch, and the making of one group's batches in it. */
#pragma once

#include "dynamics/colouring.h"
#include "dynamics/solver.h"
#include "world/schedule/schedule.h"

typedef struct worker_context {
    alignas(CACHE_LINE) stopwatch watch;
    uint32_t contacts, boundary, flags;
    uint32_t *boundary_list, *spare_list, *lane_contact;
    uint64_t *edge_scratch;
    manifold *manifolds;
    colouring colouring;
    /* A closed tile lives here from start to finish, and so never leaves the cache. */
    solver solver;
    batch_pool pool;
    uint32_t *colours_used;
} worker_context;

/* The most that any one group needs. */
typedef struct worker_size {
    uint32_t pairs, boundary_pairs;
    uint32_t closed_pairs, closed_bodies;
} worker_size;

/* Check `arena->failed`. */
void worker_take(worker_context *self, worker_size size, const schedule_input *input,
                 const solver *shared, arena *arena);

/* Finds and colours the contacts of a group, and returns how many batches they need. */
uint32_t worker_collide(worker_context *self, const schedule_input *input, const solver *solver,
                        uint32_t *colours_used, uint32_t level, uint32_t group);

/* Fills that many batches of the pool from `first` on, and warm-starts the bodies. */
batch_run worker_pack(worker_context *self, const schedule_input *input, const solver *solver,
                      uint32_t sink, batch_pool pool, uint32_t first);
