/* A sleeper wakes for what could move it, and for nothing else. */
#include "fixture.h"

#include <stdlib.h>

enum { SLEEPERS = 4 };

/* On a floor that slopes a little: a stack of two, an arch whose centre of mass is not its origin,
 * and a box that is pinned to the world. */
typedef struct dormitory {
    scree_world *world;
    scree_body floor, sleepers[SLEEPERS];
    scree_joint pin;
} dormitory;

static const scree_pose FLOOR_POSE = {{0.3F, -0.03F}, 0.013F};

static dormitory make_dormitory(scree_body_type floor_type)
{
    scree_world_def def = sleepy_world();
    def.sleep_events = 1;
    dormitory d = {.world = make_world(def)};
    d.floor = add_ground(d.world, .type = floor_type, .at = FLOOR_POSE.position,
                         .angle = FLOOR_POSE.angle);
    add_stack(d.world, 0, 2, d.sleepers);
    d.sleepers[2] = add_body(d.world, shifted(figure(4), 0.37F, 0.11F), .at = {1.5F, 0.4F});
    d.sleepers[3] = add_body(d.world, box(1, 1), .at = {-2, 1});
    scree_joint_def pin;
    scree_joint_def_init(&pin, sizeof pin);
    pin.body_b = d.sleepers[3];
    pin.anchor_a = (scree_vec2){-2, 1};
    assert_ok(scree_joint_create(d.world, &pin, &d.pin, NULL));
    step_until_asleep(d.world);
    return d;
}

/* Takes a step, and counts the sleepers that were awake before or after it. */
static uint32_t count_woken(const dormitory *d)
{
    bool woke[SLEEPERS];
    for (int i = 0; i < SLEEPERS; i++)
        woke[i] = state_of(d->world, d->sleepers[i]).awake;
    step(d->world, 1);
    scree_body_event events[16];
    uint32_t count = scree_world_get_body_events(d->world, events, sizeof *events, COUNT(events));
    uint32_t woken = 0;
    for (int i = 0; i < SLEEPERS; i++) {
        for (uint32_t e = 0; e < count; e++)
            woke[i] |= events[e].body.id == d->sleepers[i].id;
        woken += woke[i] || state_of(d->world, d->sleepers[i]).awake;
    }
    return woken;
}

