#include "world/snapshot/relink.h"

#include "dynamics/joint_params.h"
#include "world/limits.h"

/* Walks one body's list. An edge that has been visited has a `previous` other than itself. */
static bool relink_edges(joints *joints, bodies *bodies, uint32_t row, uint32_t *unvisited)
{
    joint_edges *edges = &bodies->edges[row];
    edges->count = 0;
    if (joints->table.count == 0)
        edges->first = NO_SLOT;
    uint32_t previous = NO_SLOT;
    FOR_EDGES (edge, joints, bodies, row) {
        if (edge / 2 >= joints->table.slots || !joint_is_live(joints, edge / 2))
            return false;
        joint_ends *ends = &joints->ends[edge / 2];
        if (ends->body[edge % 2] != bodies->table.slot_of_row[row] ||
            ends->previous[edge % 2] != edge)
            return false;
        ends->previous[edge % 2] = previous;
        previous = edge;
        edges->count++;
    }
    *unvisited -= edges->count;
    joints_list_excluded(joints, bodies, row);
    return true;
}

bool relink_joints(scree_world *world)
{
    joints *joints = &world->joints;
    bodies *bodies = &world->bodies;
    if (joints->table.count > MAX_JOINTS)
        return false;
    uint32_t edges = 0;
    for (uint32_t slot = 0; slot < joints->table.slots; slot++) {
        if (!joint_is_live(joints, slot))
            continue;
        scree_joint_def *def = &joints->def[slot];
        uint64_t a = def->body_a.id;
        if ((a && !table_holds(&bodies->table, a)) ||
            !table_holds(&bodies->table, def->body_b.id) || a == def->body_b.id ||
            check_joint_numbers(world, def, NULL) != SCREE_OK)
            return false;
        def->size = sizeof *def;
        joints->impulses[slot].broken = 0;
        joint_ends *ends = &joints->ends[slot];
        *ends = (joint_ends){{a ? (uint32_t)a : NO_SLOT, (uint32_t)def->body_b.id},
                             {ends->next[0], ends->next[1]},
                             {2 * slot, 2 * slot + 1}};
        joint_compile(joints, bodies, slot);
        edges += a ? 2 : 1;
    }
    for (uint32_t row = 0; row < bodies->table.count; row++)
        if (!relink_edges(joints, bodies, row, &edges))
            return false;
    return edges == 0;
}
