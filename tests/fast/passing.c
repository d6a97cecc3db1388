/* No body passes through another, whatever their types and flags. */
#include "dice.h"
#include "fixture.h"

enum { PLACES = 50 };

/* A shot flies along +x at a door, which is across x = 0 and moves at `door_speed`. */
typedef struct volley {
    uint32_t kind, flags;
    float reach, speed;
    scree_body_type door_type;
    float thickness, door_speed;
    bool door_sleeps, shot_sleeps;
} volley;

static bool passes_door(volley v, float phase)
{
    scree_world_def def = weightless_world();
    def.sleep = 1;
    scree_world *world = make_world(def);
    float lead = v.reach + v.thickness + (v.speed - v.door_speed) * DT * (1 + phase);
    scree_body door = add_body(world, box(v.thickness, 40), .type = v.door_type, .density = 20);
    if (v.door_sleeps)
        step_until_asleep(world);
    scree_body shot = add_assorted(world, v.kind, v.reach,
                                   SPEC(.at = {-lead, 0}, .angle = 6 * phase, .flags = v.flags));
    if (v.shot_sleeps)
        step(world, 60);
    set_velocity(world, shot, v.speed, 0);
    set_velocity(world, door, v.door_speed, 0);
    step(world, 8);
    bool has_passed = state_of(world, shot).center.x > state_of(world, door).center.x;
    scree_world_destroy(world);
    return has_passed;
}

static void expect_none_to_pass(volley v)
{
    int passed = 0;
    for (int place = 0; place < PLACES; place++)
        passed += passes_door(v, (float)place / PLACES);
    cr_expect_eq(passed, 0, "kind %u, flags %u at %g; door of type %d, %g thick, at %g: %d passed",
                 v.kind, v.flags, (double)v.speed, v.door_type, (double)v.thickness,
                 (double)v.door_speed, passed);
}

Test(passing, a_ball_that_is_no_bullet_is_stopped_by_a_door_that_can_move)
{
    volley v = {.reach = 0.1F, .speed = 60, .door_type = SCREE_BODY_DYNAMIC, .thickness = 0.5F};
    expect_none_to_pass(v);
    v.door_sleeps = true;
    expect_none_to_pass(v);
    v.door_sleeps = false;
    v.door_type = SCREE_BODY_KINEMATIC;
    expect_none_to_pass(v);
}

Test(passing, no_shape_passes_a_thin_door_that_stands_nears_or_flees)
{
    static const float speeds[][2] = {{25, 0}, {900, 0}, {40, -40}, {200, 120}};
    for (uint32_t kind = 0; kind < ASSORTED_KINDS; kind++)
        for (uint32_t i = 0; i < 2 * COUNT(speeds); i++)
            expect_none_to_pass(
                (volley){kind, .reach = 0.1F, .speed = speeds[i / 2][0],
                         .door_type = i % 2 ? SCREE_BODY_KINEMATIC : SCREE_BODY_DYNAMIC,
                         .thickness = 0.04F, .door_speed = speeds[i / 2][1]});
}

Test(passing, a_sliding_paddle_hits_a_ball_at_rest)
{
    for (uint32_t i = 0; i < 16; i++)
        expect_none_to_pass((volley){.flags = i & 1 ? 0 : SCREE_BODY_BULLET,
                                     .reach = 0.13F,
                                     .shot_sleeps = i & 2,
                                     .thickness = 0.2F,
                                     .door_type = i & 4 ? SCREE_BODY_DYNAMIC : SCREE_BODY_KINEMATIC,
                                     .door_speed = i & 8 ? -300 : -30});
}

/* The paddle is 3 long and turns about one end. The ball rests 2 from that end. */
static bool turning_paddle_hits(float spin, float phase, uint32_t flags, bool sleeps)
{
    scree_world_def def = weightless_world();
    def.sleep = 1;
    scree_world *world = make_world(def);
    scree_body ball = add_body(world, circle(0.13F), .at = {2, 0}, .flags = flags);
    if (sleeps)
        step_until_asleep(world);
    scree_body paddle =
        add_body(world, shifted(box(3, 0.2F), 1.5F, 0), .type = SCREE_BODY_KINEMATIC,
                 .angle = -0.2F - spin * DT * (1 + phase), .spin = spin);
    bool is_ahead = true;
    for (int i = 0; i < 3 + (int)(0.4F / (spin * DT)); i++) {
        step(world, 1);
        scree_vec2 at = state_of(world, ball).center;
        is_ahead &=
            hypotf(at.x, at.y) > 3 || atan2f(at.y, at.x) > state_of(world, paddle).pose.angle;
    }
    bool is_hit = is_ahead && speed_of(world, ball) > 0.9 * 2 * (double)spin;
    scree_world_destroy(world);
    return is_hit;
}

