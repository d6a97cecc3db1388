/* Whether a character stands on something, as a game asks it between steps. */
#include "fixture.h"

#include <stdlib.h>

static uint32_t count_contacts(const scree_world *world)
{
    uint32_t contacts = 0, drawn = 0;
    free(contacts_of(world, &contacts));
    assert_ok(
        scree_world_draw_contacts(world, NULL, NULL, sizeof(scree_drawn_contact), 0, &drawn, NULL));
    cr_expect_eq(drawn > 0, contacts > 0);
    return contacts;
}

Test(ground, is_level_under_a_walker_on_every_floor)
{
    for (uint32_t k = 0; k < FLOOR_KINDS * FIGURE_KINDS; k++) {
        scree_world *world = make_world(default_world());
        add_floor(world, (floor_kind)(k % FLOOR_KINDS));
        scree_body walker = add_body(world, figure(k / FLOOR_KINDS), .at = {-5, 0.5F},
                                     .friction = 0, .flags = SCREE_BODY_FIXED_ROTATION);
        step(world, 20);
        set_velocity(world, walker, 3.1F, 0);
        uint32_t airborne = 0, tilted = 0;
        for (int i = 0; i < 150; i++) {
            step(world, 1);
            airborne += !is_grounded(world, walker);
            touch_list list = touches_of(world, walker);
            for (uint32_t t = 0; t < list.count; t++)
                tilted += list.at[t].normal.y > -0.999F;
        }
        cr_expect(!airborne && !tilted,
                  "figure %u, floor %u: %u steps in the air, %u tilted normals", k / FLOOR_KINDS,
                  k % FLOOR_KINDS, airborne, tilted);
        scree_world_destroy(world);
    }
}

Test(ground, is_lost_in_the_step_of_a_jump_and_found_on_landing)
{
    for (uint32_t k = 0; k < FLOOR_KINDS * FIGURE_KINDS; k++) {
        scree_world *world = make_world(k % 2 ? sleepy_world() : default_world());
        add_floor(world, (floor_kind)(k / FIGURE_KINDS));
        scree_body jumper = add_body(world, figure(k % FIGURE_KINDS), .at = {0.1F, 0.5F},
                                     .flags = SCREE_BODY_FIXED_ROTATION);
        step(world, 60);
        set_velocity(world, jumper, 0, 5);
        cr_expect(is_grounded(world, jumper));
        /* The flight takes 60 steps. */
        for (int i = 0; i < 58; i++) {
            step(world, 1);
            cr_expect_eq(touches_of(world, jumper).count, 0, "scene %u, step %d", k, i);
        }
        step(world, 4);
        cr_expect(is_grounded(world, jumper), "scene %u", k);
        scree_world_destroy(world);
    }
}

/* The last figure is left out, since its arch could come to rest on the platform. */
Test(ground, is_not_a_one_way_platform_that_is_being_passed)
{
    for (uint32_t kind = 0; kind + 1 < FIGURE_KINDS; kind++) {
        scree_world *world = make_world(default_world());
        scree_body platform = add_floor(world, FLOOR_ONE_WAY);
        scree_body jumper = add_body(world, figure(kind), .at = {0, -1.2F}, .velocity = {0, 7});
        do {
            step(world, 1);
            if (state_of(world, jumper).pose.position.y < 0.45F)
                cr_assert_eq(touches_of(world, jumper).count + touches_of(world, platform).count +
                                 count_contacts(world),
                             0, "figure %u", kind);
        } while (state_of(world, jumper).velocity.linear.y > 0);
        step(world, 60);
        cr_expect(is_grounded(world, jumper));
        scree_world_destroy(world);
    }
}

Test(ground, is_not_a_one_way_platform_that_a_jump_falls_short_of)
{
    for (uint32_t kind = 0; kind + 1 < FIGURE_KINDS; kind++) {
        scree_world *world = make_world(default_world());
        add_floor(world, FLOOR_ONE_WAY);
        /* Its feet rise to 0.25 below the top. */
        scree_body jumper =
            add_body(world, figure(kind), .at = {0, -1.2F}, .velocity = {0, 5.385F});
        for (int i = 0; i < 70; i++) {
            step(world, 1);
            cr_assert_eq(touches_of(world, jumper).count, 0, "figure %u, step %d", kind, i);
        }
        scree_world_destroy(world);
    }
}

Test(ground, is_not_a_wall_a_ceiling_or_a_sensor)
{
    scree_world *world = make_world(weightless_world());
    scree_body body = add_body(world, box(1, 1), .friction = 0);
    add_body(world, box(1, 1), .type = SCREE_BODY_STATIC, .at = {1, 0});
    add_body(world, box(0.8F, 1), .type = SCREE_BODY_STATIC, .at = {-0.2F, 1});
    set_shape_flags(world,
                    add_body(world, box(0.8F, 1), .type = SCREE_BODY_STATIC, .at = {0, -0.9F}),
                    SCREE_SHAPE_SENSOR);
    step(world, 5);
    cr_expect_eq(touches_of(world, body).count, 2);
    cr_expect_not(is_grounded(world, body));
    scree_world_destroy(world);
}

