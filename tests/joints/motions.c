/* Springs, motors and limits, on every motion that has them. */
#include "rig.h"

#include <stdlib.h>

typedef struct freedom {
    scree_joint_type type;
    bool angular;
} freedom;

static const freedom FREEDOMS[] = {
    {SCREE_JOINT_REVOLUTE, true}, {SCREE_JOINT_WHEEL, true},  {SCREE_JOINT_PRISMATIC, false},
    {SCREE_JOINT_TARGET, true},   {SCREE_JOINT_WHEEL, false}, {SCREE_JOINT_DISTANCE, false},
};

/* A weightless block whose angle, or position along x, is governed by one motion. */
typedef struct stand {
    scree_world *world;
    scree_body block;
    scree_joint joint;
    bool angular;
    double inertia; /* or mass */
} stand;

static scree_joint_motion no_motion(void)
{
    return joint_at(SCREE_JOINT_REVOLUTE, WORLD, WORLD, 0, 0).linear;
}

static stand make_stand(freedom f, float density, scree_joint_motion motion)
{
    stand s = {make_world(weightless_world()), .angular = f.angular,
               .inertia = (double)density / (f.angular ? 6 : 1)};
    s.block = add_block(s.world, .density = density);
    scree_joint_def def = joint_at(f.type, WORLD, s.block, 0, 0);
    if (f.type == SCREE_JOINT_DISTANCE) {
        def.anchor_a.x = -50;
        motion.rest += 50;
        motion.lower += 50;
        motion.upper += 50;
    }
    *(f.angular ? &def.angular : &def.linear) = motion;
    s.joint = join(s.world, def);
    return s;
}

static double place_of(stand s)
{
    scree_pose pose = state_of(s.world, s.block).pose;
    return (double)(s.angular ? pose.angle : pose.position.x);
}

static double rate_of(stand s)
{
    scree_velocity velocity = state_of(s.world, s.block).velocity;
    return (double)(s.angular ? velocity.angular : velocity.linear.x);
}

static double effort_of(stand s)
{
    scree_joint_state state = joint_state(s.world, s.joint);
    return (double)(s.angular ? state.torque : state.force.x);
}

static void set_rate(stand s, float rate)
{
    scree_velocity velocity = {{s.angular ? 0 : rate, 0}, s.angular ? rate : 0};
    assert_ok(scree_body_set_velocity(s.world, s.block, velocity, NULL));
}

/* The tolerance allows for the damping that implicit steps add. */
Test(motions, a_spring_has_its_frequency_and_damping_whatever_the_mass)
{
    for (uint32_t i = 0; i < 2 * COUNT(FREEDOMS); i++) {
        scree_joint_motion spring = no_motion();
        spring.hertz = 0.5F;
        spring.damping_ratio = 0.2F;
        spring.rest = 0.5F;
        stand s = make_stand(FREEDOMS[i / 2], i % 2 ? 300 : 1, spring);
        double omega = TURN * 0.5, decay = 0.2 * omega, damped = omega * sqrt(1 - 0.2 * 0.2);
        for (int quarter = 1; quarter < 16; quarter++) {
            double t = quarter / 4.0;
            step(s.world, 15);
            double left = exp(-decay * t) * (cos(damped * t) + decay / damped * sin(damped * t));
            expect_near(place_of(s), 0.5 * (1 - left), 0.005);
        }
        scree_world_destroy(s.world);
    }
}

Test(motions, a_spring_with_no_damping_keeps_ringing)
{
    static const float frequencies[] = {0.5F, 2, 11};
    for (uint32_t i = 0; i < COUNT(frequencies) * COUNT(FREEDOMS); i++) {
        scree_joint_motion spring = no_motion();
        spring.hertz = frequencies[i / COUNT(FREEDOMS)];
        spring.damping_ratio = 0;
        spring.rest = 0.2F;
        stand s = make_stand(FREEDOMS[i % COUNT(FREEDOMS)], 1, spring);
        double swing = 0;
        int crossings = 0;
        for (int k = 0; k < 600; k++) {
            double before = place_of(s) - 0.2;
            step(s.world, 1);
            crossings += before * (place_of(s) - 0.2) < 0;
            swing = k < 480 ? 0 : fmax(swing, fabs(before));
        }
        expect_within(swing, 0.2, 0.02);
        expect_within(crossings, 20 * spring.hertz, 0.01);
        scree_world_destroy(s.world);
    }
}

/* Together they are far stiffer than a sub-step can follow. */
Test(motions, many_springs_on_one_body_are_stable)
{
    static const float frequencies[] = {3, 20, 1e4F};
    for (uint32_t i = 0; i < COUNT(frequencies); i++) {
        scree_world *world = make_world(weightless_world());
        scree_body hub = add_block(world, .velocity = {1, 0});
        for (int k = 0; k < 300; k++) {
            scree_joint_def def = link_between(world, WORLD, hub);
            def.anchor_a = (scree_vec2){5 * cosf((float)k), 5 * sinf((float)k)};
            def.linear.hertz = frequencies[i];
            def.linear.damping_ratio = 0;
            def.linear.rest = 5;
            join(world, def);
        }
        for (int k = 0; k < 120; k++) {
            step(world, 1);
            cr_assert_lt(speed_of(world, hub), 1.2, "%g Hz, step %d", (double)frequencies[i], k);
        }
        scree_world_destroy(world);
    }
}

