#include "world/activation.h"

#include "collision/pairs/bounds.h"

#include <string.h>

/* The index searches its pending changes one by one. */
enum { MOST_PENDING = 64 };

/* Visits the slots of a body's shapes, which hold while their rows move. */
#define FOR_SHAPE_SLOTS(slot, world, body_row)                                     \
    for (uint32_t slot = (world)->bodies.parts[body_row].first; (slot) != NO_SLOT; \
         (slot) = (world)->shapes.next[(world)->shapes.table.row_of_slot[slot]])

static void set_activation(scree_world *world, uint32_t row, activation now)
{
    world->counts[world->bodies.activation[row]]--;
    world->counts[now]++;
    world->bodies.activation[row] = (uint8_t)now;
}

void world_wake(scree_world *world, uint32_t body_row)
{
    bodies *bodies = &world->bodies;
    bodies->pace[body_row].rest = 0;
    for (uint32_t row = body_row; bodies->activation[row] == ACTIVATION_ASLEEP;
         row = bodies->table.row_of_slot[bodies->ring[row]])
        set_activation(world, row, ACTIVATION_PENDING);
}

void world_wake_jointed(scree_world *world, uint32_t body_row)
{
    world_wake(world, body_row);
    FOR_EDGES (edge, &world->joints, &world->bodies, body_row) {
        uint32_t other = joint_body_row(&world->joints, &world->bodies, edge / 2, 1 - edge % 2);
        if (other != NO_SLOT)
            world_wake(world, other);
    }
}

void world_wake_all(scree_world *world)
{
    for (uint32_t row = 0; row < world->bodies.table.count; row++)
        world_wake(world, row);
}

static void wake_owner(void *context, uint32_t slot)
{
    scree_world *world = context;
    uint32_t row = world->shapes.table.row_of_slot[slot];
    if (world->shapes.role[row] & ROLE_ASLEEP)
        world_wake(world, shape_body_row(&world->shapes, &world->bodies, row));
}

static void fit_box(scree_world *world, uint32_t shape_row)
{
    bounds_fit_one(&world->shapes, &world->bodies, &world->geometries,
                   world_length(world, SPECULATIVE_DISTANCE), world->kernels, shape_row);
}

/* A fixed body is in no island, so those that rest on it are found by place. */
static void wake_near(scree_world *world, uint32_t shape_row)
{
    stage_context context = world_context(world);
    if (world->idle.pending_count > MOST_PENDING)
        (void)idle_index_refresh(&world->idle, &context); /* a failure only slows the search */
    fit_box(world, shape_row);
    idle_index_query(&world->idle, world->shapes.box[shape_row], wake_owner, world);
    world->pairs_stale = true;
}

static bool may_bear_sleepers(const scree_world *world, uint32_t body_row)
{
    return world->bodies.type[body_row] != SCREE_BODY_DYNAMIC && world->counts[ACTIVATION_ASLEEP];
}

static void wake_around(scree_world *world, uint32_t body_row)
{
    if (may_bear_sleepers(world, body_row))
        FOR_SHAPE_SLOTS (slot, world, body_row)
            wake_near(world, world->shapes.table.row_of_slot[slot]);
}

void world_wake_for_piece(scree_world *world, uint32_t body_row, uint32_t shape_row)
{
    world_wake(world, body_row);
    if (shape_row < world->shapes.present && may_bear_sleepers(world, body_row))
        wake_near(world, shape_row);
}

static void index_shapes(scree_world *world, uint32_t body_row)
{
    FOR_SHAPE_SLOTS (slot, world, body_row) {
        uint32_t row = world->shapes.table.row_of_slot[slot];
        fit_box(world, row);
        idle_index_put(&world->idle, slot, world->shapes.box[row]);
        query_index_note(&world->queries, slot);
    }
    world->pairs_stale = true;
}

static uint32_t make_awake(scree_world *world, uint32_t body_row)
{
    shapes *shapes = &world->shapes;
    FOR_SHAPE_SLOTS (slot, world, body_row) {
        idle_index_remove(&world->idle, slot);
        query_index_note(&world->queries, slot);
        uint32_t row = row_wake(&shapes->table, &shapes->awake, shapes->table.row_of_slot[slot]);
        shape_set_role(shapes, row, ROLE_ASLEEP, false);
    }
    world->bodies.pace[body_row].rest = 0;
    set_activation(world, body_row, ACTIVATION_AWAKE);
    world_disturb(world, 1);
    return row_wake(&world->bodies.table, &world->bodies.awake, body_row);
}

static uint32_t make_idle(scree_world *world, uint32_t body_row, activation why)
{
    shapes *shapes = &world->shapes;
    bool is_sleeper =
        why == ACTIVATION_ASLEEP && world->bodies.type[body_row] == SCREE_BODY_DYNAMIC;
    FOR_SHAPE_SLOTS (slot, world, body_row) {
        uint32_t row = row_idle(&shapes->table, &shapes->awake, shapes->table.row_of_slot[slot]);
        shapes->run[row] = (span){0, 0};
        shape_set_role(shapes, row, ROLE_ASLEEP, is_sleeper);
    }
    set_activation(world, body_row, why);
    world_disturb(world, body_row < world->bodies.awake);
    return row_idle(&world->bodies.table, &world->bodies.awake, body_row);
}

