#include "support.h"

static double height_of(const scree_world *world, scree_body body)
{
    return (double)state_of(world, body).pose.position.y;
}

/* An outline that reaches equally far above and below its origin. */
typedef struct specimen {
    const char *name;
    scree_geometry_def outline;
    float reach;
} specimen;

static void expect_stacked(const specimen *lower, const specimen *upper, scree_body_type lower_type)
{
    scree_world *world = make_world(default_world());
    add_ground(world);
    float expected = 2 * lower->reach + upper->reach;
    add_body(world, lower->outline, .type = lower_type, .at = {0, lower->reach},
             .flags = SCREE_BODY_FIXED_ROTATION);
    scree_body top = add_body(world, upper->outline, .at = {0, expected + 0.1F},
                              .flags = SCREE_BODY_FIXED_ROTATION);
    step(world, 90);
    double error = height_of(world, top) - (double)expected;
    double speed = speed_of(world, top);
    cr_expect(fabs(error) < 0.002 && speed < 0.001, "a %s on a %s is %g off, and moves at %g",
              upper->name, lower->name, error, speed);
    scree_world_destroy(world);
}

Test(resting, every_shape_rests_on_every_other_at_the_right_height)
{
    static const scree_vec2 trapezoid[] = {
        {-0.6F, -0.3F}, {0.6F, -0.3F}, {0.3F, 0.3F}, {-0.3F, 0.3F}};
    scree_geometry_def upright = capsule(0.6F, 0.3F);
    upright.angle = (float)M_PI / 2;
    const specimen specimens[] = {
        {"circle", circle(0.5F), 0.5F},
        {"box", box(1, 0.6F), 0.3F},
        {"rounded box", rounded(box(0.8F, 0.4F), 0.15F), 0.35F},
        {"capsule", capsule(1, 0.3F), 0.3F},
        {"standing capsule", upright, 0.6F},
        {"trapezoid", polygon(trapezoid, 4), 0.3F},
        {"hexagon", regular(6, 0.5F), (float)(0.5 * cos(M_PI / 6))},
        {"decagon", regular(10, 0.5F), (float)(0.5 * cos(M_PI / 10))},
    };
    for (uint32_t a = 0; a < COUNT(specimens); a++) {
        for (uint32_t b = 0; b < COUNT(specimens); b++) {
            expect_stacked(&specimens[a], &specimens[b], SCREE_BODY_STATIC);
            expect_stacked(&specimens[a], &specimens[b], SCREE_BODY_DYNAMIC);
        }
    }
}

Test(resting, a_tilted_polygon_topples_onto_a_face)
{
    for (uint32_t sides = 3; sides <= 12; sides++) {
        scree_world *world = make_world(default_world());
        add_ground(world);
        scree_body body = add_body(world, regular(sides, 1), .at = {0, 1.1F}, .angle = 0.1F,
                                   .angular_damping = 0.5F);
        step(world, 400);
        expect_near(height_of(world, body), cos(M_PI / sides), 0.002);
        scree_world_destroy(world);
    }
}

static void expect_heavy_box_held(float units)
{
    scree_world_def def = default_world();
    def.units_per_meter = units;
    scree_world *world = make_world(def);
    add_body(world, box(20 * units, 2 * units), .type = SCREE_BODY_STATIC, .at = {0, -units});
    add_body(world, box(units, units), .at = {0, 0.5F * units});
    scree_body heavy = add_body(world, box(units, units), .at = {0, 1.5F * units}, .density = 100);
    step(world, 600);
    expect_near(height_of(world, heavy) / (double)units, 1.5, 0.05);
    expect_near(speed_of(world, heavy) / (double)units, 0, 0.01);
    scree_world_destroy(world);
}

Test(resting, a_box_holds_one_a_hundred_times_as_heavy)
{
    expect_heavy_box_held(1);
}

Test(resting, a_box_in_pixels_holds_one_a_hundred_times_as_heavy)
{
    expect_heavy_box_held(100);
}

static void expect_tower_stands(scree_world_def def, int boxes)
{
    scree_world *world = make_world(def);
    add_ground(world);
    scree_body top = {0};
    for (int i = 0; i < boxes; i++)
        top = add_body(world, box(1, 1), .at = {0.01F * (float)(i % 3), (float)i + 0.5F});
    step(world, 3600);
    expect_near(height_of(world, top), boxes - 0.5, 0.01 * boxes);
    expect_near(speed_of(world, top), 0, 0.01);
    scree_world_destroy(world);
}

Test(resting, a_tower_of_twenty_boxes_does_not_buckle)
{
    expect_tower_stands(default_world(), 20);
}

Test(resting, a_stack_comes_to_rest_however_its_contacts_are_damped)
{
    scree_world_def def = default_world();
    for (int halvings = 0; halvings < 6; halvings++) {
        def.contact_damping_ratio /= 2;
        expect_tower_stands(def, 5);
    }
}

