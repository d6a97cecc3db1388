#include "support.h"

/* In pixels: 800 by 600 inside, with walls 2 thick. */
static scree_world *make_room(void)
{
    scree_world_def def = weightless_world();
    def.units_per_meter = 100;
    scree_world *world = make_world(def);
    for (float side = -1; side < 2; side += 2) { // NOLINT(cert-flp30-c): exact
        add_body(world, box(804, 2), .type = SCREE_BODY_STATIC, .at = {0, 301 * side});
        add_body(world, box(2, 604), .type = SCREE_BODY_STATIC, .at = {401 * side, 0});
    }
    return world;
}

static void expect_kept_inside(const scree_geometry_def *outlines, uint32_t count,
                               scree_vec2 velocity)
{
    scree_world *world = make_room();
    scree_body body = add_compound(world, outlines, count,
                                   SPEC(.velocity = velocity, .restitution = 1, .friction = 0));
    double speed = speed_of(world, body);
    double travelled = 0;
    scree_vec2 last = {0, 0};
    for (int i = 0; i < 10000; i++) {
        step(world, 1);
        scree_vec2 at = state_of(world, body).center;
        if (fabsf(at.x) > 400 || fabsf(at.y) > 300)
            cr_assert_fail("at (%g, %g) after %d steps", (double)at.x, (double)at.y, i);
        travelled += (double)hypotf(at.x - last.x, at.y - last.y);
        last = at;
    }
    cr_expect_gt(travelled, 50000, "it stuck after %g, from (%g, %g)", travelled,
                 (double)velocity.x, (double)velocity.y);
    if (count == 1 && outlines->type == SCREE_GEOMETRY_CIRCLE)
        expect_within(speed_of(world, body), speed, 0.01);
    scree_world_destroy(world);
}

Test(continuous, nothing_leaves_a_room_with_thin_walls)
{
    static const scree_vec2 velocities[] = {{800, 1000}, {37000, 47000}, {48120, 36000},
                                            {60000, 0},  {-21000, 9000}, {5000, -59000}};
    const scree_geometry_def cluster[] = {shifted(circle(4), -6, 0), shifted(box(8, 5), 6, 1),
                                          shifted(regular(3, 4), 0, 7)};
    for (uint32_t v = 0; v < COUNT(velocities); v++) {
        expect_kept_inside((scree_geometry_def[]){circle(4)}, 1, velocities[v]);
        expect_kept_inside((scree_geometry_def[]){box(40, 3)}, 1, velocities[v]);
        expect_kept_inside(cluster, COUNT(cluster), velocities[v]);
    }
}

Test(continuous, two_bullets_that_meet_swap_velocities)
{
    scree_world *world = make_world(weightless_world());
    scree_body bullets[2];
    for (int i = 0; i < 2; i++)
        bullets[i] =
            add_body(world, circle(0.05F), .at = {i ? 2 : -2, 0}, .velocity = {i ? -300 : 300, 0},
                     .restitution = 1, .flags = SCREE_BODY_BULLET);
    step(world, 5);
    for (int i = 0; i < 2; i++)
        expect_within(state_of(world, bullets[i]).velocity.linear.x, i ? 300 : -300, 0.02);
    scree_world_destroy(world);
}

static float x_after_shot(scree_body_type plate, float plate_speed, uint32_t flags)
{
    scree_world_def def = weightless_world();
    def.sleep = 1;
    scree_world *world = make_world(def);
    scree_body target = add_body(world, box(0.02F, 2), .type = plate, .velocity = {plate_speed, 0},
                                 .density = 1e4F);
    step(world, 60);
    scree_body shot = add_body(world, circle(0.02F), .at = {plate_speed - 7.3F, 0.1F},
                               .velocity = {200, 0}, .flags = flags);
    step(world, 6);
    float x = state_of(world, shot).center.x - state_of(world, target).center.x;
    scree_world_destroy(world);
    return x;
}

