/* No small move is lost, and the laws are the same everywhere: a scene 1,000 km out, where floats
 * are 6 cm apart, must do what it does at the origin. */
#include "support.h"

enum { MOST_BODIES = 64 };

/* Between floats on both axes. */
static const scree_precise_point FAR = {800000.02, -600000.013};

static scree_precise_pose pose_of(const scree_world *world, scree_body body)
{
    scree_precise_pose pose;
    assert_ok(scree_body_get_precise_pose(world, body, &pose, NULL));
    return pose;
}

Test(far, a_slow_body_drifts_wherever_it_is)
{
    const float distances[] = {2e4F, 1e6F, 9.9e6F};
    for (uint32_t i = 0; i < COUNT(distances); i++) {
        scree_world *world = make_world(weightless_world());
        scree_body body = add_body(world, circle(1), .at = {distances[i], 0},
                                   .velocity = {0.05F, 0}, .flags = SCREE_BODY_NEVER_SLEEP);
        step(world, 20 * 60);
        expect_near(pose_of(world, body).position.x, (double)distances[i] + 1, 1e-4);
        expect_near(state_of(world, body).pose.position.x, distances[i] + 1, 0);
        scree_world_destroy(world);
    }
}

/* Each move is a twelfth of the spacing of floats there, and each turn a sixth. */
Test(far, tiny_steps_add_up)
{
    scree_world *world = make_world(weightless_world());
    scree_body body = add_body(world, box(1, 1), .at = {1, -1.5F}, .angle = 0.75F,
                               .velocity = {0.01F, -0.01F}, .spin = 0.01F);
    double angle = pose_of(world, body).angle;
    for (int i = 1; i <= 2000; i++) {
        assert_ok(scree_world_step(world, 1e-6F, NULL));
        scree_precise_pose pose = pose_of(world, body);
        expect_near(pose.position.x, 1 + 1e-8 * i, 1e-10);
        expect_near(pose.position.y, -1.5 - 1e-8 * i, 1e-10);
        expect_near(pose.angle, angle + 1e-8 * i, 1e-10);
    }
    expect_near(state_of(world, body).pose.angle, 0.75002, 2e-7);
    scree_world_destroy(world);
}

/* A world, and the point that its scene is built about. */
typedef struct site {
    scree_world *world;
    scree_precise_point origin;
    scree_body bodies[MOST_BODIES];
    uint32_t count;
} site;

static scree_precise_point point_at(const site *s, double x, double y)
{
    return (scree_precise_point){s->origin.x + x, s->origin.y + y};
}

static scree_body add(site *s, scree_geometry_def outline, body_spec spec)
{
    cr_assert_lt(s->count, MOST_BODIES);
    spec.offset = s->origin;
    return s->bodies[s->count++] = add_compound(s->world, &outline, 1, spec);
}

#define FIXED(...) SPEC(.type = SCREE_BODY_STATIC, __VA_ARGS__)

/* Of the body that was added last, from the site's origin. */
static scree_precise_point last_position(const site *s)
{
    scree_precise_point at = pose_of(s->world, s->bodies[s->count - 1]).position;
    return (scree_precise_point){at.x - s->origin.x, at.y - s->origin.y};
}

typedef void scene(site *s);

/* Runs a scene at the origin and far out, and compares every body's end. A scene has expectations
 * of its own, which therefore hold in both places. */
static void expect_same_far_out(scene *run, scree_world_def def, double tolerance)
{
    site near = {.world = make_world(def)};
    site far = {.world = make_world(def), .origin = FAR};
    run(&near);
    run(&far);
    for (uint32_t i = 0; i < near.count; i++) {
        scree_precise_pose here = pose_of(near.world, near.bodies[i]);
        scree_precise_pose there = pose_of(far.world, far.bodies[i]);
        expect_near(there.position.x - FAR.x, here.position.x, tolerance);
        expect_near(there.position.y - FAR.y, here.position.y, tolerance);
        expect_near(there.angle, here.angle, tolerance);
        expect_near(speed_of(far.world, far.bodies[i]), speed_of(near.world, near.bodies[i]),
                    tolerance);
    }
    scree_world_destroy(near.world);
    scree_world_destroy(far.world);
}

