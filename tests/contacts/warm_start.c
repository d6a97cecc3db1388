/* Impulses kept from earlier steps must not launch bodies that an edit has left at rest. */
#include "budget.h"
#include "fixture.h"

enum { LINKS = 6 };

/* Gravity alone would add 0.17 m/s in a step, so a solver that starts cold stays within this. */
static void expect_to_stay(scree_world *world, const scree_body *bodies, const char *scene, int k)
{
    scree_vec2 start[LINKS];
    for (int i = 0; i < LINKS; i++)
        start[i] = state_of(world, bodies[i]).pose.position;
    double fastest = 0, farthest = 0;
    for (int n = 0; n < 60; n++) {
        step(world, 1);
        for (int i = 0; i < LINKS; i++) {
            scree_vec2 at = state_of(world, bodies[i]).pose.position;
            fastest = fmax(fastest, speed_of(world, bodies[i]));
            farthest = fmax(farthest, (double)hypotf(at.x - start[i].x, at.y - start[i].y));
        }
    }
    cr_expect(fastest < 0.25 && farthest < 0.03, "%s %d: %g m/s, %g m", scene, k, fastest,
              farthest);
}

/* Hangs from the origin, with link i centred on (0, -0.5 - i). A null hook is the world. */
static void add_hanging_chain(scree_world *world, scree_joint_type type, scree_body hook,
                              scree_body *links)
{
    for (int i = 0; i < LINKS; i++) {
        links[i] = add_body(world, box(0.25F, 0.8F), .at = {0, -0.5F - (float)i}, .density = 100);
        scree_joint_def def;
        scree_joint_def_init(&def, sizeof def);
        def.type = type;
        def.flags = SCREE_JOINT_IN_WORLD;
        def.body_a = i ? links[i - 1] : hook;
        def.body_b = links[i];
        def.anchor_a = def.anchor_b = (scree_vec2){0, -(float)i};
        def.anchor_b.y -= type == SCREE_JOINT_DISTANCE ? 0.25F : 0;
        assert_ok(scree_joint_create(world, &def, NULL, NULL));
    }
}

static void hang_again(scree_world *world, const scree_body *links)
{
    for (int i = 0; i < LINKS; i++) {
        teleport(world, links[i], 0, -0.5F - (float)i);
        set_velocity(world, links[i], 0, 0);
    }
}

static const scree_joint_type JOINTS[] = {SCREE_JOINT_REVOLUTE, SCREE_JOINT_WELD,
                                          SCREE_JOINT_DISTANCE, SCREE_JOINT_PRISMATIC,
                                          SCREE_JOINT_WHEEL};

Test(warm_start, leaves_a_lost_chain_at_rest_when_it_is_put_back)
{
    for (int k = 0; k < 2 * (int)COUNT(JOINTS); k++) {
        scree_world *world = make_world(default_world());
        scree_body links[LINKS],
            hook = add_body(world, circle(0.05F), .type = SCREE_BODY_KINEMATIC);
        add_hanging_chain(world, JOINTS[k / 2], hook, links);
        step(world, 10);
        for (int i = -1; i < LINKS; i++) {
            teleport(world, i < 0 ? hook : links[i], 9999000, i < 0 ? 0 : -0.5F - (float)i);
            set_velocity(world, i < 0 ? hook : links[i], 1e6F, -100 * (float)i);
        }
        step(world, 1);
        cr_assert_eq(stats_of(world).lost, LINKS + 1);
        set_enabled(world, hook, true);
        teleport(world, hook, 0, 0);
        if (k % 2)
            hang_again(world, links);
        assert_ok(
            scree_bodies_set_enabled(world, links, sizeof *links, LINKS, &(uint8_t){1}, 0, NULL));
        if (k % 2 == 0)
            hang_again(world, links);
        expect_to_stay(world, links, "lost chain", k);
        scree_world_destroy(world);
    }
}

