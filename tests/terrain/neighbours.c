/* A neighbour hides an edge only from a body that the neighbour itself would stop. In each test a
 * tile lies right of x = 0 with its top at y = 0, and the neighbour on its left. */
#include "blocks.h"

static const float SPEEDS[] = {3, 20, 300};

static scree_body add_pair(scree_world *world)
{
    add_tile(world, 0, -1, 4, 0);
    return add_tile(world, -4, -1, 0, 0);
}

static void expect_side_to_stop(scree_world *world, uint64_t mask)
{
    for (uint32_t s = 0; s < COUNT(SPEEDS); s++) {
        scree_vec2 end =
            flight_end(world, SPEC(.at = {-2, -0.5F}, .velocity = {SPEEDS[s], 0}, .mask = mask));
        expect_near(end.x, -0.1, 0.01);
        expect_near(end.y, -0.5, 0.01);
    }
}

Test(neighbours, hide_nothing_from_a_body_whose_filter_leaves_them_out)
{
    scree_world *world = make_world(default_world());
    set_filter(world, add_pair(world), 2, UINT64_MAX);
    expect_smooth(world, 3, "tiles of two categories");
    expect_side_to_stop(world, 1);
    scree_world_destroy(world);
}

Test(neighbours, hide_nothing_from_a_body_that_their_own_filter_leaves_out)
{
    scree_world *world = make_world(default_world());
    set_filter(world, add_pair(world), 1, 2);
    expect_side_to_stop(world, UINT64_MAX);
    scree_body crate = add_body(world, box(0.6F, 0.4F), .at = {-3, 0.2F}, .velocity = {3, 0},
                                .friction = 0, .category = 2);
    expect_steady(world, crate, 120, "a crate that both tiles hold");
    scree_world_destroy(world);
}

Test(neighbours, hide_an_edge_from_one_body_and_not_from_another_in_the_same_step)
{
    scree_world *world = make_world(default_world());
    set_filter(world, add_pair(world), 2, UINT64_MAX);
    scree_body above =
        add_body(world, box(0.6F, 0.4F), .at = {-1.2F, 0.2F}, .velocity = {2, 0}, .friction = 0);
    scree_body within = add_body(world, box(0.6F, 0.4F), .at = {-1.2F, -0.5F}, .velocity = {2, 0},
                                 .gravity_scale = 0, .mask = 1);
    expect_steady(world, above, 90, "the crate above");
    expect_near(position_of(world, within).x, -0.3, 0.01);
    scree_world_destroy(world);
}

Test(neighbours, hide_an_edge_if_any_one_of_them_collides)
{
    for (int order = 0; order < 2; order++) {
        scree_world *world = make_world(default_world());
        scree_body copies[] = {add_pair(world), add_tile(world, -4, -1, 0, 0)};
        set_filter(world, copies[order], 1, 0);
        expect_smooth(world, 3, "a solid neighbour and one that collides with nothing");
        scree_world_destroy(world);
    }
}

/* A rope that stays slack. */
static scree_joint tie(scree_world *world, scree_body a, scree_body b, uint32_t flags)
{
    scree_joint_def def;
    scree_joint_def_init(&def, sizeof def);
    def.type = SCREE_JOINT_DISTANCE;
    def.body_a = a;
    def.body_b = b;
    def.flags = flags;
    def.linear.rest = def.linear.upper = 1000;
    scree_joint joint = {0};
    assert_ok(scree_joint_create(world, &def, &joint, NULL));
    return joint;
}

Test(neighbours, hide_nothing_from_a_body_that_a_joint_lets_through_them)
{
    for (uint32_t s = 0; s < COUNT(SPEEDS); s++) {
        scree_world *world = make_world(weightless_world());
        scree_body neighbour = add_pair(world);
        scree_body ball =
            add_body(world, circle(0.1F), .at = {-1.5F, -0.4F}, .velocity = {SPEEDS[s], 0});
        tie(world, neighbour, ball, 0);
        step(world, 60);
        expect_near(position_of(world, ball).x, -0.1, 0.01);
        expect_near(position_of(world, ball).y, -0.4, 0.01);
        scree_world_destroy(world);
    }
}

