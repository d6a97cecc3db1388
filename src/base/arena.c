#include "base/arena.h"

/* Heads a block, in a cache line of its own. */
struct arena_spill {
    struct arena_spill *older;
    size_t bytes;
    size_t mark;
};

static void *spill(arena *arena, size_t bytes)
{
    struct arena_spill *block = heap_allocate(arena->heap, CACHE_LINE + bytes);
    if (!block)
        return NULL;
    *block = (struct arena_spill){arena->spills, CACHE_LINE + bytes, arena->used};
    arena->spills = block;
    return (char *)block + CACHE_LINE;
}

void *arena_take(arena *arena, size_t count, size_t size)
{
    size_t bytes = whole_lines(count * size) + CACHE_LINE;
    if (bytes <= arena->loan.bytes) {
        arena->loan.bytes -= bytes;
        return (char *)arena->loan.data + arena->loan.bytes;
    }
    /* The main block can be replaced only while nothing points into it. */
    bool ready =
        !arena->heap || arena->used > 0 ||
        buffer_reserve(&arena->main, arena->heap, bytes > arena->peak ? bytes : arena->peak, 0);
    void *block = NULL;
    if (ready && arena->used + bytes <= arena->main.bytes)
        block = (char *)arena->main.data + arena->used;
    else if (ready && arena->heap)
        block = spill(arena, bytes);
    if (!block) {
        arena->failed = true;
        return NULL;
    }
    arena->used += bytes;
    if (arena->used > arena->peak)
        arena->peak = arena->used;
    return block;
}

arena arena_lend(arena *lender, size_t bytes)
{
    return (arena){.main = {arena_take(lender, bytes, 1), bytes}};
}

void arena_rewind(arena *arena, size_t mark)
{
    while (arena->spills && arena->spills->mark >= mark) {
        struct arena_spill *block = arena->spills;
        arena->spills = block->older;
        heap_release(arena->heap, block, block->bytes);
    }
    arena->used = mark;
    arena->loan = (buffer){0};
    arena->failed = false;
}

void arena_free(arena *arena)
{
    arena_rewind(arena, 0);
    buffer_free(&arena->main, arena->heap);
}
