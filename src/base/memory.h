/* A counting front for the host's allocator. Only the calling thread may use it, never a worker. */
#pragma once

#include <scree/world.h>

#include <stdbool.h>
#include <string.h>

enum { CACHE_LINE = 64 };

typedef struct heap {
    scree_allocator allocator;
    size_t held, peak;
} heap;

/* An allocator without functions means the C library's. */
heap heap_make(scree_allocator allocator);

/* Aligned to a cache line and uninitialised; null if the allocator refuses. */
void *heap_allocate(heap *heap, size_t bytes);
void heap_release(heap *heap, void *block, size_t bytes);

/* A block that only grows. A zeroed one is empty. */
typedef struct buffer {
    void *data;
    size_t bytes;
} buffer;

/* Makes room for `bytes`, with slack so that growth is amortised, and keeps the first `keep` of
 * the old ones. On failure the buffer is as it was, except that with `keep` 0 it may be empty. */
bool buffer_reserve(buffer *buffer, heap *heap, size_t bytes, size_t keep);
void buffer_free(buffer *buffer, heap *heap);

/* Gives back all but the first `keep` bytes, unless the allocator refuses the smaller block. */
void buffer_shrink(buffer *buffer, heap *heap, size_t keep);

/* Bit for bit. The records must have no padding. */
static inline bool same_bytes(const void *a, const void *b, size_t size)
{
    return memcmp(a, b, size) == 0;
}

static inline size_t whole_lines(size_t bytes)
{
    return (bytes + CACHE_LINE - 1) & ~(size_t)(CACHE_LINE - 1);
}
