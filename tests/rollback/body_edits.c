#include "edits.h"

/* All zero for a stale handle. */
static scree_body_state peek(const host *h, scree_body body)
{
    scree_body_state state = {0};
    (void)scree_body_get_state(h->world, body, &state, sizeof state, NULL);
    return state;
}

static scree_status create(host *h)
{
    scree_body_def defs[BATCH];
    scree_shape_def shapes[BATCH][3];
    uint32_t last = below(&h->dice, BATCH);
    for (uint32_t i = 0; i <= last; i++)
        defs[i] = some_body(h, shapes[i]);
    spoil(h, &defs[last].angle);
    if (h->flaw == STALE_HANDLE)
        shapes[last][0].geometry.id = 0;
    return scree_bodies_create(h->world, defs, last + 1, NULL, 0, &h->error);
}

static scree_status destroy(host *h)
{
    body_batch chosen = choose_bodies(h);
    scree_status status = scree_bodies_destroy(h->world, HANDLES(chosen), &h->error);
    if (status == SCREE_OK)
        h->gone_body = chosen.at[0];
    return status;
}

/* Leaves a long run of free slots, with one body somewhere in it. */
static scree_status come_and_go(host *h)
{
    uint32_t count = 2 + below(&h->dice, 300);
    scree_vec2 at = somewhere(h);
    scree_body *crowd = add_grid(h->world, circle(0.2F), (grid){1, count, at, .pitch = {0, 0.5F}});
    crowd[below(&h->dice, count)] = crowd[count - 1];
    scree_status status =
        scree_bodies_destroy(h->world, crowd, sizeof *crowd, count - 1, &h->error);
    free(crowd);
    return status;
}

/* The same pose, one just beside it, or any. */
static void choose_poses(host *h, const body_batch *chosen, scree_pose *poses)
{
    for (uint32_t i = 0; i < chosen->count; i++) {
        uint32_t how = below(&h->dice, 4);
        scree_vec2 nudge = vector_within(&h->dice, how == 1 ? 0.003F : 0.2F);
        poses[i] = peek(h, chosen->at[i]).pose;
        if (how == 3)
            poses[i].position = somewhere(h);
        if (how > 1)
            poses[i].angle += between(&h->dice, -0.5F, 0.5F);
        poses[i].position.x += how ? nudge.x : 0;
        poses[i].position.y += how ? nudge.y : 0;
    }
    spoil(h, &poses[chosen->count - 1].angle);
}

static scree_status set_poses(host *h)
{
    body_batch chosen = choose_bodies(h);
    scree_pose poses[BATCH];
    choose_poses(h, &chosen, poses);
    return scree_bodies_set_poses(h->world, HANDLES(chosen), poses, sizeof *poses, &h->error);
}

static scree_status set_targets(host *h)
{
    body_batch chosen = choose_bodies(h);
    scree_pose poses[BATCH];
    choose_poses(h, &chosen, poses);
    return scree_bodies_set_targets(h->world, HANDLES(chosen), poses, sizeof *poses, 1, &h->error);
}

static scree_status move_precisely(host *h)
{
    body_batch chosen = choose_bodies(h);
    scree_precise_pose poses[BATCH];
    scree_status status =
        scree_bodies_get_precise_poses(h->world, HANDLES(chosen), poses, sizeof *poses, &h->error);
    if (status != SCREE_OK)
        return status;
    float nudge = one_in(&h->dice, 3) ? 0 : between(&h->dice, -1, 1);
    spoil(h, &nudge);
    poses[chosen.count - 1].position.y += (double)nudge * (one_in(&h->dice, 2) ? 1e-8 : 0.1);
    if (one_in(&h->dice, 3))
        return scree_bodies_set_precise_targets(h->world, HANDLES(chosen), poses, sizeof *poses, 1,
                                                &h->error);
    return scree_bodies_set_precise_poses(h->world, HANDLES(chosen), poses, sizeof *poses,
                                          &h->error);
}

/* Carries every body 1,000 km out, or back, and with it all that is not tied to the fixed world. */
static scree_status shift_everything(host *h)
{
    uint32_t count = 0;
    scree_body *bodies = all_bodies(h->world, &count);
    for (uint32_t i = 0; i < count; i++) {
        scree_precise_pose pose;
        assert_ok(scree_body_get_precise_pose(h->world, bodies[i], &pose, NULL));
        pose.position.x += pose.position.x > 5e5 ? -1e6 : 1e6;
        (void)scree_body_set_precise_pose(h->world, bodies[i], pose, NULL);
    }
    free(bodies);
    return SCREE_OK;
}

static scree_status set_velocities(host *h)
{
    static const float speeds[] = {0, 0, 0.03F, 2, 8, 100};
    body_batch chosen = choose_bodies(h);
    float speed = speeds[below(&h->dice, COUNT(speeds))];
    scree_velocity velocity = {.linear = vector_within(&h->dice, speed)};
    velocity.angular = between(&h->dice, -speed, speed) / 2;
    spoil(h, &velocity.linear.y);
    return scree_bodies_set_velocities(h->world, HANDLES(chosen), &velocity, 0, &h->error);
}