static void pyramid(site *s)
{
    add(s, box(40, 2), FIXED(.at = {0, -1}));
    for (int row = 0; row < 10; row++)
        for (int i = 0; i < 10 - row; i++)
            add(s, box(1, 1),
                SPEC(.at = {1.05F * ((float)i + 0.5F * (float)row), 0.5F + (float)row}));
    step(s->world, 300);
    for (uint32_t i = 0; i < s->count; i++)
        expect_near(speed_of(s->world, s->bodies[i]), 0, 1e-4);
    expect_near(last_position(s).y, 9.5, 0.02);
}

Test(far, a_pyramid_is_as_still)
{
    expect_same_far_out(pyramid, default_world(), 1e-4);
}

static scree_joint hinge(const site *s, scree_body a, scree_body b, scree_vec2 anchor)
{
    scree_joint_def def;
    scree_joint_def_init(&def, sizeof def);
    def.flags = SCREE_JOINT_IN_WORLD;
    def.body_a = a;
    def.body_b = b;
    def.anchor_a = def.anchor_b = anchor;
    def.offset = s->origin;
    scree_joint joint;
    assert_ok(scree_joint_create(s->world, &def, &joint, NULL));
    return joint;
}

static void double_pendulum(site *s)
{
    scree_body upper = add(s, circle(0.1F), SPEC(.at = {0.6F, -0.8F}));
    scree_body lower = add(s, circle(0.1F), SPEC(.at = {1.2F, -1.6F}));
    const scree_joint joints[] = {hinge(s, (scree_body){0}, upper, (scree_vec2){0, 0}),
                                  hinge(s, upper, lower, (scree_vec2){0.6F, -0.8F})};
    step(s->world, 150);
    scree_joint_state states[2];
    assert_ok(
        scree_joints_get_states(s->world, joints, sizeof *joints, 2, states, sizeof *states, NULL));
    cr_expect(states[0].separation < 1e-3F && states[1].separation < 1e-3F);
    scree_precise_point at = pose_of(s->world, upper).position;
    expect_near(hypot(at.x - s->origin.x, at.y - s->origin.y), 1, 1e-3);
}

Test(far, a_pendulum_swings_the_same)
{
    expect_same_far_out(double_pendulum, default_world(), 1e-4);
}

/* It slides v^2 / (2 mu g), and catches on no seam. */
static void box_on_tiles(site *s)
{
    for (int i = 0; i < 30; i++)
        add(s, box(0.3F, 0.3F), FIXED(.at = {0.3F * (float)i, -0.15F}, .friction = 0.2F));
    add(s, box(0.5F, 0.5F), SPEC(.at = {0.5F, 0.25F}, .velocity = {5, 0}, .friction = 0.2F));
    step(s->world, 180);
    expect_near(last_position(s).x, 0.5 + 25 / (2 * 0.2 * GRAVITY), 0.03);
}

Test(far, a_box_slides_over_tiles_the_same)
{
    expect_same_far_out(box_on_tiles, default_world(), 1e-3);
}

/* The tiles are placed by doubles alone, so the kerb is not taken for their rounding. */
static void box_at_kerb(site *s)
{
    for (int i = 0; i < 8; i++) {
        scree_body tile = add(s, box(1, 1), FIXED(.friction = 0));
        scree_precise_pose pose = {point_at(s, i, i < 4 ? -0.5 : -0.47), 0};
        assert_ok(scree_body_set_precise_pose(s->world, tile, pose, NULL));
    }
    add(s, box(1, 0.2F),
        SPEC(.at = {1, 0.1F}, .velocity = {1, 0}, .flags = SCREE_BODY_FIXED_ROTATION));
    step(s->world, 180);
    expect_near(last_position(s).x, 3, 0.02);
}

Test(far, a_kerb_of_three_centimetres_stops_a_box)
{
    expect_same_far_out(box_at_kerb, default_world(), 1e-3);
}

