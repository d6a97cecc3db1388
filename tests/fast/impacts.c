/* Nothing hangs, lodges or loses speed but by a contact. */
#include "fixture.h"

/* The shot and its target start 3 above the ground, and the target `gap` from a wall at x = 0. */
static void expect_both_to_fall(uint32_t kind, float gap, float speed, uint32_t flags)
{
    scree_world *world = make_world(sleepy_world());
    add_ground(world);
    add_body(world, box(0.2F, 20), .type = SCREE_BODY_STATIC, .at = {0.1F, 10});
    scree_body target = add_body(world, box(0.6F, 0.6F), .at = {-gap - 0.3F, 3});
    scree_body shot = add_assorted(
        world, kind, 0.15F,
        SPEC(.at = {-gap - 2.3F, 3}, .velocity = {speed, 0}, .density = 4, .flags = flags));
    float furthest = -INFINITY;
    for (int i = 0; i < 240; i++) {
        step(world, 1);
        furthest = fmaxf(furthest, state_of(world, target).center.x);
    }
    scree_vec2 a = state_of(world, shot).center, b = state_of(world, target).center;
    cr_expect(furthest > -0.5F && furthest < -0.15F && a.x < 0 && a.y < 1 && b.y < 1,
              "kind %u, gap %g, %g m/s, flags %u: the target reached x = %g, and they end at "
              "(%g, %g) and (%g, %g)",
              kind, (double)gap, (double)speed, flags, (double)furthest, (double)a.x, (double)a.y,
              (double)b.x, (double)b.y);
    scree_world_destroy(world);
}

Test(impacts, a_bullet_drives_a_box_against_a_wall_and_both_fall)
{
    expect_both_to_fall(0, 0.2F, 60, SCREE_BODY_BULLET);
    expect_both_to_fall(0, 3, 60, SCREE_BODY_BULLET);
}

Test(impacts, shots_of_other_shapes_and_speeds_do_so_too_whether_bullets_or_not)
{
    static const float gaps[] = {0, 0.2F, 1, 3}, speeds[] = {35, 60, 200};
    for (uint32_t kind = 0; kind < 2; kind++)
        for (uint32_t g = 0; g < COUNT(gaps); g++)
            for (uint32_t s = 0; s < COUNT(speeds); s++) {
                expect_both_to_fall(kind, gaps[g], speeds[s], SCREE_BODY_BULLET);
                expect_both_to_fall(kind, gaps[g], speeds[s], 0);
            }
}

Test(impacts, a_bullet_and_the_box_that_it_hits_move_on_at_the_speed_that_they_report)
{
    for (int place = 0; place < 20; place++) {
        scree_world *world = make_world(weightless_world());
        scree_body bodies[] = {add_body(world, circle(0.15F), .at = {-2 - 0.05F * (float)place, 0},
                                        .velocity = {60, 0}, .density = 4,
                                        .flags = SCREE_BODY_BULLET),
                               add_body(world, box(0.6F, 0.6F))};
        float mass = state_of(world, bodies[0]).mass;
        float shared = 60 * mass / (mass + state_of(world, bodies[1]).mass);
        step(world, 6);
        float starts[] = {state_of(world, bodies[0]).center.x, state_of(world, bodies[1]).center.x};
        step(world, 30);
        for (int i = 0; i < 2; i++) {
            expect_within(state_of(world, bodies[i]).velocity.linear.x, shared, 0.02);
            expect_within(state_of(world, bodies[i]).center.x - starts[i], shared / 2, 0.02);
        }
        scree_world_destroy(world);
    }
}

static void expect_held_by_tips(scree_body_type type, float drop)
{
    static const scree_vec2 triangle[] = {{-0.5F, 0}, {0.5F, 0}, {0, 1}};
    scree_world *world = make_world(default_world());
    add_ground(world);
    add_body(world, polygon(triangle, 3), .type = type, .at = {-1.76F, 0});
    add_body(world, polygon(triangle, 3), .type = type, .at = {1.76F, 0});
    scree_body block = add_body(world, box(4, 4), .at = {0, 3 + drop});
    step(world, 300);
    float underside = state_of(world, block).center.y - 2;
    cr_expect(fabsf(underside - 1) < 0.05F, "type %d, drop %g: its underside ends at %g", type,
              (double)drop, (double)underside);
    scree_world_destroy(world);
}

Test(impacts, a_heavy_block_that_drops_on_two_tips_stays_on_them)
{
    static const float drops[] = {0.5F, 1.3F, 2, 2.25F};
    for (uint32_t i = 0; i < COUNT(drops); i++) {
        expect_held_by_tips(SCREE_BODY_DYNAMIC, drops[i]);
        expect_held_by_tips(SCREE_BODY_STATIC, 2 * drops[i]);
    }
}

Test(impacts, a_bullet_stops_at_its_first_touch_with_no_overlap)
{
    static const float speeds[] = {8, 40, 500};
    for (int i = 0; i < 90; i++) {
        scree_world *world = make_world(weightless_world());
        scree_body_type type = i / 3 % 3;
        scree_body wall = add_body(world, box(2, 4), .type = type, .at = {1, 0}, .density = 100);
        float speed = speeds[i % 3], lead = 1 + (float)i / 90;
        scree_body bullet = add_body(world, circle(0.3F), .at = {-0.3F - lead * speed * DT, 0},
                                     .velocity = {speed, 0}, .flags = SCREE_BODY_BULLET);
        float least = INFINITY;
        for (int t = 0; t < 6; t++) {
            step(world, 1);
            least = fminf(least,
                          state_of(world, wall).center.x - state_of(world, bullet).center.x - 1.3F);
        }
        cr_expect(least > -0.005F && least < 0.02F, "type %d at %g, lead %g: the least gap is %g",
                  type, (double)speed, (double)lead, (double)least);
        scree_world_destroy(world);
    }
}

Test(impacts, a_shot_at_sleepers_replays_the_same_from_any_step)
{
    scree_world *worlds[2];
    for (int w = 0; w < 2; w++) {
        worlds[w] = make_world(sleepy_world());
        add_ground(worlds[w]);
        scree_body stack[5];
        add_stack(worlds[w], 0, COUNT(stack), stack);
        step_until_asleep(worlds[w]);
        for (uint32_t i = 0; i < ASSORTED_KINDS; i++)
            add_assorted(worlds[w], i, 0.1F,
                         SPEC(.at = {-5 - 3 * (float)i, 0.3F + 0.45F * (float)i},
                              .velocity = {150, 0}, .spin = 40, .restitution = 0.5F,
                              .flags = i % 2 ? SCREE_BODY_BULLET : 0));
    }
    for (int i = 0; i < 90; i++) {
        save_and_restore(worlds[1]);
        step(worlds[0], 1);
        step(worlds[1], 1);
        cr_assert_eq(scree_world_hash(worlds[0]), scree_world_hash(worlds[1]), "step %d", i);
    }
    scree_world_destroy(worlds[0]);
    scree_world_destroy(worlds[1]);
}
