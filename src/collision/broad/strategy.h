/* The ways of finding pairs. Each feeds every pair of the pool's input to the pool exactly once,
 * takes its scratch from the arena, and returns false if there is none. */
#pragma once

#include "collision/broad/pair_pool.h"

typedef bool broad_strategy(broad_phase *broad, pair_pool *pool);

broad_strategy hybrid_find, brute_find;

broad_strategy sweep_find, grid_find;

/* Up to this many, testing every pair costs less than laying out strips. */
enum { FEW_BOXES = 128 };

broad_strategy quadtree_find;

/* Brute force, blind to all but the first `rows` rows, which include the active ones. */
bool brute_find_among(pair_pool *pool, uint32_t rows);

static inline uint32_t tag_of_row(const broad_input *input, uint32_t row)
{
    return row < input->active && input->moved[row] ? row : row | TAG_STILL;
}

enum { COLUMN_ARRAYS = 5 };

/* Lays columns out in COLUMN_ARRAYS * (capacity + COLUMN_PADDING) words. */
static inline box_columns columns_in(void *words, uint32_t capacity)
{
    size_t stride = (size_t)capacity + COLUMN_PADDING;
    float *floats = words;
    return (box_columns){floats,
                         floats + stride,
                         floats + 2 * stride,
                         floats + 3 * stride,
                         (uint32_t *)words + 4 * stride,
                         capacity};
}
