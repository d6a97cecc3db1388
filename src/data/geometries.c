#include "data/geometries.h"

static const column PIECE_COLUMNS[] = {COLUMN(piece_pool, piece)};
static const column HULL_COLUMNS[] = {COLUMN(hull_pool, hull), COLUMN(hull_pool, first_edge)};
static const column EDGE_COLUMNS[] = {COLUMN(edge_pool, edge)};

geometries geometries_make(void)
{
    return (geometries){.pieces.table = pool_make(PIECE_COLUMNS, 1),
                        .hulls.table = pool_make(HULL_COLUMNS, 2),
                        .edges.table = pool_make(EDGE_COLUMNS, 1)};
}

void geometries_free(geometries *geometries, heap *heap)
{
    table_free(&geometries->pieces.table, heap);
    table_free(&geometries->hulls.table, heap);
    table_free(&geometries->edges.table, heap);
}

static void free_hull(geometries *geometries, uint32_t hull)
{
    uint32_t first = geometries->hulls.first_edge[hull];
    if (first != NO_SLOT)
        FOR_SURFACE_EDGES (edge, &geometries->edges.edge[first])
            table_give_slot(&geometries->edges.table, (uint32_t)(edge - geometries->edges.edge));
    table_give_slot(&geometries->hulls.table, hull);
}

void geometries_collect(geometries *geometries, uint32_t first)
{
    const piece *pieces = geometries->pieces.piece;
    if (pieces[first].held || pieces[first].users)
        return;
    for (uint32_t slot = first; slot != NO_SLOT; slot = pieces[slot].next) {
        if (pieces[slot].kind >= KIND_QUAD)
            free_hull(geometries, pieces[slot].core.hull);
        table_give_slot(&geometries->pieces.table, slot);
    }
}
