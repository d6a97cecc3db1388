#include "world/limits.h"

#include "base/trig.h"

#include <float.h>

scree_status check_physics(const scree_world_def *def, scree_error *error)
{
    TRY(check_range(error, "units_per_meter", def->units_per_meter, 1e-3F, 1e4F));
    /* The inertia of a body under 1e-6 units across would be near LEAST_INERTIA. */
    float least_size = 1e-6F / lesser(def->units_per_meter, 1);
    TRY(check_range(error, "body_size", def->body_size, least_size * (1 - 2 * FLT_EPSILON), 1e4F));
    TRY(check_vector(error, "gravity", def->gravity, 1e7F));
    TRY(check_count(error, "substeps", def->substeps, 1, 256));
    TRY(check_range(error, "contact_hertz", def->contact_hertz, 1e-3F, 1e9F));
    TRY(check_range(error, "contact_damping_ratio", def->contact_damping_ratio, 0, 1e4F));
    TRY(check_range(error, "joint_hertz", def->joint_hertz, 1e-3F, 1e9F));
    TRY(check_range(error, "joint_damping_ratio", def->joint_damping_ratio, 0, 1e4F));
    TRY(check_range(error, "contact_slop", def->contact_slop, 0, 1));
    TRY(check_range(error, "max_push_speed", def->max_push_speed, 0, MAX_SPEED));
    TRY(check_range(error, "bounce_threshold", def->bounce_threshold, 0, INFINITY));
    TRY(check_count(error, "sleep", def->sleep, 0, 1));
    TRY(check_range(error, "sleep_speed", def->sleep_speed, 1e-6F, MAX_SPEED));
    TRY(check_range(error, "sleep_time", def->sleep_time, 1e-3F, 1e4F));
    TRY(check_count(error, "continuous", def->continuous, 0, 1));
    TRY(check_range(error, "hit_speed", def->hit_speed, 0, INFINITY));
    TRY(check_count(error, "sleep_events", def->sleep_events, 0, 1));
    TRY(check_count(error, "y_down", def->y_down, 0, 1));
    TRY(check_count(error, "friction_rule", def->friction_rule, 0, SCREE_COMBINE_PRODUCT));
    TRY(check_count(error, "restitution_rule", def->restitution_rule, 0, SCREE_COMBINE_PRODUCT));
    return check_range(error, "max_speed", def->max_speed, 1e-6F, INFINITY);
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
    float reach = world_units(world, MAX_COORDINATE);
    TRY(check_count(error, "type", def->type, SCREE_JOINT_REVOLUTE, SCREE_JOINT_TARGET));
    TRY(check_offset_point(error, "anchor_a", def->anchor_a, def->offset, 4 * reach));
    TRY(check_offset_point(error, "anchor_b", def->anchor_b,
                           def->flags & SCREE_JOINT_IN_WORLD ? def->offset : (position){0, 0},
                           4 * reach));
    if (def->body_a.id && !(def->flags & SCREE_JOINT_IN_WORLD) &&
        (def->offset.x != 0 || def->offset.y != 0))
        return FAIL(error, SCREE_INVALID, "offset is set, but no anchor is in world coordinates");
    TRY(check_vector(error, "axis", def->axis, 4 * reach));
    if (larger(fabsf(def->axis.x), fabsf(def->axis.y)) < 1e-20F)
        return FAIL(error, SCREE_INVALID, "axis has no length");
    TRY(check_size(error, "reference_angle", def->reference_angle, MAX_ANGLE));
    TRY(check_flags(error, def->flags, SCREE_JOINT_COLLIDE | SCREE_JOINT_IN_WORLD));
    TRY(check_motion("linear", def->linear, 4 * reach, world_units(world, MAX_SPEED), error));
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
