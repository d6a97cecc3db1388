#include "world/invalidate.h"

#include "collision/narrow/one_way.h"
#include "collision/pairs/bounds.h"
#include "world/restored_map.h"

enum {
    STALE_ALL = STALE_ORDER | STALE_PAIRS | STALE_IMPULSES | STALE_TILE_PAIRS | STALE_JOINT_PLAN
};

static const uint8_t STALE_AFTER[CHANGE_COUNT] = {
    [CHANGE_PIECE_ACTIVATION] = STALE_ALL,
    [CHANGE_PIECE_FILTER] = STALE_PAIRS,
    [CHANGE_BODY_ACTIVATION] = STALE_ALL,
    [CHANGE_BODY_EDIT] = STALE_IMPULSES,
    [CHANGE_JOINT_ROWS] = STALE_JOINT_PLAN,
    [CHANGE_BODY_FILTER] = STALE_PAIRS,
    [CHANGE_ROW_ORDER] = STALE_ALL & ~STALE_ORDER,
    [CHANGE_PAIR_LIST] = STALE_TILE_PAIRS,
    [CHANGE_COPY] = STALE_IMPULSES,
    [CHANGE_EVERYTHING] = STALE_ALL,
};

static void note_piece_features(scree_world *world, uint32_t row)
{
    const shapes *shapes = &world->shapes;
    features *seen = &world->features;
    /* A shard reports no events. */
    seen->roles |= shapes->role[row] &
                   (is_shard(world) ? ~(uint32_t)(ROLES_REPORTING | ROLE_SENSOR) : UINT32_MAX);
    seen->conveyors |= shapes->texture[row].surface_speed != 0;
    seen->rolling |= shapes->texture[row].rolling_resistance != 0;
    seen->bounces |= shapes->material[row].restitution != 0;
    seen->compounds |= row < shapes->awake && !(shapes->role[row] & ROLE_FIXED) &&
                       shapes->detail[row].previous != shapes->table.slot_of_row[row];
    features_note_collider(seen, shapes, row);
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
                       scaled_length(world, SPECULATIVE_DISTANCE), world->kernels, row);
        idle_index_put(&world->idle, slot, shapes->box[row]);
        forget_surface(world, shapes, row);
        world->stale |= STALE_PAIRS;
        world->idle_pairs.is_current = false;
    } else {
        shapes->moved[row] = 1;
        idle_index_remove(&world->idle, slot);
    }
    shape_set_role(shapes, row, ROLE_UNCHECKED, is_idle_sensor(shapes, row));
    if (is_idle_sensor(shapes, row) && !is_shard(world))
        idle_index_put(&world->idle_sensors, slot, shapes->box[row]);
    else
        idle_index_remove(&world->idle_sensors, slot);
    if (world->sleepers.ids && (shapes->role[row] & ROLE_ASLEEP))
        idle_index_put(&world->sleepers, slot, shapes->box[row]);
    else
        idle_index_remove(&world->sleepers, slot);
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

static void follow_restore(scree_world *world)
{
    world->features = (features){.least_mass = INFINITY};
    for (uint32_t row = 0; row < world->shapes.present; row++)
        note_piece_features(world, row);
    for (uint32_t row = 0; row < world->bodies.table.count; row++)
        note_body_features(world, row);
    follow_restored_map(world);
    world->contacts.any_slept = world->contacts.any_woke = world->contacts.any_edited = true;
    world->has_unplaced_pieces = world->idle_pairs.is_current = false;
}

/* The pair list stands, but a warm start writes only the pairs that have a contact. */
static void forget_impulses_of_copy(scree_world *world, uint32_t copy)
{
    if (world->stale & STALE_PAIRS)
        return;
    span rows = world->shapes.copies.rows[copy].dynamic;
    for (uint32_t row = rows.begin; row < rows.end; row++)
        for (span run = world->shapes.run[row]; run.begin < run.end; run.begin++)
            world->pairs.now.impulses[run.begin] = (impulse_cache){0};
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
    case CHANGE_COPY:
        forget_impulses_of_copy(world, row);
        drop_contact_index(world);
        world->contacts.any_slept = world->contacts.any_woke = world->contacts.any_edited = true;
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
        query_index_note_step(&world->queries);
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
           (!world->sleepers.ids ||
            idle_index_reserve(&world->sleepers, heap, ids, shapes->table.capacity)) &&
           (!(any_sensor || world->idle_sensors.ids) ||
            idle_index_reserve(&world->idle_sensors, heap, ids, shapes->table.capacity));
}
