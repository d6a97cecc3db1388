/* A worker's scratch, and the making of one group's batches in it. */
#pragma once

#include "schedule/schedule.h"
#include "solve/colour.h"
#include "solve/substep.h"

typedef struct desk {
    alignas(CACHE_LINE) stopwatch watch;
    uint32_t contacts, seams, news;
    uint32_t *seam_list, *spare_list, *lane_contact;
    uint64_t *mend_list;
    manifold *manifolds;
    colouring colouring;
    /* A closed tile lives here from start to finish, and so never leaves the cache. */
    solver solver;
    batch_pool pool;
    uint32_t *colours_used;
} desk;

/* The most that any one group needs. */
typedef struct desk_size {
    uint32_t pairs, seam_pairs;
    uint32_t closed_pairs, closed_bodies;
} desk_size;

/* Check `arena->failed`. */
void desk_take(desk *desk, desk_size size, const schedule_input *input, const solver *shared,
               arena *arena);

/* Finds and colours the contacts of a group, and returns how many batches they need. */
uint32_t desk_collide(desk *desk, const schedule_input *input, const solver *solver,
                      uint32_t *colours_used, uint32_t level, uint32_t group);

/* Fills that many batches of the pool from `first` on, and warm-starts the bodies. */
batch_run desk_pack(desk *desk, const schedule_input *input, const solver *solver, uint32_t sink,
                    batch_pool pool, uint32_t first);