/* The ball has 1.9 m of play, so after 29.5 m it has bounced 16 times and is 0.9 m short of where
 * it began. */
static void ball_between_walls(site *s)
{
    add(s, box(0.02F, 4), FIXED(.at = {-1.01F, 0}));
    add(s, box(0.02F, 4), FIXED(.at = {1.01F, 0}));
    add(s, circle(0.05F), SPEC(.velocity = {177, 0}, .restitution = 1, .friction = 0));
    step(s->world, 10);
    expect_near(last_position(s).x, -0.9, 0.01);
    expect_within(speed_of(s->world, s->bodies[2]), 177, 1e-3);
}

Test(far, a_fast_ball_bounces_the_same)
{
    expect_same_far_out(ball_between_walls, weightless_world(), 1e-3);
}

/* All its momentum goes to a disc of 2 cm, which is a third of the spacing of floats. */
static void bullet_at_disc(site *s)
{
    scree_body bullet = add(
        s, circle(0.01F), SPEC(.velocity = {90, 0}, .restitution = 1, .flags = SCREE_BODY_BULLET));
    add(s, circle(0.01F), SPEC(.at = {2, 0}));
    step(s->world, 4);
    expect_near(speed_of(s->world, bullet), 0, 0.01);
    expect_near(last_position(s).x, 6.02, 0.01);
}

Test(far, a_bullet_hits_a_small_disc_the_same)
{
    expect_same_far_out(bullet_at_disc, weightless_world(), 1e-3);
}

static void jump_through_shelf(site *s)
{
    set_shape_flags(s->world, add(s, box(2, 0.04F), FIXED(.at = {0, 0.5F})), SCREE_SHAPE_ONE_WAY);
    add(s, box(0.1F, 0.1F), SPEC(.velocity = {0, 3.5F}));
    step(s->world, 90);
    expect_near(last_position(s).y, 0.57, 2e-3);
}

Test(far, a_thin_one_way_shelf_catches_a_jump_the_same)
{
    expect_same_far_out(jump_through_shelf, default_world(), 1e-4);
}

/* The gap of 10.5 mm closes by 1 mm a step. */
static void creep_into_sensor(site *s)
{
    set_shape_flags(s->world, add(s, box(1, 1), FIXED()), SCREE_SHAPE_SENSOR);
    add(s, circle(0.5F), SPEC(.at = {1.0105F, 0}, .velocity = {-0.06F, 0}));
    for (int i = 1; i <= 14; i++) {
        step(s->world, 1);
        cr_expect_eq(scree_world_get_sensor_events(s->world, NULL, sizeof(scree_sensor_event), 0),
                     i == 11);
    }
}

Test(far, a_sensor_reports_in_the_same_step)
{
    expect_same_far_out(creep_into_sensor, weightless_world(), 1e-6);
}

/* A lift rises 0.5 mm a step under a crate that has gone to sleep on it. */
static void slow_lift(site *s)
{
    scree_body lift = add(s, box(2, 1), SPEC(.type = SCREE_BODY_KINEMATIC, .at = {0, -0.5F}));
    scree_body crate = add(s, box(1, 1), SPEC(.at = {0, 0.5F}));
    step(s->world, 60);
    cr_assert_not(state_of(s->world, crate).awake);
    for (int i = 1; i <= 100; i++) {
        scree_precise_pose target = {point_at(s, 0, 0.0005 * i - 0.5), 0};
        assert_ok(scree_bodies_set_precise_targets(s->world, &lift, 0, 1, &target, 0, DT, NULL));
        step(s->world, 1);
    }
    expect_near(last_position(s).y, 0.55, 1e-3);
    scree_touch touch;
    assert_ok(scree_bodies_get_touches(s->world, &crate, 0, 1, &touch, sizeof touch, 1, NULL, NULL,
                                       NULL));
    cr_expect(touch.touching && touch.point_count == 2);
    expect_near(touch.points[0].y, (float)(s->origin.y + 0.05), 1e-3);
}

Test(far, a_slow_lift_follows_its_targets_and_carries_the_same)
{
    expect_same_far_out(slow_lift, sleepy_world(), 1e-5);
}