Test(continuous, a_plate_that_can_move_stops_a_shot_whether_it_is_a_bullet_or_not)
{
    static const float speeds[] = {0, 0.2F, -40, 40};
    for (uint32_t i = 0; i < 2 * COUNT(speeds); i++) {
        float speed = speeds[i / 2];
        uint32_t flags = i % 2 ? SCREE_BODY_BULLET : 0;
        cr_expect_lt(x_after_shot(SCREE_BODY_DYNAMIC, speed, flags), 0, "%g", (double)speed);
        cr_expect_lt(x_after_shot(SCREE_BODY_KINEMATIC, speed, flags), 0, "%g", (double)speed);
    }
}

/* The shape's underside passes `clearance` above a corner, from many starting points. */
static void pass_corner(scree_geometry_def outline, float clearance, float speed)
{
    for (int start = 0; start < 40; start++) {
        scree_world *world = make_world(weightless_world());
        add_body(world, regular(4, 1), .type = SCREE_BODY_STATIC, .at = {0, -1});
        float x = -2 - speed * DT * (float)start / 40;
        scree_body body =
            add_body(world, outline, .at = {x, 0.2F + clearance}, .velocity = {speed, 0});
        step(world, 30);
        scree_body_state state = state_of(world, body);
        if (clearance > 0) {
            expect_near(state.velocity.linear.y, 0, 1e-3);
            expect_near(state.center.x, x + speed * 30 * DT, 1e-2);
        } else {
            cr_expect_lt(state.velocity.linear.x, 0.99F * speed);
        }
        scree_world_destroy(world);
    }
}

Test(continuous, a_near_miss_flies_on_and_a_clipped_corner_deflects)
{
    for (float speed = 8; speed < 300; speed *= 3) { // NOLINT(cert-flp30-c): exact
        pass_corner(circle(0.2F), 0.005F, speed);
        pass_corner(box(0.4F, 0.4F), 0.005F, speed);
        pass_corner(box(0.4F, 0.4F), -0.02F, speed);
        pass_corner(circle(0.2F), -0.02F, speed);
    }
}

Test(continuous, a_fast_slide_over_tiles_is_not_held_back)
{
    const scree_geometry_def outlines[] = {box(0.8F, 0.8F), circle(0.4F)};
    for (uint32_t k = 0; k < COUNT(outlines); k++) {
        scree_world *world = make_world(default_world());
        for (int i = -1; i < 210; i++)
            add_body(world, box(1, 1), .type = SCREE_BODY_STATIC, .at = {(float)i, -0.5F});
        scree_body body =
            add_body(world, outlines[k], .at = {0, 0.4F}, .velocity = {200, 0}, .friction = 0);
        step(world, 60);
        expect_within(state_of(world, body).center.x, 200, 0.001);
        expect_near(state_of(world, body).center.y, 0.4, 0.002);
        scree_world_destroy(world);
    }
}

/* Without friction or bounce, it keeps its angular momentum about the peg. */
Test(continuous, a_spinning_rod_hits_a_peg_that_its_centre_never_nears)
{
    scree_world *world = make_world(weightless_world());
    add_body(world, circle(0.02F), .type = SCREE_BODY_STATIC, .at = {0.6F, 0.6F});
    scree_body rod = add_body(world, box(2, 0.04F), .spin = 60, .friction = 0);
    step(world, 1);
    double angle_at_hit = M_PI_4 - asin(0.04 / hypot(0.6, 0.6));
    double gyration = (2 * 2 + 0.04 * 0.04) / 12, lever_squared = 0.72 - 0.04 * 0.04;
    double kept = gyration / (gyration + lever_squared);
    expect_within(state_of(world, rod).velocity.angular, 60 * kept, 0.01);
    expect_near(state_of(world, rod).pose.angle, angle_at_hit + (1 - angle_at_hit) * kept, 0.01);
    scree_world_destroy(world);
}

