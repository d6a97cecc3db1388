#include "base/memory.h"

#include "base/system.h"

#include <string.h>

heap heap_make(scree_allocator allocator)
{
    if (!allocator.allocate)
        allocator = (scree_allocator){system_allocate, system_release, NULL};
    return (heap){.allocator = allocator};
}

void *heap_allocate(heap *heap, size_t bytes)
{
    void *block = heap->allocator.allocate(heap->allocator.context, bytes);
    if (block)
        heap->held += bytes;
    if (heap->held > heap->peak)
        heap->peak = heap->held;
    return block;
}

void heap_release(heap *heap, void *block, size_t bytes)
{
    if (!block)
        return;
    heap->held -= bytes;
    heap->allocator.release(heap->allocator.context, block, bytes);
}

/* Small buffers grow in long strides, to grow seldom, and large ones in short, to waste little. */
static size_t slack_for(size_t bytes)
{
    enum { STRIDE = 1 << 18 };
    return bytes / 4 < STRIDE ? bytes / 4 : bytes / 32 > STRIDE ? bytes / 32 : STRIDE;
}

bool buffer_reserve(buffer *buffer, heap *heap, size_t bytes, size_t keep)
{
    if (buffer->data && bytes <= buffer->bytes)
        return true;
    size_t room = whole_lines(bytes + (buffer->data ? slack_for(bytes) : 0) + 1);
    if (!keep)
        buffer_free(buffer, heap);
    void *data = heap_allocate(heap, room);
    if (!data)
        return false;
    if (buffer->data)
        memcpy(data, buffer->data, keep);
    buffer_free(buffer, heap);
    *buffer = (struct buffer){data, room};
    return true;
}

void buffer_free(buffer *buffer, heap *heap)
{
    heap_release(heap, buffer->data, buffer->bytes);
    *buffer = (struct buffer){0};
}

void buffer_shrink(buffer *buffer, heap *heap, size_t keep)
{
    struct buffer smaller = {0};
    if (keep && (2 * keep > buffer->bytes || !buffer_reserve(&smaller, heap, keep, 0)))
        return;
    if (keep)
        memcpy(smaller.data, buffer->data, keep);
    buffer_free(buffer, heap);
    *buffer = smaller;
}
