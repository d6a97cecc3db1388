/* A lock and a heap for what const calls build on demand. Those calls may overlap, and the host's
 * allocator must never be called from two threads at once. */
#pragma once

#include "base/memory.h"
#include "base/system.h"

#include <stdatomic.h>

typedef struct locked_heap {
    _Atomic bool locked;
    _Atomic size_t held; /* may be read without the lock */
    heap heap;
} locked_heap;

static inline heap *heap_lock(locked_heap *shared)
{
    while (atomic_exchange(&shared->locked, true))
        system_yield();
    return &shared->heap;
}

static inline void heap_unlock(locked_heap *shared)
{
    shared->held = shared->heap.held;
    shared->locked = false;
}
