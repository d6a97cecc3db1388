#include "data/bodies.h"

static const column BODY_COLUMNS[] = {
    COLUMN(bodies, pose),       COLUMN(bodies, velocity), COLUMN(bodies, force),
    COLUMN(bodies, traits),     COLUMN(bodies, parts),    COLUMN(bodies, detail),
    COLUMN(bodies, type),       COLUMN(bodies, pace),     COLUMN(bodies, ring),
    COLUMN(bodies, activation), COLUMN(bodies, edges),
};

static const column SHAPE_COLUMNS[] = {
    COLUMN(shapes, core),   COLUMN(shapes, box),     COLUMN(shapes, material),
    COLUMN(shapes, filter), COLUMN(shapes, detail),  COLUMN(shapes, run),
    COLUMN(shapes, key),    COLUMN(shapes, body),    COLUMN(shapes, body_row),
    COLUMN(shapes, next),   COLUMN(shapes, kind),    COLUMN(shapes, role),
    COLUMN(shapes, moved),  COLUMN(shapes, dormant), COLUMN(shapes, texture),
};

bodies bodies_make(void)
{
    return (bodies){.table = table_make(BODY_COLUMNS, sizeof BODY_COLUMNS / sizeof(column))};
}

shapes shapes_make(void)
{
    return (shapes){.table = table_make(SHAPE_COLUMNS, sizeof SHAPE_COLUMNS / sizeof(column))};
}

uint32_t row_wake(table *table, uint32_t *awake, uint32_t row)
{
    if (row < *awake)
        return row;
    table_swap(table, row, *awake);
    return (*awake)++;
}

uint32_t row_idle(table *table, uint32_t *awake, uint32_t row)
{
    if (row >= *awake)
        return row;
    table_swap(table, row, --*awake);
    return *awake;
}
