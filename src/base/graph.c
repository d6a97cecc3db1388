#include "base/graph.h"

#include <string.h>

graph graph_make(uint32_t record_size)
{
    return (graph){
        .record_size = record_size, .free_edge = NO_SLOT, .oldest = NO_SLOT, .newest = NO_SLOT};
}

void graph_free(graph *graph, heap *heap)
{
    buffer_free(&graph->edges, heap);
    buffer_free(&graph->records, heap);
    buffer_free(&graph->heads, heap);
}

void graph_clear(graph *graph)
{
    graph->count = graph->used = graph->nodes = 0;
    graph->free_edge = graph->oldest = graph->newest = NO_SLOT;
}

bool graph_reserve(graph *graph, heap *heap, uint32_t extra, uint32_t nodes)
{
    if (!extra)
        return true;
    size_t edges = (size_t)graph->count + extra;
    size_t used = graph->used;
    size_t known = graph->nodes * sizeof(uint32_t);
    if (edges > UINT32_MAX / 2 ||
        !buffer_reserve(&graph->edges, heap, edges * sizeof(graph_edge),
                        used * sizeof(graph_edge)) ||
        !buffer_reserve(&graph->records, heap, edges * graph->record_size,
                        used * graph->record_size) ||
        !buffer_reserve(&graph->heads, heap, nodes * sizeof(uint32_t), known))
        return false;
    if (nodes > graph->nodes) {
        memset((char *)graph->heads.data + known, 0xFF, nodes * sizeof(uint32_t) - known);
        graph->nodes = nodes;
    }
    return true;
}

static void connect(graph *graph, uint32_t edge, uint32_t a, uint32_t b)
{
    graph_edge *added = graph_edge_at(graph, edge);
    for (uint32_t side = 0; side < 2; side++) {
        added->node[side] = side ? b : a;
        uint32_t *head = (uint32_t *)graph->heads.data + added->node[side];
        added->previous[side] = NO_SLOT;
        added->next[side] = *head;
        if (*head != NO_SLOT)
            graph_edge_at(graph, *head / 2)->previous[*head % 2] = 2 * edge + side;
        *head = 2 * edge + side;
    }
}

static void disconnect(graph *graph, uint32_t edge)
{
    const graph_edge *removed = graph_edge_at(graph, edge);
    for (uint32_t side = 0; side < 2; side++) {
        uint32_t next = removed->next[side];
        uint32_t previous = removed->previous[side];
        if (previous == NO_SLOT)
            ((uint32_t *)graph->heads.data)[removed->node[side]] = next;
        else
            graph_edge_at(graph, previous / 2)->next[previous % 2] = next;
        if (next != NO_SLOT)
            graph_edge_at(graph, next / 2)->previous[next % 2] = previous;
    }
}

/* The link to an edge's successor, or to the oldest if the edge is NO_SLOT. */
static uint32_t *link_after(graph *graph, uint32_t edge)
{
    return edge == NO_SLOT ? &graph->oldest : &graph_edge_at(graph, edge)->next[ALL_EDGES];
}

void graph_add(graph *graph, uint32_t a, uint32_t b, const void *record)
{
    uint32_t edge = graph->free_edge;
    if (edge == NO_SLOT)
        edge = graph->used++;
    else
        graph->free_edge = *link_after(graph, edge);
    connect(graph, edge, a, b);
    memcpy(graph_record(graph, edge), record, graph->record_size);
    graph_edge_at(graph, edge)->previous[ALL_EDGES] = graph->newest;
    *link_after(graph, edge) = NO_SLOT;
    *link_after(graph, graph->newest) = edge;
    graph->newest = edge;
    graph->count++;
}

void graph_remove(graph *graph, uint32_t edge)
{
    disconnect(graph, edge);
    uint32_t next = *link_after(graph, edge);
    uint32_t previous = graph_edge_at(graph, edge)->previous[ALL_EDGES];
    *link_after(graph, previous) = next;
    *(next == NO_SLOT ? &graph->newest : &graph_edge_at(graph, next)->previous[ALL_EDGES]) =
        previous;
    *link_after(graph, edge) = graph->free_edge;
    graph->free_edge = edge;
    graph->count--;
}

void graph_reconnect(graph *graph, uint32_t edge, uint32_t a, uint32_t b)
{
    disconnect(graph, edge);
    connect(graph, edge, a, b);
}