typedef enum removal {
    LIFT_BODY = 0,
    MOVE_BODY_PAST_THE_END = 1,
    LOWER_FLOOR = 2,
    DESTROY_FLOOR = 3,
    DESTROY_FLOOR_SHAPE = 4,
    DISABLE_FLOOR = 5,
    DISABLE_BODY = 6,
    REMOVALS = 7
} removal;

static void part(scree_world *world, scree_body body, scree_body floor, removal how)
{
    if (how == LIFT_BODY)
        teleport(world, body, 0, 1.5F);
    else if (how == MOVE_BODY_PAST_THE_END)
        teleport(world, body, FLOOR_WIDTH, 0.5F);
    else if (how == LOWER_FLOOR)
        teleport(world, floor, 0, -1);
    else if (how == DESTROY_FLOOR)
        assert_ok(scree_body_destroy(world, floor, NULL));
    else if (how == DESTROY_FLOOR_SHAPE)
        assert_ok(scree_shape_destroy(world, first_shape(world, floor), NULL));
    else
        set_enabled(world, how == DISABLE_FLOOR ? floor : body, false);
}

/* Awake and asleep, and whether or not the touches were read before the edit. */
Test(ground, is_gone_as_soon_as_either_is_moved_destroyed_or_disabled)
{
    const floor_kind floors[] = {FLOOR_SLAB, FLOOR_CHAIN, FLOOR_CONCAVE, FLOOR_KINEMATIC};
    for (uint32_t k = 0; k < 4 * COUNT(floors) * REMOVALS; k++) {
        scree_world *world = make_world(k % 2 ? sleepy_world() : default_world());
        scree_body floor = add_floor(world, floors[k / 4 % COUNT(floors)]);
        scree_body body = add_body(world, figure(k % FIGURE_KINDS), .at = {0.1F, 0.5F});
        step(world, 60);
        if (k / 2 % 2)
            cr_assert(is_grounded(world, body));
        part(world, body, floor, (removal)(k / 4 / COUNT(floors)));
        for (int i = 0; i < 2; i++) {
            cr_expect_eq(touches_of(world, body).count + count_contacts(world), 0, "scene %u", k);
            step(world, 1);
        }
        scree_world_destroy(world);
    }
}

/* Each newcomer is made where its predecessor was, so only its identity tells them apart. */
Test(ground, is_not_inherited_with_a_reused_slot)
{
    for (uint32_t k = 0; k < 8; k++) {
        scree_world *world = make_world(k % 2 ? sleepy_world() : default_world());
        scree_body floor = add_ground(world), body = add_body(world, box(1, 1), .at = {0, 0.5F});
        step(world, 60);
        cr_assert(is_grounded(world, body));
        /* Many times over too, in case a record holds only part of a generation. */
        for (int i = 0; i < (k / 4 ? 256 : 1); i++) {
            assert_ok(scree_body_destroy(world, k / 2 % 2 ? floor : body, NULL));
            if (k / 2 % 2)
                floor = add_ground(world);
            else
                body = add_body(world, box(1, 1), .at = {0, 0.5F});
        }
        cr_expect_eq(touches_of(world, body).count + touches_of(world, floor).count +
                         count_contacts(world),
                     0, "scene %u", k);
        step(world, 1);
        touch_list list = touches_of(world, body);
        cr_assert_eq(list.count, 1);
        cr_expect_eq(list.at[0].other.body.id, floor.id);
        scree_world_destroy(world);
    }
}

Test(ground, stays_while_other_bodies_come_and_go)
{
    for (int asleep = 0; asleep < 2; asleep++) {
        scree_world *world = make_world(asleep ? sleepy_world() : default_world());
        scree_body others[6], floor = add_ground(world);
        add_stack(world, -5, COUNT(others), others);
        scree_body body = add_body(world, box(1, 1), .at = {0, 0.5F});
        step(world, 90);
        scree_touch before = touches_of(world, body).at[0];
        for (uint32_t i = 0; i < COUNT(others); i++) {
            if (i % 2)
                set_enabled(world, others[i], false);
            else
                assert_ok(scree_body_destroy(world, others[i], NULL));
            add_body(world, figure(i % FIGURE_KINDS), .at = {10, 5 + 2 * (float)i});
            touch_list list = touches_of(world, body);
            cr_assert_eq(list.count, 1);
            cr_expect_arr_eq(list.at, &before, sizeof before);
        }
        cr_expect_eq(touches_of(world, floor).count, 1);
        scree_world_destroy(world);
    }
}
