#include "data/body_pairs.h"

#include <string.h>

enum { LEAST_BUCKET_BITS = 4 };

body_pairs body_pairs_make(void)
{
    return (body_pairs){.graph = graph_make(sizeof(body_pair))};
}

void body_pairs_free(body_pairs *set, heap *heap)
{
    graph_free(&set->graph, heap);
    buffer_free(&set->buckets, heap);
}

void body_pairs_clear(body_pairs *set)
{
    graph_clear(&set->graph);
    set->bucket_bits = 0;
}

/* Fibonacci hashing, of the two slots in rising order. */
static uint32_t *bucket_of(const body_pairs *set, uint32_t a, uint32_t b)
{
    uint64_t key = a < b ? (uint64_t)a << 32 | b : (uint64_t)b << 32 | a;
    return (uint32_t *)set->buckets.data + (key * 0x9E3779B97F4A7C15U >> (64 - set->bucket_bits));
}

static uint32_t *bucket_of_edge(const body_pairs *set, uint32_t edge)
{
    const uint32_t *slot = graph_edge_at(&set->graph, edge)->node;
    return bucket_of(set, slot[0], slot[1]);
}

static void put_in_bucket(body_pairs *set, uint32_t edge)
{
    uint32_t *first = bucket_of_edge(set, edge);
    body_pair_at(set, edge)->next_in_bucket = *first;
    *first = edge;
}

bool body_pairs_reserve(body_pairs *set, heap *heap, uint32_t extra, uint32_t slots)
{
    if (!graph_reserve(&set->graph, heap, extra, slots))
        return false;
    uint32_t bits = set->bucket_bits ? set->bucket_bits : LEAST_BUCKET_BITS;
    while (1U << bits < set->graph.count + extra)
        bits++;
    if (!extra || bits == set->bucket_bits)
        return true;
    size_t bytes = sizeof(uint32_t) << bits;
    if (!buffer_reserve(&set->buckets, heap, bytes, set->buckets.bytes))
        return false;
    set->bucket_bits = bits;
    memset(set->buckets.data, 0xFF, bytes);
    FOR_GRAPH_EDGES (edge, &set->graph)
        put_in_bucket(set, edge);
    return true;
}

void body_pairs_add(body_pairs *set, uint32_t a, uint32_t b)
{
    graph_add(&set->graph, a, b, &(body_pair){0});
    put_in_bucket(set, set->graph.newest);
}

void body_pairs_remove(body_pairs *set, uint32_t edge)
{
    uint32_t *link = bucket_of_edge(set, edge);
    while (*link != edge)
        link = &body_pair_at(set, *link)->next_in_bucket;
    *link = body_pair_at(set, edge)->next_in_bucket;
    graph_remove(&set->graph, edge);
}

uint32_t body_pairs_search(const body_pairs *set, uint32_t a, uint32_t b)
{
    uint32_t edge = *bucket_of(set, a, b);
    for (; edge != NO_SLOT; edge = body_pair_at(set, edge)->next_in_bucket) {
        const uint32_t *slot = graph_edge_at(&set->graph, edge)->node;
        if ((slot[0] == a && slot[1] == b) || (slot[0] == b && slot[1] == a))
            break;
    }
    return edge;
}