Test(resting, a_pyramid_stands_still)
{
    enum { BASE = 12 };
    scree_world *world = make_world(default_world());
    add_ground(world);
    scree_body top = {0};
    for (int row = 0; row < BASE; row++)
        for (int i = 0; i < BASE - row; i++)
            top = add_body(world, box(1, 1), .at = {(float)i + (float)row / 2, (float)row + 0.5F});
    step(world, 300);
    expect_near(state_of(world, top).pose.position.x, (BASE - 1) / 2.0, 0.01);
    expect_near(height_of(world, top), BASE - 0.5, 0.03);
    expect_near(speed_of(world, top), 0, 0.002);
    scree_world_destroy(world);
}

Test(resting, a_table_stands_on_its_legs_over_a_ball)
{
    const scree_geometry_def parts[] = {box(4, 0.2F), shifted(box(0.2F, 1), -1.5F, -0.5F),
                                        shifted(circle(0.5F), 1.5F, -0.5F)};
    scree_world *world = make_world(default_world());
    add_ground(world);
    scree_body ball = add_body(world, circle(0.3F), .at = {0, 0.3F});
    scree_body table = add_compound(world, parts, COUNT(parts), SPEC(.at = {0, 1.2F}));
    step(world, 120);
    expect_near(height_of(world, table), 1, 0.002);
    expect_near(state_of(world, table).pose.angle, 0, 0.002);
    expect_near(state_of(world, ball).pose.position.x, 0, 1e-4);
    uint32_t contacts = 0;
    assert_ok(scree_world_get_contacts(world, NULL, sizeof(scree_contact), 0, &contacts, NULL));
    cr_expect_eq(contacts, 3, "a body's own shapes must not collide");
    scree_world_destroy(world);
}

static bool lands(uint64_t category, uint64_t mask, uint64_t ground_category, uint64_t ground_mask)
{
    scree_world *world = make_world(default_world());
    add_ground(world, .category = ground_category, .mask = ground_mask);
    scree_body ball =
        add_body(world, circle(0.5F), .at = {0, 1}, .category = category, .mask = mask);
    step(world, 60);
    bool landed = height_of(world, ball) > 0;
    scree_world_destroy(world);
    return landed;
}

Test(resting, shapes_collide_only_when_each_mask_admits_the_other)
{
    const uint64_t top_bit = UINT64_C(1) << 63;
    cr_expect(lands(2, 4, 4, 2));
    cr_expect(lands(top_bit, 6, 4, top_bit | 1));
    cr_expect_not(lands(2, 1, 4, 2));
    cr_expect_not(lands(2, 4, 4, 1));
    cr_expect_not(lands(0, UINT64_MAX, 1, UINT64_MAX));
}

/* How deep a ball lies in the ground after `steps`, having started 0.2 deep. */
static double depth_after(scree_world_def def, int steps)
{
    scree_world *world = make_world(def);
    add_ground(world);
    scree_body ball =
        add_body(world, circle(0.5F), .at = {0, 0.3F}, .flags = SCREE_BODY_NEVER_SLEEP);
    step(world, steps);
    double depth = 0.5 - height_of(world, ball);
    scree_world_destroy(world);
    return depth;
}

Test(resting, overlap_is_corrected_down_to_the_slop)
{
    scree_world_def def = weightless_world();
    expect_near(depth_after(def, 120), 0, 0.001);
    def.contact_slop = 0.05F;
    expect_near(depth_after(def, 120), 0.05, 0.001);
}

Test(resting, overlap_is_corrected_no_faster_than_the_push_speed)
{
    scree_world_def def = weightless_world();
    def.max_push_speed = 0.1F;
    expect_near(depth_after(def, 60), 0.1, 0.005);
}

/* A spring of angular frequency w sags by g / w^2. */
Test(resting, halving_the_contact_frequency_sinks_a_ball_four_times_as_deep)
{
    scree_world_def def = default_world();
    def.contact_hertz = 10;
    double stiff = depth_after(def, 600);
    def.contact_hertz = 5;
    cr_expect_gt(stiff, 0);
    expect_within(depth_after(def, 600), 4 * stiff, 0.05);
}

/* The ground's row then lies just past the last tile, which is smaller than the first. */
Test(resting, every_tile_stands_on_the_same_still_ground)
{
    enum { ROWS = 6, COLUMNS = 100 };
    scree_world *world = make_world(default_world());
    scree_body boxes[ROWS * COLUMNS];
    for (int row = 0; row < ROWS; row++) {
        float floor = 4 * (float)row;
        add_ground(world, .at = {0, floor});
        for (int column = 0; column < COLUMNS; column++)
            boxes[row * COLUMNS + column] =
                add_body(world, box(1, 1), .at = {1.5F * (float)column - 75, floor + 0.5F});
    }
    step(world, 60);
    for (int i = 0; i < ROWS * COLUMNS; i++)
        expect_near(fmodf(state_of(world, boxes[i]).pose.position.y, 4), 0.5, 0.001);
    scree_world_destroy(world);
}
