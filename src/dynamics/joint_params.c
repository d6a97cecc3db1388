#include "dynamics/joint_params.h"

#include "base/trig.h"

static const joint_hold LOCK = {.hertz = RIGID, .most = INFINITY};
static const joint_drive NO_DRIVE = {.lower = -NO_LIMIT, .upper = NO_LIMIT};

static joint_hold spring_of(scree_joint_motion motion, float middle)
{
    if (motion.hertz == 0)
        return (joint_hold){0};
    return (joint_hold){motion.rest - middle, motion.hertz, motion.damping_ratio,
                        motion.spring_force};
}

static void free_motion(joint_params *params, int which, scree_joint_motion motion, float middle)
{
    params->hold[which] = spring_of(motion, middle);
    params->drive[which] = (joint_drive){motion.motor_speed, motion.motor_force,
                                         larger(motion.lower - middle, -NO_LIMIT),
                                         lesser(motion.upper - middle, NO_LIMIT)};
}

static uint32_t rows_of_motion(const joint_params *params, int which)
{
    joint_drive drive = params->drive[which];
    uint32_t rows = (params->hold[which].most > 0 ? ROW_HOLD : 0U) |
                    (drive.motor_force > 0 ? ROW_MOTOR : 0U) |
                    (drive.lower > -NO_LIMIT || drive.upper < NO_LIMIT ? ROW_LIMITS : 0U);
    return rows << 3 * which;
}

static void choose_rows(const scree_joint_def *def, joint_params *params)
{
    float middle = joint_middle_angle(def);
    switch (def->type) {
    case SCREE_JOINT_REVOLUTE:
        params->point = LOCK;
        free_motion(params, TURN, def->angular, middle);
        break;
    case SCREE_JOINT_PRISMATIC:
        params->has_across = 1;
        params->hold[TURN] = LOCK;
        free_motion(params, SLIDE, def->linear, 0);
        break;
    case SCREE_JOINT_DISTANCE:
        params->is_distance = 1;
        free_motion(params, SLIDE, def->linear, 0);
        if (!rows_of_motion(params, SLIDE))
            params->hold[SLIDE] = (joint_hold){def->linear.rest, RIGID, 0, INFINITY};
        break;
    case SCREE_JOINT_WELD:
        params->point = def->linear.hertz > 0 ? spring_of(def->linear, 0) : LOCK;
        params->hold[TURN] = def->angular.hertz > 0 ? spring_of(def->angular, middle) : LOCK;
        break;
    case SCREE_JOINT_WHEEL:
        params->has_across = 1;
        free_motion(params, SLIDE, def->linear, 0);
        free_motion(params, TURN, def->angular, middle);
        break;
    default:
        params->point = def->linear.hertz > 0 ? spring_of(def->linear, 0)
                                              : (joint_hold){.most = def->linear.motor_force};
        free_motion(params, TURN, def->angular, middle);
    }
}

static vec2 unit(vec2 a)
{
    double length = sqrt((double)a.x * (double)a.x + (double)a.y * (double)a.y);
    return (vec2){(float)((double)a.x / length), (float)((double)a.y / length)};
}

void joint_compile(joints *joints, const bodies *bodies, uint32_t slot)
{
    const scree_joint_def *def = &joints->def[slot];
    uint32_t a = joint_body_row(joints, bodies, slot, 0);
    uint32_t b = joint_body_row(joints, bodies, slot, 1);
    double reference = (double)def->reference_angle + (double)joint_middle_angle(def);
    position fixed_anchor = position_add(def->offset, def->anchor_a);
    joint_params *params = &joints->params[slot];
    *params = (joint_params){
        .lever_a = a == NO_SLOT ? position_rounded(fixed_anchor)
                                : vec2_sub(def->anchor_a, bodies->detail[a].local_center),
        .lever_b = vec2_sub(def->anchor_b, bodies->detail[b].local_center),
        .axis = unit(def->axis),
        .reference = reference == 0 ? (vec2){1, 0} : rotation_of(reference),
        .drive = {NO_DRIVE, NO_DRIVE},
        .break_force = def->break_force,
        .break_torque = def->break_torque};
    joints->anchor_residue[slot] = (pose_residue){.center = position_residue(fixed_anchor)};
    choose_rows(def, params);
    float most = params->point.most;
    joints->rows[slot] =
        (uint16_t)(rows_of_motion(params, SLIDE) | rows_of_motion(params, TURN) |
                   (params->has_across > 0 ? ROW_ACROSS : 0U) | (most > 0 ? ROW_POINT : 0U) |
                   (params->point.hertz != RIGID ? ROW_POINT_VARIES : 0U) |
                   (lesser(def->break_force, def->break_torque) < INFINITY ? ROW_BREAKS : 0U));
}
