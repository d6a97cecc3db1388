/* Many queries of an idle index at once. One query waits for each node in turn, but these go down
 * the trees together. */
#pragma once

#include "collision/broad/idle_index.h"

/* Takes `count` overlaps: each is of an id with the query of that number. */
typedef void idle_batch_visitor(void *context, const uint32_t *id, const uint32_t *query,
                                uint32_t count);

/* Finds what idle_index_query would for each of up to MOST_PROBES finite boxes, in no promised
 * order. */
void idle_index_query_batch(const idle_index *index, const struct kernels *kernels, const aabb *box,
                            uint32_t count, idle_batch_visitor *visit, void *context);

/* The same for one tree. A hit is an item's tag and a probe's, and the caller drains the last. */
void quadtree_query_batch(const quadtree *tree, const struct kernels *kernels,
                          const box_columns *probes, hit_list *out);