Test(continuous, a_grain_and_a_needle_dropped_from_high_up_stay_on_a_thin_floor)
{
    static const scree_vec2 needle[] = {{0, 0}, {0.01F, 1}, {-0.01F, 1}};
    static const scree_vec2 line[] = {{-9, 0}, {0, 0}, {3, 0}, {9, 0}};
    const scree_geometry_def floors[] = {shifted(box(18, 0.002F), 0, -0.001F), chain(line, 4, 0)};
    for (uint32_t f = 0; f < COUNT(floors); f++) {
        scree_world *world = make_world(default_world());
        add_body(world, floors[f], .type = SCREE_BODY_STATIC);
        scree_body grain = add_body(world, box(0.003F, 0.003F), .at = {0, 20}, .angle = 0.3F);
        scree_body pin =
            add_body(world, polygon(needle, 3), .at = {3, 20}, .flags = SCREE_BODY_FIXED_ROTATION);
        step(world, 300);
        expect_near(state_of(world, grain).center.y, 0.0015, 0.001);
        expect_near(state_of(world, pin).pose.position.y, 0, 0.001);
        scree_world_destroy(world);
    }
}

Test(continuous, an_elastic_ball_keeps_its_height_over_a_hundred_bounces)
{
    static const float radii[] = {0.5F, 0.2F, 0.02F};
    for (uint32_t r = 0; r < COUNT(radii); r++) {
        scree_world *world = make_world(default_world());
        add_ground(world);
        scree_body ball = add_body(world, circle(radii[r]), .at = {0, 5 + radii[r]},
                                   .restitution = 1, .friction = 0);
        float rising = 0;
        for (int apexes = 0; apexes < 100;) {
            step(world, 1);
            scree_body_state state = state_of(world, ball);
            if (rising > 0 && state.velocity.linear.y <= 0 && ++apexes)
                cr_assert(fabsf(state.center.y - radii[r] - 4.9F) < 0.15F,
                          "radius %g, apex %d is %g", (double)radii[r], apexes,
                          (double)(state.center.y - radii[r]));
            rising = state.velocity.linear.y;
        }
        scree_world_destroy(world);
    }
}

/* Friction takes 0.6 of the normal impulse from its speed along the floor, and it does not tip. */
Test(continuous, a_box_that_lands_flat_across_a_seam_bounces_and_slides_as_coulomb_says)
{
    for (int i = 0; i < 20; i++) {
        scree_world *world = make_world(weightless_world());
        for (int side = -1; side < 2; side += 2)
            add_body(world, box(20, 1), .type = SCREE_BODY_STATIC, .at = {10 * (float)side, -0.5F},
                     .friction = 0.2F);
        scree_body crate =
            add_body(world, box(0.6F, 0.6F), .at = {-1.28F + 0.028F * (float)i, 0.8F},
                     .velocity = {80, -40}, .friction = 0.2F, .restitution = 0.5F);
        step(world, 1);
        scree_body_state state = state_of(world, crate);
        expect_within(state.velocity.linear.y, 20, 0.01);
        expect_within(state.velocity.linear.x, 80 - 0.2 * 60, 0.01);
        expect_near(state.center.y, 0.3 + 20 * (1.0 / 60 - 0.5 / 40), 0.005);
        scree_world_destroy(world);
    }
}