static scree_status push(host *h)
{
    body_batch chosen = choose_bodies(h);
    scree_push amount = {.linear = vector_within(&h->dice, 3)};
    amount.angular = between(&h->dice, -0.3F, 0.3F);
    spoil(h, &amount.angular);
    return (one_in(&h->dice, 2) ? scree_bodies_apply_forces : scree_bodies_apply_impulses)(
        h->world, HANDLES(chosen), &amount, 0, &h->error);
}

static scree_status push_at(host *h)
{
    body_batch chosen = choose_bodies(h);
    scree_push_at amount = {vector_within(&h->dice, 1), peek(h, chosen.at[0]).pose.position};
    spoil(h, &amount.point.x);
    return (one_in(&h->dice, 2) ? scree_bodies_apply_forces_at : scree_bodies_apply_impulses_at)(
        h->world, HANDLES(chosen), &amount, 0, &h->error);
}

static scree_status set_types(host *h)
{
    body_batch chosen = choose_bodies(h);
    scree_body_type type = h->flaw == BAD_VALUE ? 3 : (scree_body_type)below(&h->dice, 3);
    return scree_bodies_set_types(h->world, HANDLES(chosen), &type, 0, &h->error);
}

static scree_status set_flags(host *h)
{
    body_batch chosen = choose_bodies(h);
    uint32_t flags = h->flaw == BAD_VALUE ? UINT32_MAX : some_body_flags(h);
    return scree_bodies_set_flags(h->world, HANDLES(chosen), &flags, 0, &h->error);
}

/* Now and then they are back before the next step. */
static scree_status set_enabled_flags(host *h)
{
    body_batch chosen = choose_bodies(h);
    uint8_t enabled = !one_in(&h->dice, 3);
    if (one_in(&h->dice, 3))
        (void)scree_bodies_set_enabled(h->world, HANDLES(chosen), &(uint8_t){0}, 0, NULL);
    return scree_bodies_set_enabled(h->world, HANDLES(chosen), &enabled, 0, &h->error);
}

static scree_status set_tags(host *h)
{
    body_batch chosen = choose_bodies(h);
    uint64_t tag = below(&h->dice, 1000);
    return scree_bodies_set_tags(h->world, HANDLES(chosen), &tag, 0, &h->error);
}

static scree_status wake(host *h)
{
    body_batch chosen = choose_bodies(h);
    return scree_bodies_wake(h->world, HANDLES(chosen), &h->error);
}

static scree_status set_masses(host *h)
{
    body_batch chosen = choose_bodies(h);
    scree_body_mass mass = {.mass = one_in(&h->dice, 4) ? 0 : between(&h->dice, 0.05F, 10)};
    mass.inertia = one_in(&h->dice, 4) ? 0 : mass.mass / 6;
    mass.center = vector_within(&h->dice, 0.2F);
    spoil(h, &mass.mass);
    return scree_bodies_set_masses(h->world, HANDLES(chosen), &mass, 0, &h->error);
}

static scree_status set_dampings(host *h)
{
    body_batch chosen = choose_bodies(h);
    scree_body_damping damping = {.linear_damping = between(&h->dice, 0, 5), .angular_damping = 1};
    damping.gravity_scale = (float)below(&h->dice, 3);
    spoil(h, &damping.gravity_scale);
    return scree_bodies_set_dampings(h->world, HANDLES(chosen), &damping, 0, &h->error);
}

/* The next step loses it, if it can move. */
static scree_status throw_off_the_edge(host *h)
{
    scree_body body = choose_bodies(h).at[0];
    scree_status status =
        scree_body_set_pose(h->world, body, (scree_pose){{9999990, 0}, 0}, &h->error);
    scree_velocity away = {.linear = {1e6F, 0}};
    return status ? status : scree_body_set_velocity(h->world, body, away, &h->error);
}

/* Physical settings only, since a restore does not take back those of the machine. */
static scree_status set_settings(host *h)
{
    scree_world_def def;
    scree_world_get_def(h->world, &def, sizeof def);
    def.sleep = !one_in(&h->dice, 8);
    def.sleep_events = !one_in(&h->dice, 4);
    def.continuous = !one_in(&h->dice, 6);
    def.substeps = 1 + below(&h->dice, 4);
    def.max_speed = one_in(&h->dice, 6) ? 20 : INFINITY;
    def.gravity.x = one_in(&h->dice, 4) ? 1 : 0;
    spoil(h, &def.contact_hertz);
    return scree_world_set_def(h->world, &def, &h->error);
}

const edit BODY_EDITS[] = {
    {"create bodies", create, 6},
    {"destroy bodies", destroy, 4},
    {"create and destroy a crowd", come_and_go, 1},
    {"set poses", set_poses, 6},
    {"set targets", set_targets, 2},
    {"move precisely", move_precisely, 3},
    {"shift everything", shift_everything, 1},
    {"set velocities", set_velocities, 5},
    {"push", push, 2},
    {"push at a point", push_at, 2},
    {"set types", set_types, 3},
    {"set body flags", set_flags, 2},
    {"enable", set_enabled_flags, 3},
    {"set body tags", set_tags, 2},
    {"wake", wake, 2},
    {"set masses", set_masses, 2},
    {"set dampings", set_dampings, 1},
    {"throw off the edge", throw_off_the_edge, 1},
    {"set the world's settings", set_settings, 1},
    {0},
};
