#include "world/motion.h"

#include "base/trig.h"
#include "world/impulses.h"
#include "world/invalidate.h"
#include "world/unloading.h"
#include "world/waking.h"

static bool same_vector(vec2 a, vec2 b)
{
    return a.x == b.x && a.y == b.y;
}

static double precise_angle(const bodies *bodies, uint32_t row)
{
    double angle = precise_angle_of(bodies->pose[row].rotation) + (double)bodies->residue[row].turn;
    return fabs(angle) > PI ? remainder(angle, 2 * PI) : angle;
}

scree_precise_pose world_precise_pose(const scree_world *world, uint32_t row)
{
    return (scree_precise_pose){body_precise_origin(&world->bodies, row),
                                precise_angle(&world->bodies, row)};
}

static placement present_placement(const bodies *bodies, uint32_t row)
{
    return (placement){bodies->pose[row], bodies->residue[row]};
}

static placement placement_at(const bodies *bodies, uint32_t row, position origin, vec2 rotation)
{
    position center = position_add(origin, vec2_rotate(rotation, bodies->detail[row].local_center));
    return (placement){{position_rounded(center), rotation}, {.center = position_residue(center)}};
}

/* An angle that is written back as it was read loses nothing to rounding. */
placement placement_of_pose(const scree_world *world, uint32_t row, scree_pose pose)
{
    const bodies *bodies = &world->bodies;
    placement now = present_placement(bodies, row);
    bool turns = pose.angle != angle_of(now.pose.rotation);
    if (same_vector(pose.position, body_origin(bodies, row)) && !turns)
        return now;
    placement to = placement_at(bodies, row, position_of(pose.position),
                                turns ? rotation_of((double)pose.angle) : now.pose.rotation);
    to.residue.turn = turns ? 0 : now.residue.turn;
    to.residue.uncertainty = uncertainty_of(pose.position);
    return to;
}

placement placement_of_precise_pose(const scree_world *world, uint32_t row, scree_precise_pose pose)
{
    scree_precise_pose read = world_precise_pose(world, row);
    placement now = present_placement(&world->bodies, row);
    now.residue.uncertainty = 0;
    bool turns = pose.angle != read.angle;
    if (pose.position.x == read.position.x && pose.position.y == read.position.y && !turns)
        return now;
    placement to = placement_at(&world->bodies, row, pose.position,
                                turns ? rotation_of(pose.angle) : now.pose.rotation);
    to.residue.turn =
        turns ? (float)remainder(pose.angle - precise_angle_of(to.pose.rotation), 2 * PI)
              : now.residue.turn;
    return to;
}

static vec2 shift_to(const bodies *bodies, uint32_t row, placement to)
{
    return position_sub(position_add(position_of(to.pose.center), to.residue.center),
                        body_center(bodies, row));
}

/* The impulses of a body at rest still suit it if it is only shifted, as when a whole scene is. */
static bool keeps_impulses(const scree_world *world, uint32_t row, vec2 rotation)
{
    static const float LEAST_TURN = 1e-3F;
    float travel = vec2_length(body_last_shift(&world->bodies, row));
    float turn = vec2_length(vec2_sub(rotation, world->bodies.start[row].rotation));
    return world->bodies.type[row] != SCREE_BODY_DYNAMIC ||
           (travel <= scaled_length(world, CONTACT_TOLERANCE) && turn <= LEAST_TURN);
}

static void teleport(scree_world *world, uint32_t row, placement to)
{
    bodies *bodies = &world->bodies;
    world_wake_jointed(world, row);
    world_wake_near_body(world, row);
    bool keeps = keeps_impulses(world, row, to.pose.rotation);
    if (!keeps)
        world_scale_impulses(world, row, 0);
    if (!keeps ||
        vec2_length(shift_to(bodies, row, to)) > scaled_length(world, SPECULATIVE_DISTANCE))
        world_unload(world, row, bodies->detail[row].mass, 0);
    bodies->pose[row] = to.pose;
    bodies->residue[row] = to.residue;
    world_note_displaced(world, row);
    world_wake_near_body(world, row);
}

void world_set_pose(scree_world *world, uint32_t row, placement to)
{
    bodies *bodies = &world->bodies;
    pose_residue *residue = &bodies->residue[row];
    if (!same_vector(shift_to(bodies, row, to), (vec2){0, 0}) ||
        !same_vector(to.pose.rotation, bodies->pose[row].rotation) ||
        to.residue.turn != residue->turn)
        teleport(world, row, to);
    else if (to.residue.uncertainty < residue->uncertainty)
        residue->uncertainty = to.residue.uncertainty;
    else
        return;
    FOR_BODY_PIECES (piece, &world->shapes, bodies, row)
        world_invalidate(world, CHANGE_PIECE_POSE, piece);
}

/* Only a faster motion restarts the rest time. So a character that is told to stand still in every
 * frame does fall asleep. */
void world_set_velocity(scree_world *world, uint32_t row, scree_velocity velocity)
{
    bodies *bodies = &world->bodies;
    if (bodies->type[row] == SCREE_BODY_STATIC)
        return;
    if (bodies->detail[row].flags & SCREE_BODY_FIXED_ROTATION)
        velocity.angular = 0;
    body_velocity old = bodies->velocity[row];
    bool was_mobile = body_is_mobile(bodies, row);
    bodies->velocity[row] = (body_velocity){velocity.linear, velocity.angular, old.inverse_mass};
    if (vec2_taxicab(velocity.linear) <= vec2_taxicab(old.linear) &&
        fabsf(velocity.angular) <= fabsf(old.angular))
        return;
    world_wake_jointed(world, row);
    if (!was_mobile)
        world_wake_near_body(world, row);
}

scree_velocity world_velocity_towards(const scree_world *world, uint32_t row, placement to,
                                      float dt)
{
    const bodies *bodies = &world->bodies;
    float turn = angle_of(vec2_unrotate(bodies->pose[row].rotation, to.pose.rotation)) +
                 (to.residue.turn - bodies->residue[row].turn);
    return (scree_velocity){vec2_scale(shift_to(bodies, row, to), 1 / dt), turn / dt};
}

scree_push world_push_about_center(const scree_world *world, uint32_t row, scree_push_at push)
{
    vec2 lever = position_sub(position_of(push.point), body_center(&world->bodies, row));
    return (scree_push){push.linear, vec2_cross(lever, push.linear)};
}

/* Wakes the body if it does. */
static bool responds(scree_world *world, uint32_t row, scree_push push)
{
    if (world->bodies.type[row] != SCREE_BODY_DYNAMIC || !body_in_play(&world->bodies, row) ||
        (push.linear.x == 0 && push.linear.y == 0 && push.angular == 0))
        return false;
    world_wake(world, row);
    return true;
}

void world_add_force(scree_world *world, uint32_t row, scree_push force)
{
    if (!responds(world, row, force))
        return;
    body_force *sum = &world->bodies.force[row];
    sum->linear = vec2_add(sum->linear, force.linear);
    sum->torque += force.angular;
}

void world_add_impulse(scree_world *world, uint32_t row, scree_push impulse)
{
    if (!responds(world, row, impulse))
        return;
    body_velocity *velocity = &world->bodies.velocity[row];
    velocity->linear =
        vec2_add(velocity->linear, vec2_scale(impulse.linear, velocity->inverse_mass));
    velocity->angular += impulse.angular * world->bodies.force[row].inverse_inertia;
}