/* Its leading corner meets the slope, so it has no overlap and has lost its speed into it. */
Test(continuous, a_box_that_slides_from_a_floor_onto_a_thin_slope_does_not_enter_it)
{
    static const scree_vec2 level[] = {{-30, -0.02F}, {0.02F, -0.02F}, {0, 0}, {-30, 0}};
    static const scree_vec2 slope[] = {{0, 0}, {0.02F, -0.02F}, {8.02F, 5.98F}, {8, 6}};
    for (int i = 0; i < 20; i++) {
        scree_world *world = make_world(default_world());
        add_body(world, polygon(level, 4), .type = SCREE_BODY_STATIC);
        add_body(world, polygon(slope, 4), .type = SCREE_BODY_STATIC);
        scree_body crate =
            add_body(world, box(1, 0.4F), .at = {-10 - 0.05F * (float)i, 0.1995F},
                     .velocity = {60, 0}, .friction = 0, .flags = SCREE_BODY_FIXED_ROTATION);
        for (int t = 0; t < 13; t++) {
            step(world, 1);
            scree_vec2 at = state_of(world, crate).center;
            cr_assert_gt(0.8F * (at.y - 0.2F) - 0.6F * (at.x + 0.5F), -0.01F);
        }
        expect_within(speed_of(world, crate), 0.8 * 60, 0.02);
        scree_world_destroy(world);
    }
}

/* Enough to be sorted by place, with about 200 hits in a step. */
Test(continuous, a_fast_gas_keeps_its_energy_and_its_bits_on_two_threads)
{
    enum { ACROSS = 50, BALLS = ACROSS * ACROSS };
    static scree_body balls[BALLS];
    uint64_t hash[2];
    for (uint32_t threads = 1; threads <= 2; threads++) {
        scree_world_def def = weightless_world();
        def.threads = threads;
        def.bounce_threshold = 0;
        scree_world *world = make_world(def);
        static const scree_vec2 room[] = {{-2, -2}, {100, -2}, {100, 100}, {-2, 100}};
        add_body(world, chain(room, 4, SCREE_GEOMETRY_LOOP), .type = SCREE_BODY_STATIC);
        for (uint32_t i = 0; i < BALLS; i++) {
            uint32_t row = i / ACROSS;
            balls[i] =
                add_body(world, circle(0.05F), .at = {2 * (float)(i % ACROSS), 2 * (float)row},
                         .velocity = {150 * cosf((float)i), 150 * sinf((float)i)}, .restitution = 1,
                         .friction = 0, .flags = SCREE_BODY_BULLET);
        }
        step(world, 40);
        double energy = 0;
        for (uint32_t i = 0; i < BALLS; i++)
            energy += pow(speed_of(world, balls[i]), 2);
        expect_within(energy, BALLS * 150.0 * 150, 0.005);
        hash[threads - 1] = scree_world_hash(world);
        scree_world_destroy(world);
    }
    cr_expect_eq(hash[0], hash[1]);
}

static void expect_parting(scree_geometry_def outline, uint32_t count, double most_speed)
{
    scree_world *world = make_world(weightless_world());
    scree_body bodies[100];
    for (uint32_t i = 0; i < count; i++)
        bodies[i] = add_body(world, outline);
    double fastest = 0;
    for (int i = 0; i < 600; i++) {
        step(world, 1);
        for (uint32_t k = 0; k < count; k++)
            fastest = fmax(fastest, speed_of(world, bodies[k]));
    }
    float nearest = INFINITY;
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t k = 0; k < i; k++) {
            scree_vec2 a = state_of(world, bodies[i]).center;
            scree_vec2 b = state_of(world, bodies[k]).center;
            nearest = fminf(nearest, hypotf(a.x - b.x, a.y - b.y));
        }
    float width = outline.radius > 0 ? 2 * outline.radius : outline.width;
    cr_expect(fastest <= most_speed && nearest > 0.97F * width,
              "%u of type %d: speed %g, nearest %g", count, outline.type, fastest, (double)nearest);
    scree_world_destroy(world);
}

Test(continuous, bodies_created_at_one_point_part_gently)
{
    expect_parting(circle(0.5F), 2, 3);
    expect_parting(box(1, 1), 2, 3);
    expect_parting(circle(0.5F), 100, 30);
    expect_parting(box(1, 1), 100, 30);
    expect_parting(capsule(1, 0.25F), 100, 30);
}
