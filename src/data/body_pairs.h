/* A set of unordered pairs of bodies, by their slots. Finding, adding or removing a pair takes
 * constant time, however many others its bodies are in.
 *
 * The pairs are the edges of a graph, and every visit follows its order. The hash table only finds
 * an edge, so its size never shows. */
#pragma once

#include "base/graph.h"

typedef struct body_pair {
    uint32_t next_in_bucket; /* an edge, or NO_SLOT */
    bool is_marked;          /* scratch for whoever visits the set; false when it is added */
} body_pair;

typedef struct body_pairs {
    graph graph;    /* body_pair */
    buffer buckets; /* the first edge of each */
    uint32_t bucket_bits;
} body_pairs;

enum { MAX_BODY_PAIRS = 1 << 26 };

body_pairs body_pairs_make(void);
void body_pairs_free(body_pairs *set, heap *heap);

/* Removes every pair, and keeps the memory. */
void body_pairs_clear(body_pairs *set);

/* Makes room for `extra` more pairs, of slots below `slots`. */
bool body_pairs_reserve(body_pairs *set, heap *heap, uint32_t extra, uint32_t slots);

/* The pair must be new, and its slots must differ. */
void body_pairs_add(body_pairs *set, uint32_t a, uint32_t b);
void body_pairs_remove(body_pairs *set, uint32_t edge);

/* The edge of two bodies that are each in some pair, or NO_SLOT. */
uint32_t body_pairs_search(const body_pairs *set, uint32_t a, uint32_t b);

/* The edge of any two bodies, or NO_SLOT. */
static inline uint32_t body_pairs_find(const body_pairs *set, uint32_t a, uint32_t b)
{
    return graph_first_end(&set->graph, a) == NO_SLOT || graph_first_end(&set->graph, b) == NO_SLOT
               ? NO_SLOT
               : body_pairs_search(set, a, b);
}

static inline body_pair *body_pair_at(const body_pairs *set, uint32_t edge)
{
    return (body_pair *)set->graph.records.data + edge;
}

/* The slot at the far end of a graph's end. */
static inline uint32_t body_pairs_other(const body_pairs *set, uint32_t end)
{
    return graph_edge_at(&set->graph, end / 2)->node[1 - end % 2];
}
