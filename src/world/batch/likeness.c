#include "world/batch/likeness.h"

#include "world/snapshot/format2.h"

static bool same_bodies(const bodies *ours, const bodies *theirs)
{
    for (uint32_t row = 0; row < ours->table.count; row++) {
        uint64_t id = body_handle(ours, row).id;
        if (!table_holds(&theirs->table, id))
            return false;
        uint32_t other = theirs->table.row_of_slot[(uint32_t)id];
        if (ours->type[row] != theirs->type[other] ||
            (ours->activation[row] == ACTIVATION_STATIC) !=
                (theirs->activation[other] == ACTIVATION_STATIC) ||
            ours->parts[row].first != theirs->parts[other].first)
            return false;
    }
    return ours->table.count == theirs->table.count;
}

static bool same_piece(const geometries *ours, const geometries *theirs, uint32_t slot)
{
    const piece *a = &ours->pieces.piece[slot];
    const piece *b = &theirs->pieces.piece[slot];
    return a->kind == b->kind && a->one_sided == b->one_sided &&
           same_bytes(&a->core, &b->core, sizeof a->core) &&
           (a->kind < KIND_QUAD || same_bytes(&ours->hulls.hull[a->core.hull],
                                              &theirs->hulls.hull[a->core.hull], sizeof(hull)));
}

static bool same_shapes(const scree_world *world, const scree_world *original)
{
    const shapes *ours = &world->shapes;
    const shapes *theirs = &original->shapes;
    for (uint32_t row = 0; row < ours->table.count; row++) {
        uint64_t id = table_handle(&ours->table, ours->table.slot_of_row[row]);
        if (!table_holds(&theirs->table, id))
            return false;
        uint32_t other = theirs->table.row_of_slot[(uint32_t)id];
        shape_detail detail = ours->detail[row];
        if (ours->next[row] != theirs->next[other] || detail.whole != theirs->detail[other].whole ||
            detail.piece != theirs->detail[other].piece ||
            !same_piece(&world->geometries, &original->geometries, detail.piece))
            return false;
    }
    return ours->table.count == theirs->table.count;
}

static bool has_no_other_joints(const joints *ours, const joints *theirs)
{
    for (uint32_t slot = 0; slot < ours->table.slots; slot++)
        if (joint_is_live(ours, slot) &&
            !(table_holds(&theirs->table, table_handle(&ours->table, slot)) &&
              ours->def[slot].type == theirs->def[slot].type &&
              same_bytes(ours->ends[slot].body, theirs->ends[slot].body, sizeof ours->ends->body)))
            return false;
    return true;
}

static scree_status unlike(scree_error *error, const char *what)
{
    return FAIL(error, SCREE_INVALID, "snapshot has other %s than the world that the batch copied",
                what);
}

scree_status check_likeness(const scree_world *world, const scree_world *original,
                            scree_error *error)
{
    if (!same_bodies(&world->bodies, &original->bodies))
        return unlike(error, "bodies");
    if (!same_shapes(world, original))
        return unlike(error, "shapes");
    if (!has_no_other_joints(&world->joints, &original->joints))
        return unlike(error, "joints");
    return format2_same_settings(&world->def, &original->def) ? SCREE_OK
                                                              : unlike(error, "settings");
}
