#include "joints_box2d.h"

#include <math.h>

/* Box2D wants finite limits. */
static const float FAR = 1e5F;

/* Its definitions give these fields the same names. */
#define COPY_SPRING_AND_LIMIT(to, from)                               \
    ((to).enableSpring = (from).hertz > 0, (to).hertz = (from).hertz, \
     (to).dampingRatio = (from).damping_ratio,                        \
     (to).enableLimit = isfinite((from).lower) || isfinite((from).upper))

bool box2d_has_joint(const scree_joint_def *def)
{
    const scree_joint_motion *linear = &def->linear, *angular = &def->angular;
    if (isfinite(def->break_force) || isfinite(def->break_torque) ||
        isfinite(linear->spring_force) || isfinite(angular->spring_force))
        return false;
    if (def->type == SCREE_JOINT_WHEEL)
        return linear->rest == 0 && linear->motor_force == 0 && angular->hertz == 0 &&
               isinf(angular->upper);
    return def->type != SCREE_JOINT_TARGET &&
           (isinf(angular->upper) || fmaxf(-angular->lower, angular->upper) < 0.99F * B2_PI);
}

static void add_revolute(b2WorldId world, b2JointDef base, const scree_joint_def *from)
{
    b2RevoluteJointDef def = b2DefaultRevoluteJointDef();
    def.base = base;
    COPY_SPRING_AND_LIMIT(def, from->angular);
    def.targetAngle = from->angular.rest;
    def.lowerAngle = def.enableLimit ? from->angular.lower : 0;
    def.upperAngle = def.enableLimit ? from->angular.upper : 0;
    def.enableMotor = from->angular.motor_force > 0;
    def.maxMotorTorque = from->angular.motor_force;
    def.motorSpeed = from->angular.motor_speed;
    b2CreateRevoluteJoint(world, &def);
}

static void add_prismatic(b2WorldId world, b2JointDef base, const scree_joint_def *from)
{
    b2PrismaticJointDef def = b2DefaultPrismaticJointDef();
    def.base = base;
    COPY_SPRING_AND_LIMIT(def, from->linear);
    def.targetTranslation = from->linear.rest;
    def.lowerTranslation = fmaxf(from->linear.lower, -FAR);
    def.upperTranslation = fminf(from->linear.upper, FAR);
    def.enableMotor = from->linear.motor_force > 0;
    def.maxMotorForce = from->linear.motor_force;
    def.motorSpeed = from->linear.motor_speed;
    b2CreatePrismaticJoint(world, &def);
}

static void add_distance(b2WorldId world, b2JointDef base, const scree_joint_def *from)
{
    b2DistanceJointDef def = b2DefaultDistanceJointDef();
    def.base = base;
    COPY_SPRING_AND_LIMIT(def, from->linear);
    def.enableSpring = !is_rod(from); /* at 0 Hz it only frees the length */
    def.length = from->linear.rest;
    def.minLength = fmaxf(from->linear.lower, 0);
    def.maxLength = fminf(from->linear.upper, FAR);
    def.enableMotor = from->linear.motor_force > 0;
    def.maxMotorForce = from->linear.motor_force;
    def.motorSpeed = from->linear.motor_speed;
    b2CreateDistanceJoint(world, &def);
}

static void add_weld(b2WorldId world, b2JointDef base, const scree_joint_def *from)
{
    b2WeldJointDef def = b2DefaultWeldJointDef();
    def.base = base;
    def.linearHertz = from->linear.hertz;
    def.linearDampingRatio = from->linear.damping_ratio;
    def.angularHertz = from->angular.hertz;
    def.angularDampingRatio = from->angular.damping_ratio;
    b2CreateWeldJoint(world, &def);
}

static void add_wheel(b2WorldId world, b2JointDef base, const scree_joint_def *from)
{
    b2WheelJointDef def = b2DefaultWheelJointDef();
    def.base = base;
    COPY_SPRING_AND_LIMIT(def, from->linear);
    def.lowerTranslation = fmaxf(from->linear.lower, -FAR);
    def.upperTranslation = fminf(from->linear.upper, FAR);
    def.enableMotor = from->angular.motor_force > 0;
    def.maxMotorTorque = from->angular.motor_force;
    def.motorSpeed = from->angular.motor_speed;
    b2CreateWheelJoint(world, &def);
}

static b2Transform frame(scree_vec2 anchor, float angle)
{
    return (b2Transform){{anchor.x, anchor.y}, {cosf(angle), sinf(angle)}};
}

void box2d_add_joints(const model *m, b2WorldId world, const b2BodyId *bodies)
{
    static void (*const add[])(b2WorldId, b2JointDef, const scree_joint_def *) = {
        [SCREE_JOINT_REVOLUTE] = add_revolute, [SCREE_JOINT_PRISMATIC] = add_prismatic,
        [SCREE_JOINT_DISTANCE] = add_distance, [SCREE_JOINT_WELD] = add_weld,
        [SCREE_JOINT_WHEEL] = add_wheel,
    };
    b2BodyDef fixed = b2DefaultBodyDef();
    b2BodyId ground = b2CreateBody(world, &fixed);
    for (uint32_t i = 0; i < m->scene.joint_count; i++) {
        const scene_joint *joint = &m->scene.joints[i];
        const scree_joint_def *def = &m->joints[i];
        float axis = atan2f(def->axis.y, def->axis.x);
        b2JointDef base = b2DefaultRevoluteJointDef().base;
        base.bodyIdA = joint->a == SCENE_WORLD ? ground : bodies[joint->a];
        base.bodyIdB = bodies[joint->b];
        base.localFrameA = frame(def->anchor_a, axis);
        base.localFrameB = frame(def->anchor_b, axis - def->reference_angle);
        base.constraintHertz = m->scene.settings.joint_hertz;
        base.constraintDampingRatio = m->scene.settings.joint_damping_ratio;
        base.collideConnected = def->flags & SCREE_JOINT_COLLIDE;
        add[def->type](world, base, def);
    }
}
