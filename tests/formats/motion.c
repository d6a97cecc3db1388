/* What no call can read from an old snapshot shows in how its bodies go on. */
#include "fixture.h"

static double distance(scree_vec2 a, scree_vec2 b)
{
    return hypot((double)a.x - (double)b.x, (double)a.y - (double)b.y);
}

/* Without the impulses that held them, these sag at once. */
static void check_steady(fixture *f)
{
    enum { MAX_BODIES = 1024 };
    static scree_velocity before[MAX_BODIES];
    size_t count = noted(f, "steady");
    cr_assert(count > 0 && count <= MAX_BODIES);
    for (size_t i = 0; i < count; i++)
        before[i] = state_of(f->world, noted_body(f, "steady", i)).velocity;
    for (int s = 1; s <= 30; s++) {
        advance(f, 1);
        for (size_t i = 0; i < count; i++) {
            scree_velocity now = state_of(f->world, noted_body(f, "steady", i)).velocity;
            double change = distance(now.linear, before[i].linear) +
                            fabs((double)(now.angular - before[i].angular));
            if (!(change < 0.001))
                cr_assert_fail("%s: steady[%zu] is off by %g in step %d", f->path, i, change, s);
        }
    }
}

Test(motion, bodies_in_balance_stay_so)
{
    with_fixture("pyramid", check_steady);
    with_fixture("resting", check_steady);
    with_fixture("catalog", check_steady);
}

static void expect_awake(const fixture *f, const char *list, uint32_t awake)
{
    cr_assert_gt(noted(f, list), 0);
    for (size_t i = 0; i < noted(f, list); i++)
        cr_expect_eq(state_of(f->world, noted_body(f, list, i)).awake, awake, "%s[%zu]", list, i);
}

static void expect_at_rest(const fixture *f, const char *list)
{
    for (size_t i = 0; i < noted(f, list); i++)
        expect_near(speed_of(f->world, noted_body(f, list, i)), 0, 0.001);
}

static void check_sleepers(fixture *f)
{
    for (int i = 0; i < 30; i++) {
        advance(f, 1);
        expect_awake(f, "sleeping_stack", 0);
        expect_awake(f, "sleeping_chain", 0);
        expect_awake(f, "waking_stack", 1);
        expect_at_rest(f, "waking_stack");
    }
}

Test(motion, sleepers_sleep_on_and_a_pending_wake_is_kept)
{
    with_fixture("resting", check_sleepers);
}

static void wake_and_watch(const fixture *f, const char *list)
{
    scree_body one = noted_body(f, list, 2);
    assert_ok(scree_bodies_wake(f->world, &one, 0, 1, NULL));
    for (int i = 0; i < 5; i++) {
        advance(f, 1);
        expect_awake(f, list, 1);
        expect_at_rest(f, list);
    }
}

static void check_waking(fixture *f)
{
    wake_and_watch(f, "sleeping_stack");
    expect_awake(f, "sleeping_chain", 0);
    wake_and_watch(f, "sleeping_chain");
}

Test(motion, an_island_wakes_whole_and_alone_and_stays_at_rest)
{
    with_fixture("resting", check_waking);
}

static void check_drowsy(fixture *f)
{
    expect_awake(f, "drowsy", 1);
    advance(f, (int)(0.5F * settings_of(f).sleep_time / f->dt));
    expect_awake(f, "drowsy", 0);
}

Test(motion, time_spent_calm_counts_towards_sleep)
{
    with_fixture("resting", check_drowsy);
}

/* Each crate presses on what is below with the weight of itself and all above it. */
static void expect_weights(const fixture *f, const char *stack)
{
    size_t height = noted(f, stack);
    cr_assert_gt(height, 1);
    double above = 0;
    for (size_t i = height; i-- > 0;) {
        scree_body body = noted_body(f, stack, i);
        scree_touch touches[2];
        uint32_t count;
        assert_ok(
            scree_body_get_touches(f->world, body, touches, sizeof *touches, 2, &count, NULL));
        cr_assert_eq(count, i + 1 == height ? 1 : 2, "%s[%zu] has %u touches", stack, i, count);
        double weight = (double)state_of(f->world, body).mass * GRAVITY;
        for (uint32_t t = 0; t < count; t++) {
            expect_near(fabsf(touches[t].normal.y), 1, 1e-4);
            expect_within(touches[t].impulse / f->dt,
                          touches[t].normal.y < 0 ? above + weight : above, 0.001);
        }
        above += weight;
    }
}

