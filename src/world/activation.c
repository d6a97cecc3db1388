#include "world/activation.h"

#include "world/impulses.h"
#include "world/invalidate.h"
#include "world/waking.h"

/* Visits the slots of a body's pieces, which hold while their rows move. */
#define FOR_SHAPE_SLOTS(slot, world, body_row)                                     \
    for (uint32_t slot = (world)->bodies.parts[body_row].first; (slot) != NO_SLOT; \
         (slot) = (world)->shapes.next[(world)->shapes.table.row_of_slot[slot]])

/* Moves a piece to the rows that a body in that state has. */
static void move_piece(scree_world *world, uint32_t slot, activation to)
{
    shapes *shapes = &world->shapes;
    uint32_t row = shapes->table.row_of_slot[slot];
    bool enters = row >= shapes->present && to < ACTIVATION_DISABLED;
    if (enters) {
        row = shape_enter_play(shapes, row);
        shapes->detail[row].entered = world->contacts.stamp;
    }
    if (enters || to >= ACTIVATION_DISABLED)
        world_wake_near_piece(world, row);
    row = shape_move_to(shapes, row, to);
    world_invalidate(world, CHANGE_PIECE_ACTIVATION, row);
}

static uint32_t move_body(scree_world *world, uint32_t row, activation to)
{
    bodies *bodies = &world->bodies;
    FOR_SHAPE_SLOTS (slot, world, row)
        move_piece(world, slot, to);
    if ((to == ACTIVATION_AWAKE || row < bodies->awake) && world->sorting.displaced < MAX_BODIES)
        world->sorting.displaced++;
    row = body_move_to(bodies, row, to);
    world_invalidate(world, CHANGE_BODY_ACTIVATION, row);
    return row;
}

uint32_t world_admit(scree_world *world, uint32_t body_row)
{
    world_wake_jointed(world, body_row);
    body_forget_path(&world->bodies, body_row);
    bool is_static = world->bodies.type[body_row] == SCREE_BODY_STATIC;
    return move_body(world, body_row, is_static ? ACTIVATION_STATIC : ACTIVATION_AWAKE);
}

uint32_t world_withdraw(scree_world *world, uint32_t body_row, activation why)
{
    world_wake_jointed(world, body_row);
    world_scale_impulses(world, body_row, 0);
    body_force *force = &world->bodies.force[body_row];
    *force = (body_force){.inverse_inertia = force->inverse_inertia};
    return move_body(world, body_row, why);
}

static void move_shape(scree_world *world, uint32_t body_row, uint32_t slot, activation to)
{
    const shapes *shapes = &world->shapes;
    if (!body_in_play(&world->bodies, body_row))
        return;
    uint32_t geometry = shapes->detail[shapes->table.row_of_slot[slot]].geometry;
    for (uint32_t left = world->geometries.pieces.piece[geometry].piece_count; left > 0; left--) {
        move_piece(world, slot, to);
        slot = shapes->next[shapes->table.row_of_slot[slot]];
    }
}

void world_admit_shape(scree_world *world, uint32_t body_row, uint32_t slot)
{
    move_shape(world, body_row, slot, world->bodies.activation[body_row]);
}

void world_withdraw_shape(scree_world *world, uint32_t body_row, uint32_t slot)
{
    move_shape(world, body_row, slot, ACTIVATION_DISABLED);
}

void world_put_to_sleep(scree_world *world, const uint32_t *slots, uint32_t count)
{
    bodies *bodies = &world->bodies;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = bodies->table.row_of_slot[slots[i]];
        bodies->velocity[row] = (body_velocity){.inverse_mass = bodies->velocity[row].inverse_mass};
        move_body(world, row, ACTIVATION_ASLEEP);
    }
}

void world_wake_pending(scree_world *world)
{
    bodies *bodies = &world->bodies;
    for (uint32_t row = bodies->awake; bodies->counts[ACTIVATION_PENDING]; row++) {
        row = next_pending_row(bodies, row);
        move_body(world, row, ACTIVATION_AWAKE);
    }
}
