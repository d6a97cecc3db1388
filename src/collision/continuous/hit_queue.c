#include "collision/continuous/hit_queue.h"

#include <string.h>

#define NO_HIT UINT64_MAX

enum { SLOT_BITS = 28 };

size_t hit_queue_bytes(uint32_t rows)
{
    return rows * 2 * (sizeof(uint64_t) + sizeof(uint32_t)) + 10 * CACHE_LINE;
}

static uint64_t next_of(const hit_queue *queue, uint32_t row)
{
    return atomic_load_explicit(&queue->next[row], memory_order_relaxed);
}

hit_queue hit_queue_take(arena *arena, uint32_t rows)
{
    hit_queue queue = {.next = ARENA_ARRAY(arena, _Atomic uint64_t, rows)};
    queue.serial = ARENA_ARRAY(arena, uint32_t, rows);
    queue.place = ARENA_ARRAY(arena, uint32_t, rows);
    queue.heap = ARENA_ARRAY(arena, uint64_t, rows);
    queue.offered = ARENA_ARRAY(arena, _Atomic uint32_t, 1);
    atomic_init(queue.offered, 0);
    memset((void *)queue.next, 0xFF, rows * sizeof(uint64_t));
    return queue;
}

void hit_queue_offer(const hit_queue *queue, uint32_t row, uint32_t other_slot, pair_hit hit)
{
    uint32_t bits = 0;
    memcpy(&bits, &hit.time, sizeof bits);
    uint64_t offer = (uint64_t)bits << 32 | hit.feature << SLOT_BITS | other_slot;
    uint64_t least = next_of(queue, row);
    while (offer < least && !atomic_compare_exchange_weak(&queue->next[row], &least, offer)) {
    }
    if (least == NO_HIT && queue->offered)
        queue->heap[atomic_fetch_add(queue->offered, 1)] = row;
}

static void put(hit_queue *queue, uint32_t place, uint64_t key)
{
    queue->heap[place] = key;
    queue->place[(uint32_t)key] = place;
}

/* Fills an empty place with a key, which then rises as far as it should. */
static void rise(hit_queue *queue, uint32_t place, uint64_t key)
{
    for (; place > 0 && key < queue->heap[(place - 1) / 2]; place = (place - 1) / 2)
        put(queue, place, queue->heap[(place - 1) / 2]);
    put(queue, place, key);
}

void hit_queue_insert(hit_queue *queue, uint32_t row, uint32_t serial)
{
    if (next_of(queue, row) == NO_HIT)
        return;
    queue->serial[row] = serial;
    rise(queue, queue->count++, next_of(queue, row) >> 32 << 32 | row);
}

/* The threads list the rows in any order, but no two keys are equal, so they leave in one. */
void hit_queue_start(hit_queue *queue)
{
    for (uint32_t offered = atomic_load(queue->offered); queue->count < offered;)
        hit_queue_insert(queue, (uint32_t)queue->heap[queue->count], 0);
    queue->offered = NULL;
}

/* The hole sinks to the bottom, where the last row fills it. */
void hit_queue_remove(hit_queue *queue, uint32_t row)
{
    if (next_of(queue, row) == NO_HIT)
        return;
    uint32_t place = queue->place[row];
    uint64_t last = queue->heap[--queue->count];
    for (uint32_t child = 2 * place + 1; child < queue->count; child = 2 * place + 1) {
        child += (child + 1 < queue->count) & (queue->heap[child + 1] < queue->heap[child]);
        put(queue, place, queue->heap[child]);
        place = child;
    }
    if ((uint32_t)last != row)
        rise(queue, place, last);
    atomic_store_explicit(&queue->next[row], NO_HIT, memory_order_relaxed);
}

queued_hit hit_queue_peek(const hit_queue *queue, bool second)
{
    const uint64_t *heap = queue->heap;
    uint32_t row = (uint32_t)heap[second ? 1 + (queue->count > 2 && heap[2] < heap[1]) : 0];
    uint64_t next = next_of(queue, row);
    queued_hit first = {row,
                        (uint32_t)next % (1U << SLOT_BITS),
                        queue->serial[row],
                        {.feature = (uint32_t)next >> SLOT_BITS}};
    memcpy(&first.hit.time, &(uint32_t){(uint32_t)(next >> 32)}, sizeof(float));
    return first;
}
