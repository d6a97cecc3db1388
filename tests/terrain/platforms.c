/* One-way ramps and moving platforms, and what sleep and rollback do to a body on its way through.
 */
#include "blocks.h"

/* Tiles that rise at one in two from the origin to (8, 4), on upright bodies. */
static void add_ramp(scree_world *world)
{
    static const scree_vec2 part[] = {{0, 0}, {0, -0.3F}, {0.5F, -0.05F}, {0.5F, 0.25F}};
    for (int i = 0; i < 16; i++)
        one_way(world, add_body(world, polygon(part, COUNT(part)), .type = SCREE_BODY_STATIC,
                                .at = {0.5F * (float)i, 0.25F * (float)i}));
}

Test(platforms, a_box_slides_up_and_down_a_one_way_ramp_as_on_an_incline)
{
    float slope = atanf(0.5F);
    scree_world *world = make_world(default_world());
    add_ramp(world);
    scree_body crate =
        add_body(world, box(0.6F, 0.4F), .at = turned((scree_vec2){1, 0.2F}, slope), .angle = slope,
                 .velocity = turned((scree_vec2){7, 0}, slope), .friction = 0);
    for (int i = 1; i <= 6; i++) {
        step(world, 30);
        scree_body_state state = state_of(world, crate);
        expect_near(turned(state.velocity.linear, -slope).x,
                    7 - GRAVITY * sin((double)slope) * 0.5 * i, 0.05);
        expect_near(turned(state.center, -slope).y, 0.2, 0.005);
    }
    scree_world_destroy(world);
}

Test(platforms, a_ramp_lets_a_body_through_from_behind_and_then_holds_it)
{
    for (uint32_t kind = 0; kind < ASSORTED_KINDS; kind++) {
        scree_world *world = make_world(default_world());
        add_ramp(world);
        scree_body body = add_assorted(
            world, kind, 0.3F,
            SPEC(.at = {6, 1}, .velocity = {-1, 7}, .flags = SCREE_BODY_FIXED_ROTATION));
        step(world, 42);
        expect_near(state_of(world, body).velocity.linear.x, -1, 1e-3);
        expect_near(state_of(world, body).velocity.linear.y, 0, 1e-2);
        step(world, 60);
        scree_vec2 at = state_of(world, body).center;
        cr_expect_gt(at.y, at.x / 2, "kind %u", kind);
        scree_world_destroy(world);
    }
}

Test(platforms, up_is_that_of_the_platforms_own_body)
{
    for (int eighth = 0; eighth < 8; eighth++) {
        float angle = (float)M_PI_4 * (float)eighth;
        scree_world *world = make_world(weightless_world());
        block gate = level_block(BLOCK_TILES, 8);
        gate.shape_flags = SCREE_SHAPE_ONE_WAY;
        gate.body.angle = angle;
        add_block(world, gate);
        for (int side = -1; side <= 1; side += 2) {
            scree_vec2 end = flight_end(
                world, SPEC(.at = turned((scree_vec2){0, 2 * (float)side}, angle),
                            .velocity = turned((scree_vec2){0, -5 * (float)side}, angle)));
            expect_near(turned(end, -angle).y, side > 0 ? 0.1 : 3, 0.01);
        }
        scree_world_destroy(world);
    }
}

static void add_deck(scree_world *world, block_kind kind, scree_vec2 velocity)
{
    block deck = level_block(kind, 12);
    deck.cell.y = 0.1F;
    deck.shape_flags = SCREE_SHAPE_ONE_WAY;
    deck.body = SPEC(.type = SCREE_BODY_KINEMATIC, .velocity = velocity);
    add_block(world, deck);
}

