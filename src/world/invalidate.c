#include "world/invalidate.h"

#include "collision/narrow/one_way.h"
#include "collision/pairs/bounds.h"

#include <string.h>

enum {
    STALE_ALL = STALE_ORDER | STALE_PAIRS | STALE_IMPULSES | STALE_TILE_PAIRS | STALE_JOINT_PLAN
};

static const uint8_t STALE_AFTER[CHANGE_COUNT] = {
    [CHANGE_PIECE_ACTIVATION] = STALE_ALL,
    [CHANGE_PIECE_FILTER] = STALE_PAIRS,
    [CHANGE_BODY_ACTIVATION] = STALE_ALL,
    [CHANGE_BODY_EDIT] = STALE_IMPULSES,
    [CHANGE_JOINT_ROWS] = STALE_JOINT_PLAN,
    [CHANGE_JOINT_FILTER] = STALE_PAIRS,
    [CHANGE_ROW_ORDER] = STALE_ALL & ~STALE_ORDER,
    [CHANGE_PAIR_LIST] = STALE_TILE_PAIRS,
    [CHANGE_EVERYTHING] = STALE_ALL,
};

static void note_piece_features(scree_world *world, uint32_t row)
{
    const shapes *shapes = &world->shapes;
    features *seen = &world->features;
    material m = shapes->material[row];
    collision_filter filter = shapes->filter[row];
    seen->roles |= shapes->role[row];
    seen->conveyors |= shapes->texture[row].surface_speed != 0;
    seen->bounce_or_texture |= m.restitution != 0 || m.textured != 0;
    seen->filters |= filter.category != 1 || filter.mask != UINT64_MAX;
    seen->compounds |=
        row < shapes->awake && shapes->detail[row].previous != shapes->table.slot_of_row[row];
    if (shapes->role[row] & ROLE_SENSOR)
        seen->sensors = filters_joined(seen->sensors, filter);
}

static void note_body_features(scree_world *world, uint32_t row)
{
    body_traits traits = world->bodies.traits[row];
    world->features.damping |= traits.linear_damping != 0 || traits.angular_damping != 0;
    if (world->bodies.type[row] == SCREE_BODY_DYNAMIC)
        world->features.least_mass =
            lesser(world->features.least_mass, world->bodies.detail[row].mass);
}

static void wake_event_pairs(scree_world *world, uint32_t row)
{
    uint32_t slot = world->shapes.table.slot_of_row[row];
    pair_set_wake(&world->events.touching, slot);
    pair_set_wake(&world->events.overlapping, slot);
}

static bool is_idle_sensor(const shapes *shapes, uint32_t row)
{
    return shape_is_idle(shapes, row) && (shapes->role[row] & ROLE_SENSOR);
}

static void forget_surface(scree_world *world, const shapes *shapes, uint32_t row)
{
    if (shapes->role[row] & ROLE_FIXED)
        surface_cache_forget(&world->surfaces, shapes->table.slot_of_row[row], shapes->box[row]);
}

/* Puts a piece where it now belongs in each index. */
static void reindex_piece(scree_world *world, uint32_t row)
{
    shapes *shapes = &world->shapes;
    uint32_t slot = shapes->table.slot_of_row[row];
    if (shape_is_idle(shapes, row)) {
        shape_place_core(shapes, &world->bodies, &world->geometries, row);
        bounds_fit_one(shapes, &world->bodies, &world->geometries,
                       world_length(world, SPECULATIVE_DISTANCE), world->kernels, row);
        idle_index_put(&world->idle, slot, shapes->box[row]);
        forget_surface(world, shapes, row);
        world->stale |= STALE_PAIRS;
    } else {
        idle_index_remove(&world->idle, slot);
    }
    shape_set_role(shapes, row, ROLE_UNCHECKED, is_idle_sensor(shapes, row));
    if (is_idle_sensor(shapes, row))
        idle_index_put(&world->idle_sensors, slot, shapes->box[row]);
    else
        idle_index_remove(&world->idle_sensors, slot);
    query_index_note(&world->queries, slot);
    wake_event_pairs(world, row);
}

static void follow_activation(scree_world *world, uint32_t row)
{
    shapes *shapes = &world->shapes;
    bool is_sleeper = shape_is_idle(shapes, row) && !(shapes->role[row] & ROLE_FIXED);
    shape_set_role(shapes, row, ROLE_ASLEEP, is_sleeper);
    world->contacts.any_slept |= is_sleeper;
    world->contacts.any_woke |= row < shapes->awake;
    if (row >= shapes->present) {
        contacts_end(&world->contacts, shapes->table.slot_of_row[row]);
        one_way_forget(&world->passing, shapes, row);
    }
}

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