Test(warm_start, leaves_a_strained_chain_at_rest_when_it_returns_to_play)
{
    for (int k = 0; k < 2 * (int)COUNT(JOINTS); k++) {
        scree_world *world = make_world(default_world());
        scree_body links[LINKS];
        add_hanging_chain(world, JOINTS[k / 2], (scree_body){0}, links);
        for (int n = 0; n < 30; n++) {
            assert_ok(
                scree_body_apply_force(world, links[LINKS - 1], (scree_push){{0, -1e5F}, 0}, NULL));
            step(world, 1);
        }
        for (int back = 0; back < 2; back++) {
            scree_body_type type = back ? SCREE_BODY_DYNAMIC : SCREE_BODY_STATIC;
            for (int i = 0; i < LINKS; i++)
                if (k % 2)
                    assert_ok(scree_bodies_set_types(world, &links[i], 0, 1, &type, 0, NULL));
                else
                    set_enabled(world, links[i], back);
        }
        hang_again(world, links);
        expect_to_stay(world, links, "strained chain", k);
        scree_world_destroy(world);
    }
}

static void lighten(scree_world *world, const scree_body *bodies, bool by_density)
{
    for (int i = 0; i < LINKS; i++) {
        scree_body_state state = state_of(world, bodies[i]);
        scree_body_mass mass = {.mass = state.mass / 100, .inertia = state.inertia / 100};
        if (by_density)
            set_density(world, bodies[i], 1);
        else
            assert_ok(scree_bodies_set_masses(world, &bodies[i], 0, 1, &mass, 0, NULL));
    }
}

Test(warm_start, leaves_a_stack_at_rest_when_it_is_made_lighter)
{
    for (int k = 0; k < 4 * FLOOR_KINDS; k++) {
        scree_world *world = make_world(k % 2 ? sleepy_world() : default_world());
        add_floor(world, (floor_kind)(k / 4));
        scree_body boxes[LINKS];
        add_stack(world, 0.1F, LINKS, boxes);
        for (int i = 0; i < LINKS; i++)
            set_density(world, boxes[i], 100);
        step(world, 120);
        lighten(world, boxes, k / 2 % 2);
        expect_to_stay(world, boxes, "stack", k);
        scree_world_destroy(world);
    }
}

Test(warm_start, leaves_a_stack_at_rest_when_it_loses_its_heavy_shapes)
{
    const scree_geometry_def outlines[] = {circle(0.3F), box(1, 1)};
    for (int asleep = 0; asleep < 2; asleep++) {
        scree_world *world = make_world(asleep ? sleepy_world() : default_world());
        add_ground(world);
        scree_body boxes[LINKS];
        for (int i = 0; i < LINKS; i++) {
            boxes[i] = add_compound(world, outlines, 2, SPEC(.at = {0, 0.5F + (float)i}));
            set_density(world, boxes[i], 350);
        }
        step(world, 180);
        for (int i = 0; i < LINKS; i++)
            assert_ok(scree_shape_destroy(world, first_shape(world, boxes[i]), NULL));
        expect_to_stay(world, boxes, "hollowed stack", asleep);
        scree_world_destroy(world);
    }
}

Test(warm_start, leaves_a_chain_at_rest_when_it_is_made_lighter)
{
    for (int k = 0; k < 4 * (int)COUNT(JOINTS); k++) {
        scree_world *world = make_world(k % 2 ? sleepy_world() : default_world());
        scree_body links[LINKS];
        add_hanging_chain(world, JOINTS[k / 4], (scree_body){0}, links);
        step(world, 120);
        lighten(world, links, k / 2 % 2);
        expect_to_stay(world, links, "chain", k);
        scree_world_destroy(world);
    }
}

typedef enum relief {
    LIGHTEN = 0,
    FLOAT = 1,
    DESTROY = 2,
    DISABLE = 3,
    TELEPORT = 4,
    HOLLOW = 5,
    RELIEFS = 6
} relief;

enum { BALLAST_SHAPES = 50 };

/* A unit box of mass 101, nearly all of it in small shapes. */
static scree_body add_ballast(scree_world *world, float y)
{
    scree_body ballast = add_body(world, box(1, 1), .at = {0, y});
    scree_shape_def def;
    scree_shape_def_init(&def, sizeof def);
    def.density = 8;
    assert_ok(scree_geometry_create_box(world, 0.5F, 0.5F, &def.geometry, NULL));
    for (int i = 0; i < BALLAST_SHAPES; i++)
        assert_ok(scree_shape_create(world, ballast, &def, NULL, NULL));
    return ballast;
}