uint32_t world_admit(scree_world *world, uint32_t body_row)
{
    shapes *shapes = &world->shapes;
    world_wake_jointed(world, body_row);
    world->joints_stale = true;
    FOR_SHAPE_SLOTS (slot, world, body_row)
        shapes->box[row_wake(&shapes->table, &shapes->present, shapes->table.row_of_slot[slot])] =
            NO_BOX;
    wake_around(world, body_row);
    if (world->bodies.type[body_row] != SCREE_BODY_STATIC)
        return make_awake(world, body_row);
    set_activation(world, body_row, ACTIVATION_STATIC);
    index_shapes(world, body_row);
    return body_row;
}

static uint32_t pieces_of(const scree_world *world, uint32_t slot)
{
    uint32_t geometry = world->shapes.detail[world->shapes.table.row_of_slot[slot]].geometry;
    return world->geometries.pieces.piece[geometry].piece_count;
}

void world_admit_shape(scree_world *world, uint32_t body_row, uint32_t slot)
{
    shapes *shapes = &world->shapes;
    if (!body_in_play(&world->bodies, body_row))
        return;
    for (uint32_t left = pieces_of(world, slot); left > 0; left--) {
        uint32_t row = row_wake(&shapes->table, &shapes->present, shapes->table.row_of_slot[slot]);
        world_wake_for_piece(world, body_row, row);
        if (body_row < world->bodies.awake) {
            row = row_wake(&shapes->table, &shapes->awake, row);
        } else {
            fit_box(world, row);
            idle_index_put(&world->idle, slot, shapes->box[row]);
        }
        query_index_note(&world->queries, slot);
        slot = shapes->next[row];
    }
    world_disturb(world, 0);
}

static void withdraw_piece(scree_world *world, uint32_t slot)
{
    shapes *shapes = &world->shapes;
    idle_index_remove(&world->idle, slot);
    query_index_note(&world->queries, slot);
    uint32_t row = row_idle(&shapes->table, &shapes->awake, shapes->table.row_of_slot[slot]);
    dormant_drop(&world->dormant, shapes, row_idle(&shapes->table, &shapes->present, row));
}

void world_withdraw_shape(scree_world *world, uint32_t body_row, uint32_t slot)
{
    for (uint32_t left = pieces_of(world, slot); left > 0; left--) {
        world_wake_for_piece(world, body_row, world->shapes.table.row_of_slot[slot]);
        withdraw_piece(world, slot);
        slot = world->shapes.next[world->shapes.table.row_of_slot[slot]];
    }
    world_disturb(world, 0);
}

uint32_t world_withdraw(scree_world *world, uint32_t body_row, activation why)
{
    world_wake_jointed(world, body_row);
    if (body_in_play(&world->bodies, body_row))
        wake_around(world, body_row);
    body_row = make_idle(world, body_row, why);
    FOR_SHAPE_SLOTS (slot, world, body_row)
        withdraw_piece(world, slot);
    body_force *force = &world->bodies.force[body_row];
    *force = (body_force){.inverse_inertia = force->inverse_inertia};
    return body_row;
}

void world_put_to_sleep(scree_world *world, const uint32_t *slots, uint32_t count, uint32_t stamp)
{
    bodies *bodies = &world->bodies;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = bodies->table.row_of_slot[slots[i]];
        FOR_SHAPE_SLOTS (slot, world, row)
            dormant_keep(&world->dormant, &world->pairs.now, &world->shapes,
                         world->shapes.table.row_of_slot[slot], stamp);
        bodies->velocity[row] = (body_velocity){.inverse_mass = bodies->velocity[row].inverse_mass};
        index_shapes(world, make_idle(world, row, ACTIVATION_ASLEEP));
    }
}

bool world_wake_pending(scree_world *world)
{
    bodies *bodies = &world->bodies;
    if (world->def.sleep_events &&
        !events_note_woken(&world->events, &world->heap, bodies, world->counts[ACTIVATION_PENDING]))
        return false;
    for (uint32_t row = bodies->awake; world->counts[ACTIVATION_PENDING]; row++) {
        const uint8_t *next =
            memchr(bodies->activation + row, ACTIVATION_PENDING, bodies->table.count - row);
        row = (uint32_t)(next - bodies->activation);
        make_awake(world, row);
        world->has_woken = true;
    }
    if (world->has_woken && !dormant_revive(&world->dormant, &world->pairs, &world->shapes,
                                            stamp_of_step(world->steps), &world->heap))
        return false;
    world->has_woken = false;
    return true;
}

void world_move_body(scree_world *world, uint32_t body_row, body_pose pose)
{
    bool in_play = body_in_play(&world->bodies, body_row);
    world_wake_jointed(world, body_row);
    if (in_play)
        wake_around(world, body_row);
    world->bodies.pose[body_row] = pose;
    if (in_play)
        wake_around(world, body_row);
    if (in_play && body_row >= world->bodies.awake)
        index_shapes(world, body_row);
    else if (in_play)
        FOR_SHAPE_SLOTS (slot, world, body_row)
            query_index_note(&world->queries, slot);
}