#define expect_undisturbed(d, edit)                                       \
    do {                                                                  \
        edit;                                                             \
        cr_expect_eq(count_woken(d), 0, "sleepers woke after %s", #edit); \
        step_until_asleep((d)->world);                                    \
    } while (0)

typedef enum ghost_kind { NO_MASK = 0, NO_CATEGORY = 1, OTHER_MASK = 2, SENSOR = 3 } ghost_kind;

/* It covers all the sleepers when it is at the origin, and can collide with none. */
static scree_body add_ghost(scree_world *world, ghost_kind kind, scree_body_type type, float x)
{
    const uint64_t masks[] = {0, UINT64_MAX, 2};
    scree_geometry_def outline = shifted(kind % 2 ? circle(4) : box(8, 3), 0, 1.4F);
    body_spec spec = SPEC(.type = type, .at = {x, 0}, .gravity_scale = 0);
    if (kind == SENSOR) {
        scree_body body = add_compound(world, &outline, 0, spec);
        add_sensor(world, body, outline);
        return body;
    }
    spec.category = kind == NO_CATEGORY ? 0 : 1;
    spec.mask = masks[kind];
    return add_compound(world, &outline, 1, spec);
}

Test(waking, ignores_shapes_that_could_not_collide)
{
    for (int k = 0; k < 12; k++) {
        ghost_kind kind = (ghost_kind)(k % 4);
        scree_body_type type = k / 4, other_type = (type + 1) % 3;
        dormitory d = make_dormitory(SCREE_BODY_STATIC);
        scree_world *world = d.world;
        scree_body ghost = add_ghost(world, kind, type, 30);
        expect_undisturbed(&d, teleport(world, ghost, 0, 0));
        expect_undisturbed(&d, set_density(world, ghost, 2));
        expect_undisturbed(&d, set_enabled(world, ghost, false));
        expect_undisturbed(&d, set_enabled(world, ghost, true));
        expect_undisturbed(&d, teleport(world, ghost, 30, 0));
        expect_undisturbed(&d, ghost = add_ghost(world, kind, type, 0));
        expect_undisturbed(&d, assert_ok(scree_body_destroy(world, ghost, NULL)));
        expect_undisturbed(&d, ghost = add_ghost(world, kind, type, 0));
        expect_undisturbed(
            &d, assert_ok(scree_bodies_set_types(world, &ghost, 0, 1, &other_type, 0, NULL)));
        set_velocity(world, ghost, 1, 0);
        cr_expect_eq(count_woken(&d), 0, "a moving ghost woke sleepers");
        set_velocity(world, ghost, 0, 0);
        expect_undisturbed(&d,
                           assert_ok(scree_shape_destroy(world, first_shape(world, ghost), NULL)));
        scree_world_destroy(world);
    }
}

static uint32_t count_sensor_events(const scree_world *world)
{
    return scree_world_get_sensor_events(world, NULL, 0, 0);
}

Test(waking, ignores_a_massless_sensor_on_the_sleeper_itself)
{
    for (int k = 0; k < SLEEPERS; k++) {
        dormitory d = make_dormitory(SCREE_BODY_STATIC);
        scree_world *world = d.world;
        scree_shape sensor = add_sensor(world, d.sleepers[k], circle(9));
        cr_expect_eq(count_woken(&d), 0);
        uint32_t seen = count_sensor_events(world);
        cr_expect_eq(seen, SLEEPERS - 1);
        for (uint64_t mask = 0; mask < 2; mask++) {
            assert_ok(
                scree_shapes_set_filters(world, &sensor, 0, 1, &(scree_filter){1, mask}, 0, NULL));
            cr_expect_eq(count_woken(&d), 0);
            cr_expect_eq(count_sensor_events(world), seen);
        }
        assert_ok(scree_shape_destroy(world, sensor, NULL));
        cr_expect_eq(count_woken(&d), 0);
        cr_expect_eq(count_sensor_events(world), seen);
        scree_world_destroy(world);
    }
}

static void rewrite_pose(scree_world *world, scree_body body)
{
    assert_ok(scree_body_set_pose(world, body, state_of(world, body).pose, NULL));
}

static void rewrite_settings(scree_world *world, scree_body body)
{
    scree_body_state state = state_of(world, body);
    assert_ok(scree_bodies_set_types(world, &body, 0, 1, &state.type, 0, NULL));
    assert_ok(scree_bodies_set_flags(world, &body, 0, 1, &state.flags, 0, NULL));
    assert_ok(scree_bodies_set_dampings(world, &body, 0, 1, &state.damping, 0, NULL));
    assert_ok(scree_bodies_set_masses(world, &body, 0, 1, &(scree_body_mass){0}, 0, NULL));
    set_enabled(world, body, true);
}

static void rewrite_filter(scree_world *world, scree_body body)
{
    scree_shape shape = first_shape(world, body);
    scree_filter filter = shape_state_of(world, shape).filter;
    assert_ok(scree_shapes_set_filters(world, &shape, 0, 1, &filter, 0, NULL));
}

/* As it was given, where `static_friction` is 0 and not the value in effect. */
static void rewrite_material(scree_world *world, scree_body body)
{
    scree_shape shape = first_shape(world, body);
    scree_material material = {.density = 1, .friction = 0.6F};
    assert_ok(scree_shapes_set_materials(world, &shape, 0, 1, &material, 0, NULL));
}

Test(waking, ignores_writes_that_change_nothing)
{
    for (int k = 0; k < 2 + SLEEPERS; k++) {
        dormitory d = make_dormitory(k == 1 ? SCREE_BODY_KINEMATIC : SCREE_BODY_STATIC);
        scree_world *world = d.world;
        scree_body body = k < 2 ? d.floor : d.sleepers[k - 2];
        expect_undisturbed(&d, assert_ok(scree_body_set_pose(world, d.floor, FLOOR_POSE, NULL)));
        expect_undisturbed(&d, rewrite_pose(world, body));
        expect_undisturbed(&d, rewrite_settings(world, body));
        expect_undisturbed(&d, rewrite_filter(world, body));
        expect_undisturbed(&d, rewrite_material(world, body));
        expect_undisturbed(&d, set_density(world, body, 1));
        expect_undisturbed(&d, set_shape_flags(world, body, 0));
        expect_undisturbed(&d, set_velocity(world, body, 0, 0));
        expect_undisturbed(&d,
                           assert_ok(scree_body_apply_force(world, body, (scree_push){0}, NULL)));
        scree_world_destroy(world);
    }
}

Test(waking, ignores_a_joint_or_a_world_that_is_set_as_it_was)
{
    dormitory d = make_dormitory(SCREE_BODY_STATIC);
    scree_joint_def joint;
    assert_ok(scree_joints_get_defs(d.world, &d.pin, 0, 1, &joint, sizeof joint, NULL));
    scree_pose target = {joint.anchor_a, joint.angular.rest};
    scree_world_def def;
    scree_world_get_def(d.world, &def, sizeof def);
    expect_undisturbed(&d, assert_ok(scree_joints_set_defs(d.world, &d.pin, 0, 1, &joint, NULL)));
    expect_undisturbed(
        &d, assert_ok(scree_joints_set_targets(d.world, &d.pin, 0, 1, &target, 0, NULL)));
    expect_undisturbed(&d, assert_ok(scree_world_set_def(d.world, &def, NULL)));
    scree_world_destroy(d.world);
}

Test(waking, softer_contacts_let_a_sleeper_sink)
{
    scree_world_def def = sleepy_world();
    scree_world *world = make_world(def);
    add_floor(world, FLOOR_SLAB);
    scree_body crate = add_body(world, box(1, 1), .at = {0, 0.5F});
    step_until_asleep(world);
    float before = 0.5F - state_of(world, crate).center.y;
    def.contact_hertz /= 2;
    def.sleep_time = 5;
    assert_ok(scree_world_set_def(world, &def, NULL));
    step(world, 240);
    expect_within(0.5F - state_of(world, crate).center.y, 4 * before, 0.1);
    scree_world_destroy(world);
}

Test(waking, follows_every_change_that_could_move_a_sleeper)
{
    for (int k = 0; k < 7; k++) {
        dormitory d = make_dormitory(SCREE_BODY_STATIC);
        scree_shape floor = first_shape(d.world, d.floor);
        scree_body sensor = add_ghost(d.world, SENSOR, SCREE_BODY_STATIC, 0);
        scree_shape masked =
            first_shape(d.world, add_ghost(d.world, NO_MASK, SCREE_BODY_STATIC, 0));
        scree_body block = add_body(d.world, box(1, 1), .type = SCREE_BODY_STATIC, .at = {30, 9});
        step_until_asleep(d.world);
        scree_material ice = {.density = 1};
        if (k == 0)
            teleport(d.world, d.floor, 0, -1);
        else if (k == 1)
            assert_ok(scree_shapes_set_materials(d.world, &floor, 0, 1, &ice, 0, NULL));
        else if (k == 2)
            assert_ok(
                scree_shapes_set_filters(d.world, &floor, 0, 1, &(scree_filter){1, 0}, 0, NULL));
        else if (k == 3)
            set_shape_flags(d.world, d.floor, SCREE_SHAPE_SENSOR);
        else if (k == 4)
            set_shape_flags(d.world, sensor, 0);
        else if (k == 5)
            assert_ok(
                scree_shapes_set_filters(d.world, &masked, 0, 1, &(scree_filter){1, 1}, 0, NULL));
        else
            teleport(d.world, block, -0.9F, 1.5F);
        cr_expect_geq(count_woken(&d), 2, "change %d", k);
        scree_world_destroy(d.world);
    }
}

Test(waking, lets_a_body_sleep_that_is_stopped_in_every_step)
{
    for (uint32_t k = 0; k < FLOOR_KINDS * FIGURE_KINDS; k++) {
        scree_world *world = make_world(sleepy_world());
        scree_body floor = add_floor(world, (floor_kind)(k / FIGURE_KINDS));
        scree_body body = add_body(world, figure(k % FIGURE_KINDS), .at = {0.1F, 0.5F});
        uint32_t awake_late = 0;
        for (int i = 0; i < 90; i++) {
            /* A controller with no input may stop only the walk, and leave the fall. */
            set_velocity(world, body, 0, k % 2 ? state_of(world, body).velocity.linear.y : 0);
            set_velocity(world, floor, 0, 0);
            rewrite_settings(world, body);
            step(world, 1);
            awake_late += i >= 60 && stats_of(world).awake;
        }
        cr_expect_eq(awake_late, 0, "scene %u", k);
        scree_world_destroy(world);
    }
}

Test(waking, keeps_a_body_awake_that_is_driven_in_every_step)
{
    scree_world *world = make_world(sleepy_world());
    add_ground(world);
    scree_body walker = add_body(world, box(1, 1), .at = {0, 0.5F}, .friction = 0);
    for (int i = 0; i < 120; i++) {
        set_velocity(world, walker, 0.2F, 0);
        step(world, 1);
        cr_assert(state_of(world, walker).awake);
    }
    scree_world_destroy(world);
}

enum { ROW = 2000 };

static scree_body *add_sleeping_row(scree_world **world, scree_geometry_def outline, uint32_t flags)
{
    scree_world_def def = weightless_world();
    def.sleep = 1;
    *world = make_world(def);
    scree_body *row =
        add_grid(*world, outline, (grid){ROW, 1, .pitch = {1, 0}, .shape_flags = flags});
    step_until_asleep(*world);
    return row;
}

/* One-way shapes that stand side by side hold nothing, so each is an island. */
Test(waking, does_not_spread_through_shapes_that_pass_each_other)
{
    for (uint32_t k = 0; k < 6; k++) {
        scree_world *world;
        scree_body *row = add_sleeping_row(&world, figure(k / 3), SCREE_SHAPE_ONE_WAY);
        if (k % 3 == 0)
            teleport(world, row[0], -5, 0);
        else if (k % 3 == 1)
            set_velocity(world, row[ROW - 1], 1, 0);
        else
            assert_ok(scree_bodies_wake(world, &row[ROW / 2], 0, 1, NULL));
        step(world, 2);
        cr_expect_eq(stats_of(world).awake, 1, "scene %u: %u woke", k, stats_of(world).awake);
        free(row);
        scree_world_destroy(world);
    }
}

Test(waking, spreads_through_a_solid_row_in_one_step)
{
    scree_world *world;
    scree_body *row = add_sleeping_row(&world, box(1, 1), 0);
    add_body(world, circle(0.25F), .at = {-0.75F, 0}, .velocity = {1, 0});
    step(world, 1);
    cr_expect_eq(stats_of(world).awake, ROW + 1);
    cr_expect_gt(state_of(world, row[0]).velocity.linear.x, 0);
    free(row);
    scree_world_destroy(world);
}
