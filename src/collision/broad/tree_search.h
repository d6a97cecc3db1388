/* The pairs that active boxes make with boxes in quadtrees. Rows may come in any order, and
 * neighbours that are also near in space share the top of the way down. */
#pragma once

#include "collision/broad/pair_pool.h"

/* A hit is an id and a tag. */
void search_idle_trees(pair_pool *pool, bool (*drain)(hit_list *hits));

/* One task's share of such a search, for any finite boxes. A hit is an id and a box's tag. */
void search_idle_around(const aabb *box, const uint32_t *tags, uint32_t count, pair_feed *out);

/* Turns the ids of those hits into rows. */
void rows_for_idle_ids(hit_list *hits);

/* The drain that takes those hits to the pool. */
bool drain_idle_ids(hit_list *hits);

/* Finds every pair of active boxes that includes one of these, from a tree over them. False if
 * there is no memory. */
bool search_with_tree(pair_pool *pool, const uint32_t *tags, uint32_t count);