Test(platforms, a_moving_one_carries_its_load)
{
    static const scree_vec2 velocities[] = {{2, 0}, {0, 3}, {-1, -2}, {1, 25}};
    for (block_kind kind = 0; kind < BLOCK_KINDS; kind++)
        for (uint32_t v = 0; v < COUNT(velocities); v++) {
            scree_world *world = make_world(sleepy_world());
            add_deck(world, kind, velocities[v]);
            scree_body crate =
                add_body(world, box(0.6F, 0.4F), .at = {0, 0.2F}, .velocity = velocities[v]);
            step(world, 120);
            expect_near(position_of(world, crate).x, 2 * velocities[v].x, 0.01);
            expect_near(position_of(world, crate).y, 2 * velocities[v].y + 0.2F, 0.01);
            scree_world_destroy(world);
        }
}

/* The crate sleeps on a ledge that the deck passes through, with its centre at `height`. */
static scree_body_state meet_sleeper(block_kind kind, float height, float speed)
{
    scree_world *world = make_world(sleepy_world());
    add_tile(world, -1, height - 0.4F, 1, height - 0.2F);
    scree_body crate = add_body(world, box(0.6F, 0.4F), .at = {0, height});
    step_until_asleep(world);
    add_deck(world, kind, (scree_vec2){0, speed});
    step(world, (int)lroundf(4 / fabsf(speed * DT)));
    scree_body_state state = state_of(world, crate);
    scree_world_destroy(world);
    return state;
}

Test(platforms, a_rising_one_picks_up_a_sleeper_and_a_sinking_one_passes_it)
{
    static const float speeds[] = {1, 6, 40};
    for (uint32_t s = 0; s < COUNT(speeds); s++)
        for (block_kind kind = BLOCK_BOX; kind <= BLOCK_WEDGES; kind++) {
            cr_expect_gt(meet_sleeper(kind, 2.1F, speeds[s]).center.y, 4.15F, "%s at %g",
                         BLOCK_NAMES[kind], (double)speeds[s]);
            scree_body_state passed = meet_sleeper(kind, -2.1F, -speeds[s]);
            expect_near(passed.center.y, -2.1, 0.005);
        }
}

/* A figure stands on the ground with a platform through its waist, and a crate on that platform. */
static scree_world *make_yard(block_kind kind, scree_body *figure, scree_body *crate)
{
    scree_world *world = make_world(sleepy_world());
    block platform = level_block(kind, 16);
    platform.cell.y = 0.1F;
    platform.shape_flags = SCREE_SHAPE_ONE_WAY;
    add_block(world, platform);
    add_tile(world, -9, -2, 9, -0.5F);
    const scree_geometry_def parts[] = {shifted(box(0.4F, 0.3F), 0, 0.15F),
                                        shifted(box(0.6F, 0.6F), 0, 0.82F)};
    *figure = add_compound(world, parts, COUNT(parts),
                           SPEC(.at = {-2, -0.5F}, .flags = SCREE_BODY_FIXED_ROTATION));
    *crate = add_body(world, box(0.6F, 0.4F), .at = {2, 0.2F});
    return world;
}

Test(platforms, sleep_and_rollback_forget_neither_who_is_passing_nor_who_is_held)
{
    for (int i = 0; i < 8; i++) {
        scree_body figure, crate;
        scree_world *world = make_yard((block_kind)(i / 2), &figure, &crate);
        step_until_asleep(world);
        if (i % 2)
            save_and_restore(world);
        set_velocity(world, figure, 0, 2);
        set_velocity(world, crate, 0, -8);
        step(world, 90);
        expect_near(position_of(world, figure).y, -0.5, 0.005);
        expect_near(position_of(world, crate).y, 0.2, 0.005);
        set_velocity(world, figure, 0, 4);
        step(world, 90);
        expect_near(position_of(world, figure).y, 0, 0.005);
        scree_world_destroy(world);
    }
}

Test(platforms, a_sleeper_falls_when_it_is_moved_into_the_platform_that_held_it)
{
    scree_body figure, crate;
    scree_world *world = make_yard(BLOCK_TILES, &figure, &crate);
    step_until_asleep(world);
    teleport(world, crate, 2, -0.1F);
    step(world, 60);
    expect_near(position_of(world, crate).y, -0.3, 0.005);
    scree_world_destroy(world);
}

