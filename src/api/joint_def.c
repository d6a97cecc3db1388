/* Checking a joint's definition. */
#include "api/joint.h"

#include "api/check.h"
#include "base/trig.h"

#define FREE                                                            \
    {                                                                   \
        .spring_force = INFINITY, .lower = -INFINITY, .upper = INFINITY \
    }

static const scree_joint_def DEFAULTS = {.size = sizeof DEFAULTS,
                                         .axis = {1, 0},
                                         .linear = FREE,
                                         .angular = FREE,
                                         .break_force = INFINITY,
                                         .break_torque = INFINITY};

void scree_joint_def_init(scree_joint_def *def, uint32_t size)
{
    def_write(def, size, &DEFAULTS, sizeof DEFAULTS);
}

static scree_status check_motion(const char *name, scree_joint_motion m, float reach, float speed,
                                 scree_error *error)
{
    TRY(check_field(error, name, ".hertz", m.hertz, 0, 1e6F));
    TRY(check_field(error, name, ".damping_ratio", m.damping_ratio, 0, 1e4F));
    TRY(check_field(error, name, ".rest", m.rest, -reach, reach));
    TRY(check_field(error, name, ".spring_force", m.spring_force, 0, INFINITY));
    TRY(check_field(error, name, ".motor_speed", m.motor_speed, -speed, speed));
    TRY(check_field(error, name, ".motor_force", m.motor_force, 0, INFINITY));
    TRY(check_field(error, name, ".lower", m.lower, -INFINITY, reach));
    TRY(check_field(error, name, ".upper", m.upper, -reach, INFINITY));
    if (m.lower > m.upper)
        return FAIL(error, SCREE_INVALID, "%s.lower is %g, which is above the upper limit, %g",
                    name, (double)m.lower, (double)m.upper);
    return SCREE_OK;
}

scree_status check_joint_numbers(const scree_world *world, const scree_joint_def *def,
                                 scree_error *error)
{
    float reach = world_length(world, MAX_COORDINATE);
    TRY(check_count(error, "type", def->type, SCREE_JOINT_REVOLUTE, SCREE_JOINT_TARGET));
    TRY(check_vector(error, "anchor_a", def->anchor_a, 4 * reach));
    TRY(check_vector(error, "anchor_b", def->anchor_b, 4 * reach));
    TRY(check_vector(error, "axis", def->axis, 4 * reach));
    if (larger(fabsf(def->axis.x), fabsf(def->axis.y)) < 1e-20F)
        return FAIL(error, SCREE_INVALID, "axis has no length");
    TRY(check_size(error, "reference_angle", def->reference_angle, MAX_ANGLE));
    TRY(check_flags(error, def->flags, SCREE_JOINT_COLLIDE | SCREE_JOINT_IN_WORLD));
    TRY(check_motion("linear", def->linear, 4 * reach, world_length(world, MAX_SPEED), error));
    TRY(check_motion("angular", def->angular, MAX_ANGLE, MAX_SPEED, error));
    bool is_free = def->angular.lower == -INFINITY && def->angular.upper == INFINITY;
    if (!is_free && !(def->angular.upper - def->angular.lower <= 2 * (float)PI))
        return FAIL(
            error, SCREE_INVALID,
            "angular has limits %g and %g; an angle needs both, within a turn of each other",
            (double)def->angular.lower, (double)def->angular.upper);
    if (def->type == SCREE_JOINT_DISTANCE) {
        TRY(check_range(error, "linear.rest", def->linear.rest, 0, INFINITY));
        TRY(check_range(error, "linear.upper", def->linear.upper, 0, INFINITY));
    }
    TRY(check_range(error, "break_force", def->break_force, 0, INFINITY));
    return check_range(error, "break_torque", def->break_torque, 0, INFINITY);
}

scree_transform joint_body_transform(const scree_world *world, scree_body body)
{
    if (body.id == 0)
        return (scree_transform){.rotation = {1, 0}};
    uint32_t row = world->bodies.table.row_of_slot[(uint32_t)body.id];
    return (scree_transform){body_origin(&world->bodies, row), world->bodies.pose[row].rotation};
}

static void put_in_bodies(const scree_world *world, scree_joint_def *def)
{
    scree_transform a = joint_body_transform(world, def->body_a);
    scree_transform b = joint_body_transform(world, def->body_b);
    if (def->type == SCREE_JOINT_DISTANCE && def->linear.rest == 0)
        def->linear.rest = vec2_length(vec2_sub(def->anchor_b, def->anchor_a));
    def->anchor_a = vec2_unrotate(a.rotation, vec2_sub(def->anchor_a, a.position));
    def->anchor_b = vec2_unrotate(b.rotation, vec2_sub(def->anchor_b, b.position));
    def->axis = vec2_unrotate(a.rotation, def->axis);
    def->reference_angle = angle_of(vec2_unrotate(a.rotation, b.rotation));
    def->flags &= ~(uint32_t)SCREE_JOINT_IN_WORLD;
}

scree_status read_joint_def(const scree_world *world, const scree_joint_def *defs, uint32_t i,
                            scree_joint_def *def, scree_error *error)
{
    *def = DEFAULTS;
    TRY(def_read(def, sizeof *def, defs, i, error));
    def->size = sizeof *def;
    if (def->body_a.id)
        TRY(check_handle(error, "body_a", &world->bodies.table, def->body_a.id));
    TRY(check_handle(error, "body_b", &world->bodies.table, def->body_b.id));
    if (def->body_a.id == def->body_b.id)
        return FAIL(error, SCREE_INVALID,
                    "body_b is the same as body_a; a body cannot be joined to itself");
    TRY(check_joint_numbers(world, def, error));
    if (!(def->flags & SCREE_JOINT_IN_WORLD))
        return SCREE_OK;
    put_in_bodies(world, def);
    return check_joint_numbers(world, def, error);
}
