#include "collision/broad/broad.h"

#include "base/error.h"
#include "collision/broad/strategy.h"

static const struct {
    const char *name;
    broad_strategy *find;
    bool reads_idle_index;
} strategies[] = {
    [SCREE_STRATEGY_HYBRID] = {"hybrid", hybrid_find, true},
    [SCREE_STRATEGY_SWEEP] = {"sweep", sweep_find, false},
    [SCREE_STRATEGY_QUADTREE] = {"quadtree", quadtree_find, true},
    [SCREE_STRATEGY_GRID] = {"grid", grid_find, false},
    [SCREE_STRATEGY_BRUTE] = {"brute", brute_find, false},
};

const char *broad_strategy_name(scree_strategy strategy)
{
    return (uint32_t)strategy < sizeof strategies / sizeof *strategies ? strategies[strategy].name
                                                                       : NULL;
}

bool broad_reads_idle_index(scree_strategy strategy)
{
    return strategies[strategy].reads_idle_index;
}

/* A guess, until a search has shown that there are more. */
enum { PAIRS_PER_BOX = 4 };

/* Leaves only the result in the arena. It is complete if the pool had room for all it found. */
static bool search(broad_phase *broad, const broad_input *input, const stage_context *context,
                   pair_pool *pool, broad_pairs *pairs)
{
    arena *arena = context->arena;
    uint32_t room = PAIRS_PER_BOX * input->active;
    if (room < broad->pair_room)
        room = broad->pair_room;
    uint32_t *first = ARENA_ARRAY(arena, uint32_t, input->active + 1);
    uint32_t *partner = ARENA_ARRAY(arena, uint32_t, room);
    size_t after_result = arena->used;
    if (!pair_pool_open(pool, input, context, room))
        return false;
    size_t after_pool = arena->used;
    if (!strategies[broad->strategy].find(broad, pool))
        return false;
    arena_rewind(arena, after_pool);
    if (pool->found <= room && !pair_pool_sort(pool, first, partner))
        return false;
    arena_rewind(arena, after_result);
    *pairs = (broad_pairs){first, partner, (uint32_t)pool->found, pool->refused};
    return true;
}

scree_status broad_find(broad_phase *broad, const broad_input *input, const stage_context *context,
                        broad_pairs *pairs, scree_error *error)
{
    size_t mark = context->arena->used;
    broad->grid_cell = (scree_vec2){0, 0};
    /* Workers cannot allocate, so a search that overflows only counts, and is run once more. */
    for (;;) {
        pair_pool pool;
        bool had_memory = search(broad, input, context, &pool, pairs);
        if (had_memory && pool.found <= pool.room && pool.found <= pool.limit)
            return SCREE_OK;
        arena_rewind(context->arena, mark);
        if (!had_memory)
            return fail_no_memory(error);
        if (pool.found > pool.limit)
            return FAIL(error, SCREE_LIMIT,
                        "more than %u pairs of boxes overlap, which is the limit (max_pairs)",
                        pool.limit);
        broad->pair_room = (uint32_t)(pool.found + pool.found / 4);
    }
}
