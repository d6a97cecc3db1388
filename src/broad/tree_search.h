/* The pairs that active boxes make with boxes in quadtrees. The order of the rows matters little.
 */
#pragma once

#include "broad/pair_pool.h"

/* Takes seekers with the leaves that they overlap, and passes on the items that they overlap. */
typedef struct leaf_feed {
    hit_list list;
    const quadtree *tree;
    const box_columns *seekers;
    pair_feed *out;
} leaf_feed;

void leaf_feed_open(leaf_feed *feed, const quadtree *tree, const box_columns *seekers,
                    pair_feed *out);
bool leaf_feed_drain(hit_list *list);

void search_idle(pair_pool *pool);

/* Finds every pair of active boxes that includes one of these. False if there
 * is no memory. */
bool search_oversized(pair_pool *pool, const uint32_t *tags, uint32_t count);
