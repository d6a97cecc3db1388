/* The next hit of each awake shape, earliest first. */
#pragma once

#include "base/arena.h"
#include "collision/continuous/pair_sweep.h"

#include <stdatomic.h>

typedef struct hit_queue {
    /* By shape row: the bits of the time, then the feature, then the other's slot. So the least
     * wins in any order. */
    _Atomic uint64_t *next;
    uint32_t *serial; /* by shape row: how many hits the step had had when that was found */
    uint32_t *place;  /* by shape row: where it is in `heap` */
    uint64_t *heap; /* a binary heap of the rows that have a hit, each under the bits of its time */
    uint32_t count;
    _Atomic uint32_t *offered; /* how many rows wait in `heap` for hit_queue_start */
} hit_queue;

typedef struct queued_hit {
    uint32_t row, other_slot, serial;
    pair_hit hit;
} queued_hit;

size_t hit_queue_bytes(uint32_t rows);
hit_queue hit_queue_take(arena *arena, uint32_t rows);

/* Keeps it if it is the row's earliest. Threads may call it together. */
void hit_queue_offer(const hit_queue *queue, uint32_t row, uint32_t other_slot, pair_hit hit);

/* Orders what has been offered since the queue was taken. */
void hit_queue_start(hit_queue *queue);

/* From then on, a row is removed before new offers for it, and inserted after them. */
void hit_queue_remove(hit_queue *queue, uint32_t row);
void hit_queue_insert(hit_queue *queue, uint32_t row, uint32_t serial);

/* The first hit, or with `second` the one after it. The queue must hold that many. */
queued_hit hit_queue_peek(const hit_queue *queue, bool second);
