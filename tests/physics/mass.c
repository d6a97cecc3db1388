#include "support.h"

/* At density 1; the inertia is about the centroid. */
typedef struct closed_form {
    double area, inertia;
    double x, y;
} closed_form;

static void expect_compound(const scree_geometry_def *outlines, uint32_t count, closed_form form)
{
    scree_world *world = make_world(default_world());
    scree_body_state state =
        state_of(world, add_compound(world, outlines, count, SPEC(.density = 2.5F)));
    expect_within(state.mass, 2.5 * form.area, 1e-4);
    expect_within(state.inertia, 2.5 * form.inertia, 1e-4);
    expect_near(state.center.x, form.x, 1e-5 + 1e-6 * fabs(form.x));
    expect_near(state.center.y, form.y, 1e-5 + 1e-6 * fabs(form.y));
    scree_world_destroy(world);
}

static void expect_form(scree_geometry_def outline, closed_form form)
{
    expect_compound(&outline, 1, form);
}

static double rectangle_inertia(double width, double height)
{
    return width * height * (width * width + height * height) / 12;
}

/* A w by h core, four flanks, and four quarter discs whose centroids lie 4r / 3pi out each way. */
static closed_form rounded_rectangle(double w, double h, double r)
{
    double disc = M_PI * r * r;
    double out = 4 * r / (3 * M_PI);
    double flanks = 2 * (rectangle_inertia(w, r) + w * r * pow((h + r) / 2, 2)) +
                    2 * (rectangle_inertia(h, r) + h * r * pow((w + r) / 2, 2));
    double corners = disc * (r * r / 2 + (w * w + h * h) / 4 + out * (w + h));
    return (closed_form){.area = w * h + 2 * r * (w + h) + disc,
                         .inertia = rectangle_inertia(w, h) + flanks + corners};
}

Test(mass, of_a_disc)
{
    expect_form(shifted(circle(1.5F), 3, -2),
                (closed_form){M_PI * 2.25, M_PI * pow(1.5, 4) / 2, 3, -2});
}

Test(mass, of_a_box_at_any_angle)
{
    for (int i = 0; i < 8; i++) {
        scree_geometry_def outline = shifted(box(3, 0.5F), 1, 2);
        outline.angle = 0.9F * (float)i;
        expect_form(outline, (closed_form){1.5, rectangle_inertia(3, 0.5), 1, 2});
    }
}

Test(mass, of_a_regular_polygon_with_any_number_of_sides)
{
    for (uint32_t sides = 3; sides <= 1024; sides = sides < 32 ? sides + 1 : 2 * sides) {
        double turn = 2 * M_PI / sides;
        double area = sides * 4 * sin(turn) / 2;
        expect_form(regular(sides, 2), (closed_form){area, area * 4 * (2 + cos(turn)) / 6, 0, 0});
    }
}

Test(mass, of_a_capsule)
{
    expect_form(capsule(2, 0.5F), rounded_rectangle(2, 0, 0.5));
}

Test(mass, of_a_rounded_box)
{
    expect_form(rounded(box(2, 1), 0.25F), rounded_rectangle(2, 1, 0.25));
}

/* Steiner's formula: area + perimeter * r + pi r^2. Pieces that overlap must not count twice. */
Test(mass, of_a_rounded_outline_of_several_pieces)
{
    scree_world *world = make_world(default_world());
    scree_body body = add_body(world, rounded(regular(20, 1), 0.25F));
    expect_within(state_of(world, body).mass,
                  10 * sin(M_PI / 10) + 40 * sin(M_PI / 20) / 4 + M_PI / 16, 1e-4);
    scree_world_destroy(world);
}

Test(mass, of_a_triangle_in_either_winding)
{
    static const scree_vec2 rings[2][3] = {{{0, 0}, {3, 0}, {0, 6}}, {{0, 0}, {0, 6}, {3, 0}}};
    for (int i = 0; i < 2; i++)
        expect_form(polygon(rings[i], 3), (closed_form){9, 9 * (9 + 36) / 18.0, 1, 2});
}

Test(mass, of_a_small_polygon_far_from_its_origin)
{
    static const scree_vec2 ring[] = {
        {4096, 2048}, {4096.5F, 2048}, {4096.5F, 2048.25F}, {4096, 2048.25F}};
    expect_form(polygon(ring, 4),
                (closed_form){0.125, rectangle_inertia(0.5, 0.25), 4096.25, 2048.125});
}

Test(mass, of_two_boxes_is_that_of_their_union)
{
    const scree_geometry_def parts[] = {shifted(box(1, 2), 0.5F, 0), shifted(box(3, 2), 2.5F, 0)};
    expect_compound(parts, 2, (closed_form){8, rectangle_inertia(4, 2), 2, 0});
}

Test(mass, is_one_when_the_shapes_weigh_nothing)
{
    scree_world *world = make_world(default_world());
    scree_body_state state = state_of(world, add_body(world, box(2, 3), .density = 0));
    expect_near(state.mass, 1, 0);
    expect_near(state.inertia, 0, 0);
    scree_world_destroy(world);
}

Test(mass, is_zero_unless_the_body_is_dynamic)
{
    scree_world *world = make_world(default_world());
    expect_near(state_of(world, add_body(world, box(2, 3), .type = SCREE_BODY_STATIC)).mass, 0, 0);
    expect_near(state_of(world, add_body(world, box(2, 3), .type = SCREE_BODY_KINEMATIC)).mass, 0,
                0);
    scree_world_destroy(world);
}

Test(mass, a_given_mass_meets_an_impulse_until_it_is_taken_back)
{
    scree_world *world = make_world(weightless_world());
    scree_body body = add_body(world, box(2, 1), .density = 3);
    assert_ok(
        scree_bodies_set_masses(world, &body, 0, 1, &(scree_body_mass){10, 4, {0, 0}}, 0, NULL));
    assert_ok(scree_body_apply_impulse(world, body, (scree_push){{5, 0}, 2}, NULL));
    step(world, 1);
    expect_near(state_of(world, body).velocity.linear.x, 5.0 / 10, 1e-6);
    expect_near(state_of(world, body).velocity.angular, 2.0 / 4, 1e-6);

    assert_ok(scree_bodies_set_masses(world, &body, 0, 1, &(scree_body_mass){0}, 0, NULL));
    expect_within(state_of(world, body).mass, 6, 1e-6);
    expect_within(state_of(world, body).inertia, 6 * (4 + 1) / 12.0, 1e-6);
    scree_world_destroy(world);
}
