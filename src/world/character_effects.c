#include "world/character_effects.h"

#include "world/motion.h"
#include "world/waking.h"

static float speed_along(const bodies *bodies, uint32_t row, vec2 lever, vec2 direction)
{
    body_velocity velocity = bodies->velocity[row];
    return vec2_dot(velocity.linear, direction) + velocity.angular * vec2_cross(lever, direction);
}

/* A character at rest leaves a body's rest time alone, so that what it leans on can fall asleep. */
static bool responds(scree_world *world, uint32_t row, bool wakes)
{
    if (wakes)
        world_wake(world, row);
    return world->bodies.activation[row] <= ACTIVATION_PENDING;
}

static void add_impulse(bodies *bodies, const character_push *push, float impulse)
{
    body_velocity *velocity = &bodies->velocity[push->body_row];
    velocity->linear =
        vec2_add(velocity->linear, vec2_scale(push->direction, impulse * velocity->inverse_mass));
    velocity->angular += impulse * vec2_cross(push->lever, push->direction) *
                         bodies->force[push->body_row].inverse_inertia;
}

static void add_force(bodies *bodies, uint32_t row, vec2 lever, vec2 force)
{
    bodies->force[row].linear = vec2_add(bodies->force[row].linear, force);
    bodies->force[row].torque += vec2_cross(lever, force);
}

static void apply_push(scree_world *world, const character_push *push)
{
    bodies *bodies = &world->bodies;
    const uint32_t row = push->body_row;
    float lacking = push->speed - speed_along(bodies, row, push->lever, push->direction);
    float impulse = lesser(lacking / body_mobility(bodies, row, push->lever, push->direction),
                           push->max_impulse);
    if (impulse > 0 && responds(world, row, push->wakes))
        add_impulse(bodies, push, impulse);
}

/* An impulse moves only the body's own mass. What else holds it back, such as a row of crates,
 * shows in how far it falls short of the speed that it was given, and is met by a steady force. */
static void apply_steady_push(scree_world *world, const character_push *push, float dt,
                              scree_character *state)
{
    bodies *bodies = &world->bodies;
    const uint32_t row = push->body_row;
    const float mass = 1 / body_mobility(bodies, row, push->lever, push->direction);
    const float speed = speed_along(bodies, row, push->lever, push->direction);
    float held = state->resistance * dt + mass * (state->push_speed - speed);
    held = larger(lesser(held, push->max_impulse), 0);
    const float total = larger(lesser(mass * (push->speed - speed) + held, push->max_impulse), 0);
    const float steady = lesser(held, total);
    world_wake(world, row);
    add_impulse(bodies, push, total - steady);
    add_force(bodies, row, push->lever, vec2_scale(push->direction, steady / dt));
    state->resistance = held / dt;
    state->push_speed = speed + (total - held) / mass;
}

/* The steady push is the first that the character means. */
static void apply_pushes(scree_world *world, float dt, character_move *move)
{
    bool has_pushed = false;
    for (const character_push *push = move->pushes; push < move->pushes + move->push_count;
         push++) {
        bool is_steady = !has_pushed && push->is_solid && push->wakes;
        if (is_steady)
            apply_steady_push(world, push, dt, &move->state);
        else
            apply_push(world, push);
        has_pushed |= is_steady;
    }
    if (!has_pushed)
        move->state.resistance = move->state.push_speed = 0;
}

/* The character's mass falls for a step, and meets its ground in an inelastic collision, whose
 * impulse is spread over the next step. That settles at its weight on ground that holds, and at
 * nothing on ground that falls, and it adds no energy however light the ground is. */
static void apply_weight(scree_world *world, const figure *figure, float dt, character_move *move)
{
    bodies *bodies = &world->bodies;
    const uint32_t row = move->bearer;
    const vec2 up = {0, world_up(world)};
    const vec2 lever = move->bearer_lever;
    const float arm = vec2_cross(lever, up);
    const body_force *force = &bodies->force[row];
    /* Other characters may have put their weight on it already. */
    float ground_speed = speed_along(bodies, row, lever, up) +
                         dt * (vec2_dot(force->linear, up) * bodies->velocity[row].inverse_mass +
                               force->torque * arm * force->inverse_inertia);
    float own_speed = move->state.load_speed + figure->gravity.y * dt;
    if (move->old_bearer != NO_SLOT)
        own_speed += larger(move->least_load_speed - speed_along(bodies, row, lever, up), 0);
    float impulse =
        (ground_speed - own_speed) / (body_mobility(bodies, row, lever, up) + 1 / figure->mass);
    move->state.load_speed = impulse > 0 ? own_speed + impulse / figure->mass : ground_speed;
    if (responds(world, row, move->has_walked || row != move->old_bearer) && impulse > 0)
        add_force(bodies, row, lever, vec2_scale(up, -impulse / dt));
}

static void bring_body(scree_world *world, const scree_character *character)
{
    const uint32_t row = world->bodies.table.row_of_slot[(uint32_t)character->body.id];
    scree_precise_pose pose = world_precise_pose(world, row);
    pose.position = position_add(position_of(character->position), character->residue);
    world_set_pose(world, row, placement_of_precise_pose(world, row, pose));
}

void world_take_effects(scree_world *world, const figure *figure, float dt, character_move *move)
{
    apply_pushes(world, dt, move);
    if (move->old_bearer != NO_SLOT && move->old_bearer != move->bearer)
        world_wake(world, move->old_bearer);
    if (move->bearer != NO_SLOT)
        apply_weight(world, figure, dt, move);
    if (move->state.body.id)
        bring_body(world, &move->state);
}
