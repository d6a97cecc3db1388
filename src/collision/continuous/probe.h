/* Testing swept discs against what a search has found near them, and offering their hits. */
#pragma once

#include "collision/continuous/disc_tree.h"
#include "collision/continuous/hit_queue.h"

typedef struct hit_search {
    const continuous_input *input;
    disc_tree tree;
    hit_queue queue;
    uint32_t parted; /* see search_again */
    bool has_pairs;  /* filters and groups let some awake shapes collide with each other */
} hit_search;

#define FOR_BITS(i, mask) \
    for (uint32_t(i) = 0, bits = (mask); bits && ((i) = lowest_bit(bits), true); bits &= bits - 1)

/* Some discs of one block, or just one from time `from` on. */
typedef struct probe {
    const hit_search *search;
    const disc_block *block;
    uint32_t mask;
    float from;
    const sweep_bounds *bounds;
} probe;

static inline uint32_t lowest_bit(uint32_t bits)
{
    return (uint32_t)__builtin_ctz(bits);
}

/* Some discs of a block against one idle piece, or against one awake piece. */
void probe_idle_piece(const hit_search *search, const disc_block *block, uint32_t mask,
                      uint32_t row);
void probe_discs(const hit_search *search, uint32_t row, const disc_block *block, uint32_t mask,
                 float from);

/* The first of those, as a visitor of the idle index. The context is a probe. */
void probe_idle_slot(void *context, uint32_t slot);

/* These take a probe of one disc, which is that of `row`. */
void probe_idle_near(probe *p, uint32_t row, aabb paths);
void probe_block(const probe *p, const disc_block *block, uint32_t others);

/* In a shard the discs are in the order of their rows, and one meets only those of its own copy.
 * With `once`, it leaves out the later ones that are fast, which will meet it in their turn. */
void probe_own_copy(const probe *p, uint32_t row, bool once);
