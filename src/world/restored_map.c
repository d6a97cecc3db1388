#include "world/restored_map.h"

#include <string.h>

/* The box that an index should hold for a slot, or null. An index takes the idle pieces that have
 * all of `roles`. */
static const aabb *indexed_box(const shapes *shapes, uint32_t slot, int roles)
{
    if (!table_has_slot(&shapes->table, slot))
        return NULL;
    uint32_t row = shapes->table.row_of_slot[slot];
    return shape_is_idle(shapes, row) && (shapes->role[row] & roles) == roles ? &shapes->box[row]
                                                                              : NULL;
}

static bool same_box(aabb a, aabb b)
{
    return a.min_x == b.min_x && a.min_y == b.min_y && a.max_x == b.max_x && a.max_y == b.max_y;
}

static void reindex_all(idle_index *index, const shapes *was, const shapes *now, int roles)
{
    for (uint32_t row = was->awake; row < was->present; row++)
        if ((was->role[row] & roles) == roles &&
            !indexed_box(now, was->table.slot_of_row[row], roles))
            idle_index_remove(index, was->table.slot_of_row[row]);
    for (uint32_t row = now->awake; row < now->present; row++) {
        if ((now->role[row] & roles) != roles)
            continue;
        const aabb *old = indexed_box(was, now->table.slot_of_row[row], roles);
        if (!old || !same_box(*old, now->box[row]) || (now->role[row] & ROLE_UNCHECKED))
            idle_index_put(index, now->table.slot_of_row[row], now->box[row]);
    }
}

/* Whether an idle piece of one world is in the other too, and hides and exposes the same. */
static bool has_twin(const scree_world *world, uint32_t row, const scree_world *other)
{
    const shapes *a = &world->shapes;
    const shapes *b = &other->shapes;
    uint32_t slot = a->table.slot_of_row[row];
    if (!indexed_box(b, slot, 0))
        return false;
    uint32_t twin = b->table.row_of_slot[slot];
    uint32_t body = shape_body_row(a, &world->bodies, row);
    uint32_t twin_body = shape_body_row(b, &other->bodies, twin);
    return a->role[row] == b->role[twin] && a->kind[row] == b->kind[twin] &&
           a->body[row] == b->body[twin] && a->detail[row].whole == b->detail[twin].whole &&
           same_bytes(&a->filter[row], &b->filter[twin], sizeof(collision_filter)) &&
           a->group[row] == b->group[twin] &&
           same_bytes(&a->core[row], &b->core[twin], sizeof *a->core) &&
           same_bytes(&world->bodies.pose[body], &other->bodies.pose[twin_body],
                      sizeof(body_pose)) &&
           same_bytes(&world->bodies.residue[body], &other->bodies.residue[twin_body],
                      sizeof(pose_residue)) &&
           (a->kind[row] < KIND_QUAD ||
            same_bytes(&world->geometries.hulls.hull[a->core[row].hull],
                       &other->geometries.hulls.hull[a->core[row].hull], sizeof(hull)));
}

/* Once every piece of one side has a twin, the other side needs no search. */
static void forget_surfaces(scree_world *world, const scree_world *was)
{
    const scree_world *both[2] = {world, was};
    /* What is flush, and which side of a one-way shape holds. */
    bool is_alike =
        scaled_length(world, 1) == scaled_length(was, 1) && world->def.y_down == was->def.y_down;
    uint32_t kept = 0;
    surface_cache_forget(&world->surfaces, NO_SLOT, NO_BOX);
    for (uint32_t side = 0; side < 2 && !surface_cache_is_empty(&world->surfaces); side++) {
        const shapes *shapes = &both[side]->shapes;
        uint32_t fixed = 0;
        for (uint32_t row = shapes->awake; row < shapes->present; row++)
            fixed += (shapes->role[row] & ROLE_FIXED) != 0;
        for (uint32_t row = shapes->awake; fixed > kept && row < shapes->present; row++) {
            if (!(shapes->role[row] & ROLE_FIXED))
                continue;
            if (is_alike && has_twin(both[side], row, both[!side]))
                kept += side == 0;
            else
                surface_cache_forget(&world->surfaces, shapes->table.slot_of_row[row],
                                     shapes->box[row]);
        }
    }
}

void follow_restored_map(scree_world *world)
{
    static const shapes NONE = {0};
    const shapes *was = world->staging ? &world->staging->shapes : &NONE;
    if (world->staging)
        forget_surfaces(world, world->staging);
    reindex_all(&world->idle, was, &world->shapes, 0);
    if (world->idle_sensors.ids)
        reindex_all(&world->idle_sensors, was, &world->shapes, ROLE_SENSOR);
    if (world->sleepers.ids)
        reindex_all(&world->sleepers, was, &world->shapes, ROLE_ASLEEP);
}