static scree_world *make_fountain(uint32_t seed)
{
    dice d = {seed};
    scree_world *world = make_world(sleepy_world());
    add_tile(world, -30, -4, 30, -3);
    add_ramp(world);
    add_deck(world, (block_kind)(seed % BLOCK_KINDS), (scree_vec2){-0.5F, 0.3F});
    for (uint32_t i = 0; i < 24; i++) {
        body_spec spec = SPEC(.at = {0.55F * (float)i - 5, -2.7F});
        spec.velocity.x = between(&d, -1, 1);
        spec.velocity.y = between(&d, 5, 11);
        spec.spin = between(&d, -5, 5);
        add_assorted(world, i % ASSORTED_KINDS, 0.25F, spec);
    }
    return world;
}

Test(platforms, bodies_that_jump_through_them_replay_the_same_from_any_step)
{
    for (uint32_t seed = 0; seed < seeds(BLOCK_KINDS); seed++) {
        scree_world *plain = make_fountain(seed), *restored = make_fountain(seed);
        for (int i = 0; i < 180; i++) {
            snapshot saved = save(restored);
            if (i % 2) {
                step(restored, 3);
            } else {
                scree_world_destroy(restored);
                restored = make_world(sleepy_world());
            }
            restore(restored, saved);
            free(saved.bytes);
            step(plain, 1);
            step(restored, 1);
            cr_assert_eq(scree_world_hash(plain), scree_world_hash(restored), "seed %u, step %d",
                         seed, i);
        }
        scree_world_destroy(plain);
        scree_world_destroy(restored);
    }
}

/* A landing sinks a body a few centimetres, and it slides off the solid ground before it is out. */
Test(platforms, one_that_is_flush_with_the_ground_holds_a_body_that_has_just_landed)
{
    for (uint32_t seed = 0; seed < seeds(200); seed++) {
        dice d = {seed};
        scree_world *world = make_world(default_world());
        add_tile(world, -5, -1, 0, 0);
        one_way(world, add_tile(world, 0, -0.2F, 20, 0));
        float x = between(&d, -1.2F, -0.4F);
        float y = between(&d, 0.53F, 0.7F);
        float run = between(&d, 4, 8);
        float fall = between(&d, 6, 10);
        scree_body body =
            add_body(world, seed % 2 ? circle(0.5F) : box(1, 1), .at = {x, y},
                     .velocity = {run, -fall}, .friction = 0, .flags = SCREE_BODY_FIXED_ROTATION);
        step(world, 60);
        cr_expect(fabsf(position_of(world, body).y - 0.5F) < 0.01F, "seed %u", seed);
        scree_world_destroy(world);
    }
}

/* At these speeds it leaves one tile, still a little sunk, in the step that it meets the next. */
Test(platforms, a_runner_climbs_a_ramp_of_short_tiles)
{
    for (uint32_t seed = 0; seed < seeds(200); seed++) {
        dice d = {seed};
        scree_world *world = make_world(default_world());
        add_tile(world, -5, -1, 20, 0);
        float slope = between(&d, 0.15F, 0.7F);
        for (int i = 0; i < 16; i++)
            one_way(world,
                    add_body(world, box(0.5F, 0.1F), .type = SCREE_BODY_STATIC, .angle = slope,
                             .at = turned((scree_vec2){0.5F * (float)i + 0.25F, -0.05F}, slope)));
        float start = between(&d, -3, -2);
        float speed = between(&d, 10, 24);
        scree_body runner = add_body(world, box(0.6F, 1.6F), .at = {start, 0.8F}, .friction = 0,
                                     .flags = SCREE_BODY_FIXED_ROTATION);
        for (int i = 0; i < 120 && position_of(world, runner).x < 4; i++) {
            set_velocity(world, runner, speed, state_of(world, runner).velocity.linear.y);
            step(world, 1);
        }
        cr_expect_gt(position_of(world, runner).y, 0.8F + 4 * tanf(slope), "seed %u", seed);
        scree_world_destroy(world);
    }
}