static void check_touches(fixture *f)
{
    for (int i = 0; i < 2; i++) {
        expect_weights(f, "sleeping_stack");
        expect_weights(f, "waking_stack");
        expect_weights(f, "awake_stack");
        advance(f, 1);
    }
}

Test(motion, the_touches_of_a_stack_give_its_weight)
{
    with_fixture("resting", check_touches);
}

static void check_sliding(fixture *f)
{
    scree_body puck = noted_body(f, "sliding", 0);
    double before = speed_of(f->world, puck);
    advance(f, 1);
    /* The puck's coefficient is 0.15, or 0.9 while stuck, and the ground's 0.6. */
    expect_within(before - speed_of(f->world, puck), sqrt(0.15 * 0.6) * GRAVITY * (double)f->dt,
                  0.02);
}

Test(motion, a_sliding_body_has_sliding_friction)
{
    with_fixture("resting", check_sliding);
}

static void check_push(fixture *f)
{
    const json_t *push = json_object_get(f->notes, "push");
    double impulse[3];
    for (size_t i = 0; i < 3; i++)
        impulse[i] = json_real_value(json_array_get(push, i)) * (double)f->dt;
    for (int i = 0; i < 2; i++) {
        advance(f, 1);
        scree_body_state state = state_of(f->world, noted_body(f, "pushed", 0));
        expect_within(state.velocity.linear.x * state.mass, impulse[0], 1e-4);
        expect_within(state.velocity.linear.y * state.mass, impulse[1], 1e-4);
        expect_within(state.velocity.angular * state.inertia, impulse[2], 1e-4);
    }
}

Test(motion, a_pending_force_acts_for_one_step)
{
    with_fixture("catalog", check_push);
}

/* Steps once, and checks a body that nothing but gravity acts on. */
static void expect_free_fall(const fixture *f, scree_body body)
{
    scree_world_def def = settings_of(f);
    scree_body_state before = state_of(f->world, body);
    advance(f, 1);
    scree_vec2 now = state_of(f->world, body).velocity.linear;
    float scale = def.units_per_meter * before.damping.gravity_scale * f->dt;
    expect_near(now.x - before.velocity.linear.x, def.gravity.x * scale, 1e-4);
    expect_near(now.y - before.velocity.linear.y, def.gravity.y * scale, 1e-4);
}

static void check_flight(fixture *f)
{
    scree_body damped = noted_body(f, "damped", 0);
    scree_body_state before = state_of(f->world, damped);
    size_t steps = noted(f, "falling");
    cr_assert_gt(steps, 0);
    for (size_t i = 0; i < steps; i++)
        expect_free_fall(f, noted_body(f, "falling", i));
    float time = (float)steps * f->dt;
    scree_velocity now = state_of(f->world, damped).velocity;
    expect_within(now.linear.x,
                  before.velocity.linear.x * expf(-before.damping.linear_damping * time), 0.001);
    expect_within(now.angular,
                  before.velocity.angular * expf(-before.damping.angular_damping * time), 0.001);
}

Test(motion, gravity_and_damping_act_as_they_were_set)
{
    with_fixture("catalog", check_flight);
}

static void check_absent(fixture *f)
{
    enum { ABSENT = 3 };
    cr_assert_eq(noted(f, "absent"), ABSENT);
    scree_body bodies[ABSENT];
    scree_vec2 places[ABSENT];
    for (size_t i = 0; i < ABSENT; i++) {
        bodies[i] = noted_body(f, "absent", i);
        places[i] = state_of(f->world, bodies[i]).center;
    }
    advance(f, 5);
    for (size_t i = 0; i < ABSENT; i++)
        cr_expect_eq(distance(state_of(f->world, bodies[i]).center, places[i]), 0);
    assert_ok(
        scree_bodies_set_enabled(f->world, bodies, sizeof *bodies, ABSENT, &(uint8_t){1}, 0, NULL));
    for (size_t i = 0; i < ABSENT; i++)
        expect_free_fall(f, bodies[i]);
    cr_expect_eq(stats_of(f->world).lost, 0);
}

Test(motion, disabled_and_lost_bodies_wait_until_they_are_enabled)
{
    with_fixture("catalog", check_absent);
}