/* Changes only what differs, so that rolling back over a large map rebuilds no tree. */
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

static bool same_bytes(const void *a, const void *b, size_t size)
{
    return !memcmp(a, b, size);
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
    return a->role[row] == b->role[twin] && a->kind[row] == b->kind[twin] &&
           a->body[row] == b->body[twin] && a->detail[row].whole == b->detail[twin].whole &&
           same_bytes(&a->filter[row], &b->filter[twin], sizeof(collision_filter)) &&
           same_bytes(&a->core[row], &b->core[twin], sizeof *a->core) &&
           same_bytes(&world->bodies.pose[shape_body_row(a, &world->bodies, row)],
                      &other->bodies.pose[shape_body_row(b, &other->bodies, twin)],
                      sizeof(body_pose)) &&
           (a->kind[row] < KIND_QUAD ||
            same_bytes(&world->geometries.hulls.hull[a->core[row].hull],
                       &other->geometries.hulls.hull[a->core[row].hull], sizeof(hull)));
}

/* A rollback keeps the edges of every tile that it leaves alone. */
static void forget_restored_surfaces(scree_world *world)
{
    const scree_world *both[2] = {world, world->staging};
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
            if (has_twin(both[side], row, both[!side]))
                kept += side == 0;
            else
                forget_surface(world, shapes, row);
        }
    }
}

static void follow_restore(scree_world *world)
{
    static const shapes NONE = {0};
    const shapes *was = world->staging ? &world->staging->shapes : &NONE;
    world->features = (features){.least_mass = INFINITY};
    for (uint32_t row = 0; row < world->shapes.present; row++)
        note_piece_features(world, row);
    for (uint32_t row = 0; row < world->bodies.table.count; row++)
        note_body_features(world, row);
    forget_restored_surfaces(world);
    reindex_all(&world->idle, was, &world->shapes, 0);
    if (world->idle_sensors.ids)
        reindex_all(&world->idle_sensors, was, &world->shapes, ROLE_SENSOR);
    world->contacts.any_slept = world->contacts.any_woke = world->contacts.any_edited = true;
    world->has_unplaced_pieces = false;
}

static void drop_contact_index(scree_world *world)
{
    atomic_store_explicit(&world->contact_index.is_current, false, memory_order_relaxed);
}

void world_invalidate(scree_world *world, change what, uint32_t row)
{
    world->stale |= STALE_AFTER[what];
    switch (what) {
    case CHANGE_PIECE_ACTIVATION:
        forget_surface(world, &world->shapes, row);
        follow_activation(world, row);
        note_piece_features(world, row);
        reindex_piece(world, row);
        break;
    case CHANGE_PIECE_FILTER:
        forget_surface(world, &world->shapes, row);
        note_piece_features(world, row);
        reindex_piece(world, row);
        break;
    case CHANGE_PIECE_POSE:
        if (row >= world->shapes.awake)
            forget_surface(world, &world->shapes, row);
        reindex_piece(world, row);
        break;
    case CHANGE_PIECE_MATERIAL:
        note_piece_features(world, row);
        break;
    case CHANGE_PIECE_TAG:
        wake_event_pairs(world, row);
        break;
    case CHANGE_BODY_ACTIVATION:
    case CHANGE_BODY_DAMPING:
    case CHANGE_BODY_MASS:
        note_body_features(world, row);
        break;
    case CHANGE_BODY_EDIT:
        world->contacts.any_edited = true;
        break;
    case CHANGE_BODY_LAYOUT:
        world->has_unplaced_pieces = true;
        break;
    case CHANGE_CONTACTS:
        drop_contact_index(world);
        break;
    case CHANGE_STEP:
        drop_contact_index(world);
        query_index_drop(&world->queries);
        break;
    case CHANGE_EVERYTHING:
        drop_contact_index(world);
        query_index_drop(&world->queries);
        follow_restore(world);
        break;
    default:
        break;
    }
}

bool world_reserve_indexes(scree_world *world, heap *heap, const shapes *shapes, bool any_sensor)
{
    uint32_t ids = shapes->table.slot_capacity;
    return idle_index_reserve(&world->idle, heap, ids, shapes->table.capacity) &&
           (!(any_sensor || world->idle_sensors.ids) ||
            idle_index_reserve(&world->idle_sensors, heap, ids, shapes->table.capacity));
}