Test(neighbours, hide_an_edge_from_a_body_whose_joint_collides_or_is_gone)
{
    for (uint32_t collides = 0; collides < 2; collides++) {
        scree_world *world = make_world(default_world());
        scree_body neighbour = add_pair(world);
        scree_body crate =
            add_body(world, box(0.6F, 0.4F), .at = {-3, 0.2F}, .velocity = {3, 0}, .friction = 0);
        scree_joint rope = tie(world, neighbour, crate, collides ? SCREE_JOINT_COLLIDE : 0);
        if (!collides)
            assert_ok(scree_joint_destroy(world, rope, NULL));
        expect_steady(world, crate, 120, "a crate on a rope");
        scree_world_destroy(world);
    }
}

Test(neighbours, hide_nothing_if_they_are_sensors_or_disabled)
{
    for (int disabled = 0; disabled < 2; disabled++) {
        scree_world *world = make_world(default_world());
        scree_body neighbour = add_pair(world);
        step(world, 1);
        if (disabled)
            set_enabled(world, neighbour, false);
        else
            set_shape_flags(world, neighbour, SCREE_SHAPE_SENSOR);
        expect_side_to_stop(world, UINT64_MAX);
        scree_world_destroy(world);
    }
}

static void expect_hidden_only_from_above(scree_world *world, const char *what)
{
    expect_smooth(world, 3, what);
    for (uint32_t s = 0; s < COUNT(SPEEDS); s++) {
        scree_vec2 end =
            flight_end(world, SPEC(.at = {-4.5F, -0.5F}, .velocity = {2 * SPEEDS[s], 0}));
        expect_near(end.x, -0.1, 0.01);
        expect_near(end.y, -0.5, 0.01);
    }
}

Test(neighbours, that_are_one_way_hide_an_edge_only_from_above)
{
    scree_world *world = make_world(default_world());
    one_way(world, add_pair(world));
    expect_hidden_only_from_above(world, "a one-way tile and a solid one");
    scree_world_destroy(world);
}

Test(neighbours, that_are_chains_hide_an_edge_only_from_above)
{
    static const scree_vec2 line[] = {{-4, 0}, {-1, 0}, {0, 0}};
    scree_world *world = make_world(default_world());
    add_tile(world, 0, -1, 4, 0);
    add_body(world, chain(line, COUNT(line), 0), .type = SCREE_BODY_STATIC);
    expect_hidden_only_from_above(world, "a chain and a tile");
    scree_world_destroy(world);
}

Test(neighbours, that_are_one_way_do_not_hide_the_floor_that_they_lie_on)
{
    scree_world *world = make_world(default_world());
    add_tile(world, -4, -1, 4, 0);
    one_way(world, add_tile(world, -1, 0, 1, 1));
    expect_smooth(world, 3, "a floor under a one-way block");
    scree_world_destroy(world);
}

static void set_group(scree_world *world, scree_body body, int32_t group)
{
    scree_shape shape = first_shape(world, body);
    assert_ok(scree_shapes_set_groups(world, &shape, 0, 1, &group, 0, NULL));
}

Test(neighbours, hide_nothing_from_a_body_that_ignores_them_or_shares_their_negative_group)
{
    for (uint32_t i = 0; i < 2 * COUNT(SPEEDS); i++) {
        scree_world *world = make_world(default_world());
        scree_body neighbour = add_pair(world);
        set_group(world, neighbour, -1);
        expect_smooth(world, 3, "tiles, of which one has a group");
        scree_body ball = add_body(world, circle(0.1F), .at = {-1.5F, -0.4F},
                                   .velocity = {SPEEDS[i / 2], 0}, .gravity_scale = 0);
        if (i % 2)
            set_group(world, ball, -1);
        else
            assert_ok(scree_pair_set_mode(world, ball, neighbour, SCREE_PAIR_IGNORE, NULL));
        step(world, 60);
        expect_near(position_of(world, ball).x, -0.1, 0.01);
        expect_near(position_of(world, ball).y, -0.4, 0.01);
        scree_world_destroy(world);
    }
}

Test(neighbours, that_are_solid_by_their_group_alone_hide_an_edge_from_that_group_alone)
{
    for (uint64_t category = 0; category < 2; category++) {
        scree_world *world = make_world(default_world());
        scree_body neighbour = add_pair(world);
        set_filter(world, neighbour, category, category ? 0 : UINT64_MAX);
        set_group(world, neighbour, 3);
        expect_side_to_stop(world, UINT64_MAX);
        scree_body crate =
            add_body(world, box(0.6F, 0.4F), .at = {-3, 0.2F}, .velocity = {3, 0}, .friction = 0);
        set_group(world, crate, 3);
        expect_steady(world, crate, 120, "a crate of the group");
        scree_world_destroy(world);
    }
}
