#include "data/shapes.h"

#include <scree/body.h>

static const column COLUMNS[] = {
    COLUMN(shapes, core),    COLUMN(shapes, box),    COLUMN(shapes, material),
    COLUMN(shapes, texture), COLUMN(shapes, filter), COLUMN(shapes, detail),
    COLUMN(shapes, run),     COLUMN(shapes, body),   COLUMN(shapes, body_row),
    COLUMN(shapes, next),    COLUMN(shapes, role),   COLUMN(shapes, kind),
    COLUMN(shapes, moved),   COLUMN(shapes, group),
};

shapes shapes_make(void)
{
    return (shapes){.table = table_make(COLUMNS, sizeof COLUMNS / sizeof(column))};
}

void shape_assign_roles(shapes *shapes, const bodies *bodies, const geometries *geometries,
                        uint32_t row, uint32_t flags)
{
    const piece *first = &geometries->pieces.piece[shapes->detail[row].geometry];
    uint32_t body = shape_body_row(shapes, bodies, row);
    bool is_dynamic = bodies->type[body] == SCREE_BODY_DYNAMIC;
    uint32_t roles = flags * ROLE_PER_FLAG | (shapes->role[row] & ROLE_UNCHECKED);
    roles |= first->piece_count > 1 ? ROLE_PIECE : 0;
    roles |= first->one_sided ? ROLE_LINK : 0;
    roles |= is_dynamic && (bodies->detail[body].flags & SCREE_BODY_BULLET) ? ROLE_BULLET : 0;
    roles |= is_dynamic && shape_is_idle(shapes, row) ? ROLE_ASLEEP : 0;
    shapes->role[row] = (uint16_t)roles;
    shape_set_role(shapes, row, ROLE_FIXED, !is_dynamic);
}
