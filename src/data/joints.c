#include "data/joints.h"

static const column COLUMNS[] = {COLUMN(joints, def),      COLUMN(joints, ends),
                                 COLUMN(joints, excluded), COLUMN(joints, impulses),
                                 COLUMN(joints, params),   COLUMN(joints, anchor_residue),
                                 COLUMN(joints, rows)};

joints joints_make(void)
{
    return (joints){.table = pool_make(COLUMNS, sizeof COLUMNS / sizeof(column))};
}

/* The slot of the body at the other end, if the joint keeps the two apart. */
static uint32_t kept_apart(const joints *joints, uint32_t edge)
{
    bool collides = joints->def[edge / 2].flags & SCREE_JOINT_COLLIDE;
    return collides ? NO_SLOT : joints->ends[edge / 2].body[1 - edge % 2];
}

void joints_list_excluded(const joints *joints, bodies *bodies, uint32_t body_row)
{
    const joint_edges *edges = &bodies->edges[body_row];
    if (!edges->count)
        return;
    uint32_t *excluded = joints->excluded[edges->first / 2].of_side[edges->first % 2];
    uint32_t count = 0;
    if (edges->count <= MAX_EXCLUDED)
        FOR_EDGES (edge, joints, bodies, body_row)
            excluded[count++] = kept_apart(joints, edge);
    while (count < MAX_EXCLUDED)
        excluded[count++] = edges->count <= MAX_EXCLUDED ? NO_SLOT : TOO_MANY_TO_LIST;
}

bool joints_keep_apart_slowly(const joints *joints, const bodies *bodies, uint32_t a, uint32_t b)
{
    uint32_t fewer = bodies->edges[a].count < bodies->edges[b].count ? a : b;
    FOR_EDGES (edge, joints, bodies, fewer)
        if (kept_apart(joints, edge) == bodies->table.slot_of_row[a ^ b ^ fewer])
            return true;
    return false;
}

void joint_link(joints *joints, bodies *bodies, uint32_t slot)
{
    joint_ends *ends = &joints->ends[slot];
    for (uint32_t side = 0; side < 2; side++) {
        uint32_t row = joint_body_row(joints, bodies, slot, side);
        ends->next[side] = ends->previous[side] = NO_SLOT;
        if (row == NO_SLOT)
            continue;
        joint_edges *edges = &bodies->edges[row];
        ends->next[side] = edges->first;
        if (edges->count++)
            joints->ends[edges->first / 2].previous[edges->first % 2] = 2 * slot + side;
        edges->first = 2 * slot + side;
        joints_list_excluded(joints, bodies, row);
    }
}

void joint_unlink(joints *joints, bodies *bodies, uint32_t slot)
{
    for (uint32_t side = 0; side < 2; side++) {
        uint32_t row = joint_body_row(joints, bodies, slot, side);
        if (row == NO_SLOT)
            continue;
        uint32_t next = joints->ends[slot].next[side];
        uint32_t previous = joints->ends[slot].previous[side];
        *(previous == NO_SLOT ? &bodies->edges[row].first
                              : &joints->ends[previous / 2].next[previous % 2]) = next;
        if (next != NO_SLOT)
            joints->ends[next / 2].previous[next % 2] = previous;
        bodies->edges[row].count--;
        joints_list_excluded(joints, bodies, row);
    }
}