static void relieve(scree_world *world, scree_body ballast, relief how)
{
    scree_shape shapes[1 + BALLAST_SHAPES];
    assert_ok(scree_body_get_shapes(world, ballast, shapes, COUNT(shapes), NULL, NULL));
    const scree_body_mass light = {.mass = 1, .inertia = 1};
    if (how == LIGHTEN)
        assert_ok(scree_bodies_set_masses(world, &ballast, 0, 1, &light, 0, NULL));
    else if (how == FLOAT)
        assert_ok(
            scree_bodies_set_dampings(world, &ballast, 0, 1, &(scree_body_damping){0}, 0, NULL));
    else if (how == DESTROY)
        assert_ok(scree_body_destroy(world, ballast, NULL));
    else if (how == DISABLE)
        set_enabled(world, ballast, false);
    else if (how == TELEPORT)
        teleport(world, ballast, 20, 0.5F);
    else
        assert_ok(scree_shapes_destroy(world, shapes + 1, sizeof *shapes, BALLAST_SHAPES, NULL));
}

/* The greatest height that the last body reaches in a second. `cold` first takes the bodies out of
 * play and back, which leaves them no impulses at all. */
static float highest_rise(scree_world *world, const scree_body *bodies, uint32_t count, bool cold)
{
    for (uint8_t enabled = 0; cold && enabled < 2; enabled++)
        assert_ok(
            scree_bodies_set_enabled(world, bodies, sizeof *bodies, count, &enabled, 0, NULL));
    float highest = -INFINITY;
    for (int n = 0; n < 60; n++) {
        step(world, 1);
        highest = fmaxf(highest, state_of(world, bodies[count - 1]).pose.position.y);
    }
    scree_world_destroy(world);
    return highest;
}

static float rise_of_stack(bool sleep, relief how, bool cold)
{
    scree_world *world = make_world(sleep ? sleepy_world() : default_world());
    add_ground(world);
    scree_body boxes[LINKS];
    add_stack(world, 0, LINKS, boxes);
    scree_body ballast = add_ballast(world, 0.5F + LINKS);
    step(world, 600);
    relieve(world, ballast, how);
    return highest_rise(world, boxes, LINKS, cold);
}

/* Contacts are springs, so the stack does rise. Old impulses must add nothing to that. */
Test(warm_start, does_not_launch_a_stack_that_loses_the_weight_on_top)
{
    for (int k = 0; k < 2 * RELIEFS; k++)
        expect_near(rise_of_stack(k % 2, (relief)(k / 2), false),
                    rise_of_stack(k % 2, (relief)(k / 2), true), 0.03);
}

static float rise_of_chain(bool cold)
{
    scree_world *world = make_world(default_world());
    scree_body links[LINKS];
    add_hanging_chain(world, SCREE_JOINT_REVOLUTE, (scree_body){0}, links);
    set_density(world, links[LINKS - 1], 10000);
    step(world, 300);
    assert_ok(scree_body_destroy(world, links[LINKS - 1], NULL));
    return highest_rise(world, links, LINKS - 1, cold);
}

Test(warm_start, does_not_whip_a_chain_that_loses_the_weight_at_its_end)
{
    expect_near(rise_of_chain(false), rise_of_chain(true), 0.01);
}

/* Who is unloaded is found through an index, which takes memory. */
Test(warm_start, unloads_the_same_bodies_when_the_allocator_refuses)
{
    uint64_t hash[2];
    for (int refuse = 0; refuse < 2; refuse++) {
        budget account = {0};
        scree_world_def def = default_world();
        def.allocator = budget_allocator(&account);
        scree_world *world = make_world(def);
        add_heap(world, 60);
        scree_body ballast = add_body(world, box(4, 1), .at = {0, 12}, .density = 20);
        step(world, 200);
        account.refusing = refuse;
        assert_ok(scree_body_destroy(world, ballast, NULL));
        account.refusing = false;
        step(world, 5);
        hash[refuse] = scree_world_hash(world);
        scree_world_destroy(world);
    }
    cr_expect_eq(hash[0], hash[1]);
}