Test(passing, a_turning_paddle_hits_a_ball_at_rest)
{
    for (uint32_t i = 0; i < 8; i++) {
        float spin = i & 4 ? 40 : 15;
        uint32_t flags = i & 1 ? 0 : SCREE_BODY_BULLET;
        int missed = 0;
        for (int place = 0; place < PLACES; place++)
            missed += !turning_paddle_hits(spin, (float)place / PLACES, flags, i & 2);
        cr_expect_eq(missed, 0, "spin %g, flags %u, asleep %u: %d missed", (double)spin, flags,
                     i / 2 % 2, missed);
    }
}

Test(passing, two_balls_that_meet_head_on_bounce_as_their_masses_say)
{
    for (uint32_t seed = 0; seed < seeds(100); seed++) {
        dice d = {seed};
        scree_world *world = make_world(weightless_world());
        scree_body balls[2];
        float speeds[2], masses[2], lead = between(&d, 1, 2);
        for (int i = 0; i < 2; i++) {
            float radius = between(&d, 0.03F, 0.2F), side = i ? 1 : -1;
            speeds[i] = -side * expf(between(&d, 2.5F, 6));
            balls[i] = add_body(world, circle(radius), .velocity = {speeds[i], 0}, .restitution = 1,
                                .at = {side * radius - speeds[i] * DT * lead, 0});
            masses[i] = state_of(world, balls[i]).mass;
        }
        step(world, 5);
        float centre = (masses[0] * speeds[0] + masses[1] * speeds[1]) / (masses[0] + masses[1]);
        for (int i = 0; i < 2; i++) {
            float got = state_of(world, balls[i]).velocity.linear.x, right = 2 * centre - speeds[i];
            cr_expect(fabsf(got - right) < 0.02F * (speeds[0] - speeds[1]),
                      "seed %u: ball %d leaves at %g, not %g", seed, i, (double)got, (double)right);
        }
        scree_world_destroy(world);
    }
}

Test(passing, balls_in_a_tube_keep_their_order)
{
    for (uint32_t seed = 0; seed < seeds(20); seed++) {
        dice d = {seed};
        scree_world *world = make_world(weightless_world());
        add_body(world, box(0.1F, 2), .type = SCREE_BODY_STATIC, .at = {-2, 0});
        add_body(world, box(0.1F, 2), .type = SCREE_BODY_STATIC, .at = {12, 0});
        scree_body balls[6];
        for (uint32_t i = 0; i < COUNT(balls); i++) {
            float speed = between(&d, -80, 80);
            balls[i] =
                add_body(world, circle(0.1F), .at = {2 * (float)i, 0}, .velocity = {speed, 0},
                         .restitution = seed % 2 ? 1 : 0.5F, .friction = 0);
        }
        bool is_ordered = true;
        for (int t = 0; t < 120 && is_ordered; t++) {
            step(world, 1);
            for (uint32_t i = 0; i <= COUNT(balls); i++)
                is_ordered &= (i ? state_of(world, balls[i - 1]).center.x : -2) <
                              (i < COUNT(balls) ? state_of(world, balls[i]).center.x : 12);
            cr_expect(is_ordered, "seed %u, step %d", seed, t);
        }
        scree_world_destroy(world);
    }
}

Test(passing, is_still_free_for_bodies_that_a_filter_keeps_apart)
{
    scree_world *world = make_world(weightless_world());
    add_body(world, box(0.5F, 4), .category = 2);
    add_body(world, box(0.5F, 4), .type = SCREE_BODY_KINEMATIC, .at = {3, 0}, .category = 2);
    scree_body shot =
        add_body(world, circle(0.1F), .at = {-2.3F, 0}, .velocity = {90, 0}, .mask = 1);
    step(world, 6);
    expect_near(state_of(world, shot).center.x, 6.7, 1e-3);
    scree_world_destroy(world);
}
