#include "data/geometries.h"

static const column PIECE_COLUMNS[] = {COLUMN(piece_pool, piece)};
static const column HULL_COLUMNS[] = {COLUMN(hull_pool, hull)};

geometries geometries_make(void)
{
    return (geometries){.pieces.table = pool_make(PIECE_COLUMNS, 1),
                        .hulls.table = pool_make(HULL_COLUMNS, 1)};
}

void geometries_free(geometries *geometries, heap *heap)
{
    table_free(&geometries->pieces.table, heap);
    table_free(&geometries->hulls.table, heap);
}

void geometries_collect(geometries *geometries, uint32_t first)
{
    const piece *pieces = geometries->pieces.piece;
    if (pieces[first].held || pieces[first].users)
        return;
    for (uint32_t slot = first; slot != NO_SLOT; slot = pieces[slot].next) {
        if (pieces[slot].kind >= KIND_QUAD)
            table_give_slot(&geometries->hulls.table, pieces[slot].core.hull);
        table_give_slot(&geometries->pieces.table, slot);
    }
}
