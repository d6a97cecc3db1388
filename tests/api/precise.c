/* Positions in double precision, through the calls that read and write them. */
#include "support.h"

#include <stdlib.h>
#include <string.h>

static const scree_precise_pose FAR = {{1000000.001, -654321.987654}, 2.123456789012};

static scree_precise_pose pose_of(const scree_world *world, scree_body body)
{
    scree_precise_pose pose;
    assert_ok(scree_body_get_precise_pose(world, body, &pose, NULL));
    return pose;
}

static void expect_at(const scree_world *world, scree_body body, scree_precise_pose expected)
{
    scree_precise_pose pose = pose_of(world, body);
    expect_near(pose.position.x, expected.position.x, 1e-8);
    expect_near(pose.position.y, expected.position.y, 1e-8);
    expect_near(pose.angle, expected.angle, 1e-12);
}

/* Its centre of mass is not its origin. */
static scree_body add_far_body(scree_world *world)
{
    scree_body body = add_body(world, shifted(box(1, 1), 0.31F, 0.2F));
    assert_ok(scree_body_set_precise_pose(world, body, FAR, NULL));
    return body;
}

Test(precise, a_pose_reads_back_and_outlasts_a_change_of_mass)
{
    scree_world *world = make_world(weightless_world());
    scree_body body = add_far_body(world);
    expect_at(world, body, FAR);
    cr_expect_eq(state_of(world, body).pose.position.y, (float)FAR.position.y);

    scree_body_mass mass = {1, 1, {-0.013F, 0.4F}};
    assert_ok(scree_bodies_set_masses(world, &body, 0, 1, &mass, 0, NULL));
    expect_near(pose_of(world, body).position.x, FAR.position.x, 1e-6);
    expect_near(pose_of(world, body).position.y, FAR.position.y, 1e-6);
    scree_world_destroy(world);
}

Test(precise, a_pose_that_is_written_back_changes_nothing_and_any_other_float_means_itself)
{
    scree_world_def def = weightless_world();
    def.sleep = 1;
    scree_world *world = make_world(def);
    scree_body body = add_far_body(world);
    step(world, 60);
    uint64_t hash = scree_world_hash(world);
    scree_pose rough = state_of(world, body).pose;
    assert_ok(scree_body_set_pose(world, body, rough, NULL));
    assert_ok(scree_body_set_precise_pose(world, body, pose_of(world, body), NULL));
    cr_expect(scree_world_hash(world) == hash && !state_of(world, body).awake);

    assert_ok(scree_body_set_pose(world, body, (scree_pose){rough.position, 0}, NULL));
    expect_at(world, body, (scree_precise_pose){{1e6, (double)rough.position.y}, 0});
    scree_world_destroy(world);
}

Test(precise, a_millimetre_shows_in_the_hash_and_is_rolled_back)
{
    scree_world *world = make_world(weightless_world());
    scree_body body = add_far_body(world);
    uint64_t hash = scree_world_hash(world), size = 0;
    assert_ok(scree_world_save(world, NULL, 0, &size, NULL));
    void *saved = malloc(size);
    assert_ok(scree_world_save(world, saved, size, &size, NULL));

    scree_precise_pose nudged = FAR;
    nudged.position.x += 0.001;
    assert_ok(scree_body_set_precise_pose(world, body, nudged, NULL));
    cr_expect_neq(scree_world_hash(world), hash);
    assert_ok(scree_world_restore(world, saved, size, NULL));
    cr_expect_eq(scree_world_hash(world), hash);
    expect_at(world, body, FAR);
    free(saved);
    scree_world_destroy(world);
}

Test(precise, a_lost_body_is_put_back_exactly)
{
    scree_world *world = make_world(weightless_world());
    scree_precise_point edge = {9999990.25, 0.1};
    scree_body body = add_body(world, circle(1), .offset = edge, .velocity = {1e4F, 0});
    step(world, 1);
    cr_assert(state_of(world, body).lost);
    expect_at(world, body, (scree_precise_pose){edge, 0});
    scree_world_destroy(world);
}

Test(precise, a_ray_and_a_push_see_the_true_position)
{
    scree_world *world = make_world(weightless_world());
    scree_body body = add_body(world, circle(0.5F), .offset = {1000000.02, 0});
    scree_query_hit hit;
    assert_ok(scree_world_cast_ray(world, (scree_ray){{999999, 0}, {1, 0}}, NULL, &hit, NULL));
    expect_near(hit.fraction, 0.52, 1e-5);

    scree_push_at push = {{0, 1}, {1e6F, 0}};
    assert_ok(scree_bodies_apply_impulses_at(world, &body, 0, 1, &push, 0, NULL));
    scree_body_state state = state_of(world, body);
    expect_near(state.velocity.angular * state.inertia, -0.02, 1e-6);
    scree_world_destroy(world);
}

static void expect_refusal(scree_status status, const scree_error *error, const char *message)
{
    cr_expect_eq(status, SCREE_INVALID);
    cr_expect(strstr(error->message, message), "wanted '%s' in '%s'", message, error->message);
}

Test(precise, bad_numbers_are_refused_by_name)
{
    scree_world *world = make_world(weightless_world());
    const scree_body bodies[2] = {add_far_body(world), add_far_body(world)};
    const scree_precise_pose poses[2] = {{{0, 0}, 0}, {{0, 1e300}, 0}};
    scree_error e;
    expect_refusal(
        scree_bodies_set_precise_poses(world, bodies, sizeof *bodies, 2, poses, sizeof *poses, &e),
        &e, "poses[1].position.y");
    expect_at(world, bodies[0], FAR);
    expect_refusal(scree_bodies_set_precise_targets(world, bodies, 0, 1, poses, 0, DT, &e), &e,
                   "too far");

    scree_body_def body;
    scree_body_def_init(&body, sizeof body);
    body.offset.y = (double)NAN;
    expect_refusal(scree_body_create(world, &body, NULL, &e), &e, "offset.y is");
    body.offset = (scree_precise_point){6e6, 0};
    body.position.x = 6e6F;
    expect_refusal(scree_body_create(world, &body, NULL, &e), &e, "position.x is 1.2e+07");

    scree_joint_def joint;
    scree_joint_def_init(&joint, sizeof joint);
    joint.body_a = bodies[0];
    joint.body_b = bodies[1];
    joint.offset.x = 1;
    expect_refusal(scree_joint_create(world, &joint, NULL, &e), &e, "offset is set");
    scree_world_destroy(world);
}
