#include "data/bodies.h"

#include <string.h>

static const column COLUMNS[] = {
    COLUMN(bodies, pose),          COLUMN(bodies, start),        COLUMN(bodies, residue),
    COLUMN(bodies, start_residue), COLUMN(bodies, velocity),     COLUMN(bodies, force),
    COLUMN(bodies, traits),        COLUMN(bodies, activity),     COLUMN(bodies, trend),
    COLUMN(bodies, parts),         COLUMN(bodies, edges),        COLUMN(bodies, detail),
    COLUMN(bodies, edit),          COLUMN(bodies, running_mass), COLUMN(bodies, next_in_island),
    COLUMN(bodies, activation),    COLUMN(bodies, type),
};

bodies bodies_make(void)
{
    return (bodies){.table = table_make(COLUMNS, sizeof COLUMNS / sizeof(column)),
                    .ignored = {body_pairs_make(), body_pairs_make()}};
}

void bodies_free(bodies *bodies, heap *heap)
{
    table_free(&bodies->table, heap);
    for (ignoring each = 0; each < IGNORING_COUNT; each++)
        body_pairs_free(&bodies->ignored[each], heap);
}

uint32_t next_pending_row(const bodies *bodies, uint32_t row)
{
    const uint8_t *found =
        memchr(bodies->activation + row, ACTIVATION_PENDING, bodies->table.count - row);
    return (uint32_t)(found - bodies->activation);
}