Test(motions, a_cloth_of_any_stiffness_comes_to_rest)
{
    enum { SIDE = 6 };
    static const float frequencies[] = {30, 96, 144, 1e4F};
    for (uint32_t f = 0; f < COUNT(frequencies); f++) {
        scree_world *world = make_world(default_world());
        scree_body knots[SIDE * SIDE];
        for (int i = 0; i < SIDE * SIDE; i++) {
            int row = i / SIDE;
            knots[i] = add_body(world, circle(0.1F), .at = {(float)(i % SIDE), (float)-row},
                                .type = row ? SCREE_BODY_DYNAMIC : SCREE_BODY_STATIC);
            for (int other = 0; row && other < i; other++) {
                if (abs(other % SIDE - i % SIDE) > 1 || other / SIDE < row - 1)
                    continue;
                scree_joint_def def = link_between(world, knots[other], knots[i]);
                def.linear.hertz = frequencies[f];
                def.linear.rest =
                    hypotf(def.anchor_a.x - def.anchor_b.x, def.anchor_a.y - def.anchor_b.y);
                join(world, def);
            }
        }
        step(world, 300);
        for (int i = 0; i < SIDE * SIDE; i++)
            expect_near(speed_of(world, knots[i]), 0, 0.01);
        scree_world_destroy(world);
    }
}

Test(motions, a_spring_exerts_no_more_than_its_force)
{
    for (uint32_t i = 0; i < COUNT(FREEDOMS); i++) {
        scree_joint_motion spring = no_motion();
        spring.hertz = 10;
        spring.rest = 2;
        spring.spring_force = 0.1F;
        stand s = make_stand(FREEDOMS[i], 1, spring);
        step(s.world, 60);
        expect_within(rate_of(s), 0.1 / s.inertia, 0.005);
        scree_world_destroy(s.world);
    }
}

Test(motions, a_motor_accelerates_with_its_force_and_then_holds_its_speed)
{
    for (uint32_t i = 0; i < COUNT(FREEDOMS); i++) {
        scree_joint_motion motor = no_motion();
        motor.motor_speed = -3;
        motor.motor_force = 4;
        stand s = make_stand(FREEDOMS[i], 2, motor);
        step(s.world, 12);
        expect_within(rate_of(s), -4 / s.inertia * 0.2, 0.005);
        expect_within(effort_of(s), -4, 0.005);
        step(s.world, 120);
        expect_within(rate_of(s), -3, 0.001);
        expect_near(effort_of(s), 0, 0.01);
        scree_world_destroy(s.world);
    }
}

Test(motions, a_motor_at_no_speed_is_friction)
{
    for (uint32_t i = 0; i < COUNT(FREEDOMS); i++) {
        scree_joint_motion brake = no_motion();
        brake.motor_force = 1;
        stand s = make_stand(FREEDOMS[i], 3, brake);
        set_rate(s, 1);
        step(s.world, 240);
        expect_within(place_of(s), s.inertia / 2, 0.02);
        expect_near(rate_of(s), 0, 1e-5);
        scree_world_destroy(s.world);
    }
}

Test(motions, limits_stop_a_fast_body_and_a_motor_on_either_side)
{
    for (uint32_t i = 0; i < 2 * COUNT(FREEDOMS); i++) {
        float sign = i % 2 ? 1 : -1;
        scree_joint_motion motion = no_motion();
        motion.lower = -0.5F;
        motion.upper = 3.5F;
        motion.motor_speed = 40 * sign;
        motion.motor_force = 10;
        stand s = make_stand(FREEDOMS[i / 2], 1, motion);
        set_rate(s, 40 * sign);
        double place = 0;
        for (int n = 0; n < 60; n++) {
            step(s.world, 1);
            place = s.angular ? (double)joint_state(s.world, s.joint).angle : place_of(s);
            expect_near(place, 1.5, 2.01);
        }
        expect_near(place, 1.5F + 2 * sign, 0.005);
        expect_near(rate_of(s), 0, 0.001);
        scree_world_destroy(s.world);
    }
}

/* An arm of weight 10 whose centre is 2 from the hinge needs a torque of 20. */
Test(motions, a_motor_lifts_a_load_only_above_its_stall_torque)
{
    for (int torque = 19; torque <= 21; torque += 2) {
        scree_world *world = make_world(default_world());
        scree_body arm = add_block(world, .at = {2, 0});
        scree_joint_def def = joint_at(SCREE_JOINT_REVOLUTE, WORLD, arm, 0, 0);
        def.angular.motor_speed = 5;
        def.angular.motor_force = (float)torque;
        scree_joint hinge = join(world, def);
        step(world, 30);
        expect_within(state_of(world, arm).velocity.angular, (torque - 20) / (4 + 1 / 6.0) / 2,
                      0.03);
        expect_within(joint_state(world, hinge).torque, torque, 0.001);
        scree_world_destroy(world);
    }
}

Test(motions, a_slow_motor_stays_awake_until_it_stalls)
{
    scree_world *world = make_world(sleepy_world());
    scree_body lift = add_block(world);
    scree_joint_def def = joint_at(SCREE_JOINT_PRISMATIC, WORLD, lift, 0, 0);
    def.axis = (scree_vec2){0, 1};
    def.linear.motor_speed = 0.03F;
    def.linear.motor_force = 50;
    def.linear.upper = 0.2F;
    join(world, def);
    step(world, 300);
    expect_within(state_of(world, lift).center.y, 0.15, 0.01);
    step(world, 240);
    cr_expect_not(state_of(world, lift).awake);
    scree_world_destroy(world);
}
