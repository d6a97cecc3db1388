/* A graph whose edges carry records. Adding or removing an edge takes constant time, and visiting a
 * node's edges costs their number.
 *
 * Every order here follows from the order in which the edges were added, and never from where they
 * are stored. So adding a graph's edges to an empty one, oldest first, gives the same graph. */
#pragma once

#include "base/memory.h"
#include "base/slots.h"

/* An end is twice its edge, plus its side. Lists 0 and 1 are those of the two nodes, and link ends.
 * The third links every edge. */
enum { ALL_EDGES = 2 };

typedef struct graph_edge {
    uint32_t node[2];
    uint32_t next[3], previous[3];
} graph_edge;

typedef struct graph {
    buffer edges, records;
    buffer heads; /* for each node, its newest end */
    uint32_t record_size, nodes;
    uint32_t count, used, free_edge;
    uint32_t oldest, newest;
} graph;

graph graph_make(uint32_t record_size);
void graph_free(graph *graph, heap *heap);

/* Removes every edge, and keeps the memory. */
void graph_clear(graph *graph);

/* Makes room for `extra` more edges, between nodes below `nodes`. */
bool graph_reserve(graph *graph, heap *heap, uint32_t extra, uint32_t nodes);

/* Copies the record. The nodes must differ. */
void graph_add(graph *graph, uint32_t a, uint32_t b, const void *record);
void graph_remove(graph *graph, uint32_t edge);

/* Gives an edge other nodes, and keeps its age. */
void graph_reconnect(graph *graph, uint32_t edge, uint32_t a, uint32_t b);

static inline graph_edge *graph_edge_at(const graph *graph, uint32_t edge)
{
    return (graph_edge *)graph->edges.data + edge;
}

static inline void *graph_record(const graph *graph, uint32_t edge)
{
    return (char *)graph->records.data + (size_t)edge * graph->record_size;
}

/* NO_SLOT if the node has no edge. */
static inline uint32_t graph_first_end(const graph *graph, uint32_t node)
{
    return node < graph->nodes ? ((const uint32_t *)graph->heads.data)[node] : NO_SLOT;
}

static inline uint32_t graph_next_end(const graph *graph, uint32_t end)
{
    return graph_edge_at(graph, end / 2)->next[end % 2];
}

/* Newest first. */
#define FOR_NODE_ENDS(end, graph, node)                                 \
    for (uint32_t end = graph_first_end(graph, node); (end) != NO_SLOT; \
         (end) = graph_next_end(graph, end))

/* Oldest first. */
#define FOR_GRAPH_EDGES(edge, graph)                         \
    for (uint32_t edge = (graph)->oldest; (edge) != NO_SLOT; \
         (edge) = graph_edge_at(graph, edge)->next[ALL_EDGES])
