/* Time steps of any length up to a sixtieth of a second, in any order. */
#include "dice.h"
#include "rig.h"

enum { TEN = 10, PATTERNS = 6 };

typedef struct frame_clock {
    dice dice;
    uint32_t pattern, steps;
} frame_clock;

static float next_step(frame_clock *clock)
{
    uint32_t i = clock->steps++;
    switch (clock->pattern) {
    case 0: /* a full step, and then what is left of an uneven frame */
        return i % 2 ? fmaxf(between(&clock->dice, -0.05F, 0.05F) * DT, 1e-6F) : DT;
    case 1:
        return i % 2 ? 1e-6F : DT;
    case 2:
        return i % 8 ? 1e-6F : DT;
    case 3:
        return between(&clock->dice, 1e-6F, DT);
    case 4:
        return DT * powf(10, between(&clock->dice, -4.2F, 0));
    default: /* slow motion that comes and goes */
        return i % 400 < 380 ? 5e-4F : DT;
    }
}

/* Of any body, once the first second is over. */
static double fastest_speed(scree_world *world, const scree_body *bodies, uint32_t pattern)
{
    frame_clock clock = {{pattern}, pattern % PATTERNS, 0};
    double fastest = 0;
    for (double time = 0; time < 4;) {
        float dt = next_step(&clock);
        assert_ok(scree_world_step(world, dt, NULL));
        time += (double)dt;
        for (int i = 0; time > 1 && i < TEN; i++)
            fastest = fmax(fastest, speed_of(world, bodies[i]));
    }
    return fastest;
}

Test(steps, a_stack_stays_still)
{
    for (uint32_t pattern = 0; pattern < PATTERNS * seeds(1); pattern++) {
        scree_world *world = make_world(default_world());
        add_ground(world);
        scree_body boxes[TEN];
        for (int i = 0; i < TEN; i++)
            boxes[i] = add_block(world, .at = {0, 0.5F + (float)i});
        double fastest = fastest_speed(world, boxes, pattern);
        cr_expect_lt(fastest, 0.15, "pattern %u: %g m/s", pattern, fastest);
        scree_world_destroy(world);
    }
}

/* The top joint bears up to twice the chain's weight as it takes up the slack, and would break at
 * three times. */
Test(steps, a_hanging_chain_stays_still_and_bears_its_weight)
{
    for (uint32_t pattern = 0; pattern < PATTERNS * seeds(1); pattern++) {
        scree_world *world = make_world(default_world());
        scree_body links[TEN];
        scree_joint joints[TEN];
        for (int i = 0; i < TEN; i++) {
            links[i] = add_body(world, box(0.2F, 1), .at = {0, -0.5F - (float)i}, .density = 5);
            scree_joint_def def =
                joint_at(SCREE_JOINT_REVOLUTE, i ? links[i - 1] : WORLD, links[i], 0, (float)-i);
            def.break_force = 3 * TEN * GRAVITY;
            joints[i] = join(world, def);
        }
        double fastest = fastest_speed(world, links, pattern);
        cr_expect_lt(fastest, 0.1, "pattern %u: %g m/s", pattern, fastest);
        expect_within(joint_state(world, joints[0]).force.y, TEN * GRAVITY, 0.2);
        scree_world_destroy(world);
    }
}

/* The impulse of an impact is not a force, and must not grow with the next step. */
Test(steps, an_impact_in_a_microsecond_is_not_magnified)
{
    for (int tiny_steps = 1; tiny_steps < 4; tiny_steps++) {
        scree_world *world = make_world(default_world());
        add_ground(world);
        scree_body boxes[TEN];
        for (int i = 0; i < TEN; i++)
            boxes[i] =
                add_block(world, .at = {0, 0.5F + (float)i}, .velocity = {0, -0.1F * (float)i});
        for (int i = 0; i < tiny_steps; i++)
            assert_ok(scree_world_step(world, 1e-6F, NULL));
        step(world, 1);
        for (int i = 0; i < TEN; i++)
            cr_expect_lt(speed_of(world, boxes[i]), 1);
        scree_world_destroy(world);
    }
}

/* Steps that change in time with a spring would pump it. */
Test(steps, no_spring_gains_energy)
{
    for (uint32_t run = 0; run < 20 * (PATTERNS + 1); run++) {
        scree_world *world = make_world(weightless_world());
        scree_body bob = add_block(world, .velocity = {1, 0});
        scree_joint_def def = link_between(world, WORLD, bob);
        def.anchor_a.x = -5;
        def.linear.rest = 5;
        def.linear.hertz = 4 * (float)(1 + run % 20);
        def.linear.damping_ratio = 0;
        join(world, def);
        frame_clock clock = {{run}, run / 20, 0};
        double fastest = 0;
        for (int i = 0; i < 400; i++) {
            float dt = clock.pattern < PATTERNS ? next_step(&clock) : DT / (float)(1 + i % 2);
            assert_ok(scree_world_step(world, dt, NULL));
            fastest = fmax(fastest, speed_of(world, bob));
        }
        cr_expect_lt(fastest, 1.5, "run %u: %g m/s", run, fastest);
        scree_world_destroy(world);
    }
}
