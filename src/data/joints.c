#include "data/joints.h"

static const column COLUMNS[] = {COLUMN(joints, def), COLUMN(joints, ends), COLUMN(joints, memory),
                                 COLUMN(joints, recipe), COLUMN(joints, rows)};

joints joints_make(void)
{
    return (joints){.table = table_make(COLUMNS, sizeof COLUMNS / sizeof(column))};
}

/* The slot of the body at the other end, if the joint keeps the two apart. */
static uint32_t kept_apart(const joints *joints, uint32_t edge)
{
    bool collides = joints->def[edge / 2].flags & SCREE_JOINT_COLLIDE;
    return collides ? NO_SLOT : joints->ends[edge / 2].body[1 - edge % 2];
}

void joints_list_kin(const joints *joints, bodies *bodies, uint32_t body_row)
{
    body_ties *ties = &bodies->ties[body_row];
    uint32_t count = 0;
    if (ties->count <= MOST_KIN)
        FOR_EDGES (edge, joints, bodies, body_row)
            ties->kin[count++] = kept_apart(joints, edge);
    while (count < MOST_KIN)
        ties->kin[count++] = ties->count <= MOST_KIN ? NO_SLOT : MORE_KIN;
}

bool joints_keep_apart_slowly(const joints *joints, const bodies *bodies, uint32_t a, uint32_t b)
{
    uint32_t fewer = bodies->ties[a].count < bodies->ties[b].count ? a : b;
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
        body_ties *ties = &bodies->ties[row];
        ends->next[side] = ties->first;
        if (ties->count++)
            joints->ends[ties->first / 2].previous[ties->first % 2] = 2 * slot + side;
        ties->first = 2 * slot + side;
        joints_list_kin(joints, bodies, row);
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
        *(previous == NO_SLOT ? &bodies->ties[row].first
                              : &joints->ends[previous / 2].next[previous % 2]) = next;
        if (next != NO_SLOT)
            joints->ends[next / 2].previous[next % 2] = previous;
        bodies->ties[row].count--;
        joints_list_kin(joints, bodies, row);
    }
}
