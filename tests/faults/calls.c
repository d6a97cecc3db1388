#include "calls.h"

#include "choices.h"
#include "game_calls.h"
#include "invariants.h"

#include <stdbool.h>

enum { FLOOR_WIDTH = 400 };

static scree_shape_def some_shape(host *h)
{
    scree_shape_def def;
    scree_shape_def_init(&def, sizeof def);
    def.geometry = h->geometries[host_below(h, GEOMETRY_KINDS)];
    def.density = (float)host_below(h, 4);
    def.restitution = host_below(h, 8) ? 0 : 0.5F;
    def.category = 1U << host_below(h, 2);
    def.mask = host_below(h, 8) ? UINT64_MAX : 1;
    def.group = host_below(h, 8) ? 0 : (int32_t)host_below(h, 3) - 1;
    def.flags = host_below(h, 8) ? 0 : SCREE_SHAPE_ONE_WAY;
    return def;
}

static scree_body_type some_type(host *h)
{
    return host_below(h, 2) ? SCREE_BODY_DYNAMIC : (scree_body_type)host_below(h, 3);
}

static uint32_t some_flags(host *h)
{
    return host_below(h, 2) ? 0 : host_below(h, 2 * SCREE_BODY_DISABLED);
}

static scree_status create_bodies(host *h)
{
    scree_body_def defs[BATCH];
    scree_shape_def shapes[BATCH][2];
    uint32_t last = host_below(h, BATCH);
    for (uint32_t i = 0; i <= last; i++) {
        scree_body_def_init(&defs[i], sizeof *defs);
        defs[i].type = some_type(h);
        defs[i].flags = some_flags(h);
        defs[i].position = somewhere(h);
        defs[i].angle = about(h, 4);
        defs[i].velocity = vector_about(h, host_below(h, 8) ? 1 : 200);
        defs[i].shapes = shapes[i];
        defs[i].shape_count = h->flaw ? 2 : host_below(h, 3);
        shapes[i][0] = some_shape(h);
        shapes[i][1] = some_shape(h);
    }
    spoil(h, &shapes[last][1].density);
    if (h->flaw == STALE_HANDLE)
        shapes[last][1].geometry.id = 0;
    cr_assert_lt(h->body_count + last, MOST_BODIES);
    scree_status status = scree_bodies_create(h->world, defs, last + 1, h->bodies + h->body_count,
                                              sizeof *h->bodies, &h->error);
    h->body_count += last + 1;
    return status;
}

static scree_status destroy_bodies(host *h)
{
    batch chosen = choose_bodies(h);
    if (h->body_count < 2 * BATCH && !h->flaw)
        return SCREE_OK;
    h->body_count -= chosen.count;
    h->destroyed = chosen.at[0];
    return scree_bodies_destroy(h->world, BODIES(chosen), &h->error);
}

static scree_status teleport(host *h)
{
    batch chosen = choose_bodies(h);
    scree_pose poses[BATCH];
    for (uint32_t i = 0; i < chosen.count; i++) {
        poses[i].position = somewhere(h);
        poses[i].angle = about(h, 9);
    }
    spoil(h, &poses[chosen.count - 1].angle);
    return scree_bodies_set_poses(h->world, BODIES(chosen), poses, sizeof *poses, &h->error);
}

/* Now and then into a crowd 1,000 km out. */
static scree_status move_precisely(host *h)
{
    batch chosen = choose_bodies(h);
    scree_precise_pose poses[BATCH];
    scree_status status =
        scree_bodies_get_precise_poses(h->world, BODIES(chosen), poses, sizeof *poses, &h->error);
    if (status != SCREE_OK)
        return status;
    uint32_t how = host_below(h, 4);
    for (uint32_t i = 0; i < chosen.count; i++) {
        float angle = about(h, 9);
        if (i == chosen.count - 1)
            spoil(h, &angle);
        poses[i].angle = (double)angle;
        poses[i].position.x = (how ? 0.999 * poses[i].position.x : 1e6) + (double)about(h, 1);
        poses[i].position.y *= 0.999;
    }
    if (how == 1)
        return scree_bodies_set_precise_targets(h->world, BODIES(chosen), poses, sizeof *poses, 1,
                                                &h->error);
    return scree_bodies_set_precise_poses(h->world, BODIES(chosen), poses, sizeof *poses,
                                          &h->error);
}

static scree_status set_velocities(host *h)
{
    batch chosen = choose_bodies(h);
    scree_velocity velocities[BATCH];
    for (uint32_t i = 0; i < chosen.count; i++) {
        velocities[i].linear = vector_about(h, host_below(h, 8) ? 2 : 300);
        velocities[i].angular = about(h, 9);
    }
    spoil(h, &velocities[chosen.count - 1].linear.y);
    return scree_bodies_set_velocities(h->world, BODIES(chosen), velocities, sizeof *velocities,
                                       &h->error);
}

static scree_status push(host *h)
{
    batch chosen = choose_bodies(h);
    scree_push_at pushes[BATCH];
    for (uint32_t i = 0; i < chosen.count; i++) {
        pushes[i].linear = vector_about(h, 1);
        pushes[i].point = somewhere(h);
    }
    spoil(h, &pushes[chosen.count - 1].point.x);
    return (host_below(h, 2) ? scree_bodies_apply_forces_at : scree_bodies_apply_impulses_at)(
        h->world, BODIES(chosen), pushes, sizeof *pushes, &h->error);
}

static scree_status change_types(host *h)
{
    batch chosen = choose_bodies(h);
    scree_body_type types[BATCH];
    for (uint32_t i = 0; i < chosen.count; i++)
        types[i] = some_type(h);
    if (h->flaw == BAD_VALUE)
        types[chosen.count - 1] = -1;
    return scree_bodies_set_types(h->world, BODIES(chosen), types, sizeof *types, &h->error);
}

static scree_status change_flags(host *h)
{
    batch chosen = choose_bodies(h);
    uint32_t flags[BATCH];
    for (uint32_t i = 0; i < chosen.count; i++)
        flags[i] = some_flags(h);
    if (h->flaw == BAD_VALUE)
        flags[chosen.count - 1] = UINT32_MAX;
    uint32_t mask = h->flaw == BAD_VALUE ? UINT32_MAX : some_flags(h);
    if (host_below(h, 2))
        return scree_bodies_change_flags(h->world, BODIES(chosen), flags, sizeof *flags, mask,
                                         &h->error);
    return scree_bodies_set_flags(h->world, BODIES(chosen), flags, sizeof *flags, &h->error);
}

static scree_status enable(host *h)
{
    batch chosen = choose_bodies(h);
    uint8_t enabled = host_below(h, 3) > 0;
    return scree_bodies_set_enabled(h->world, BODIES(chosen), &enabled, 0, &h->error);
}

static scree_status add_shapes(host *h)
{
    batch chosen = choose_bodies(h);
    scree_shape_def defs[BATCH];
    for (uint32_t i = 0; i < chosen.count; i++)
        defs[i] = some_shape(h);
    spoil(h, &defs[chosen.count - 1].friction);
    return scree_shapes_create(h->world, chosen.at, sizeof *chosen.at, defs, chosen.count, NULL, 0,
                               &h->error);
}

static scree_status remove_shapes(host *h)
{
    scree_shape shapes[BATCH];
    uint32_t count = choose_shapes(h, shapes);
    return scree_shapes_destroy(h->world, shapes, sizeof *shapes, count, &h->error);
}

static scree_status change_filters(host *h)
{
    scree_shape shapes[BATCH];
    uint32_t count = choose_shapes(h, shapes);
    scree_shape_def like = some_shape(h);
    scree_filter filter = {like.category, like.mask};
    return scree_shapes_set_filters(h->world, shapes, sizeof *shapes, count, &filter, 0, &h->error);
}

static void vary_joint(host *h, scree_joint_def *def)
{
    def->flags = (def->flags & SCREE_JOINT_IN_WORLD) | host_below(h, 2) * SCREE_JOINT_COLLIDE;
    def->break_force = host_below(h, 4) ? INFINITY : 5;
    def->linear.hertz = (float)host_below(h, 3);
    def->angular.motor_force = (float)host_below(h, 2);
    def->angular.upper = host_below(h, 2) ? INFINITY : 1;
    def->angular.lower = -def->angular.upper;
}

/* A string through some bodies, whose first is tied to the world. */
static scree_status create_joints(host *h)
{
    batch chosen = choose_bodies(h);
    scree_joint_def defs[BATCH];
    for (uint32_t i = 0; i < chosen.count; i++) {
        scree_joint_def_init(&defs[i], sizeof *defs);
        defs[i].type = (scree_joint_type)host_below(h, SCREE_JOINT_TARGET + 1);
        defs[i].body_a = i ? chosen.at[i - 1] : (scree_body){0};
        defs[i].body_b = chosen.at[i];
        defs[i].flags = SCREE_JOINT_IN_WORLD;
        defs[i].anchor_a = defs[i].anchor_b = somewhere(h);
        defs[i].anchor_b.y += defs[i].type == SCREE_JOINT_DISTANCE ? 1 : 0;
        vary_joint(h, &defs[i]);
    }
    if (h->flaw == STALE_HANDLE && !h->destroyed.id)
        defs[chosen.count - 1].body_b.id = UINT64_MAX;
    spoil(h, &defs[chosen.count - 1].anchor_b.x);
    return scree_joints_create(h->world, defs, chosen.count, NULL, 0, &h->error);
}

/* Some that are next to each other in the world's list. Returns how many. */
static uint32_t choose_joints(host *h, scree_joint joints[BATCH])
{
    scree_joint all[MOST_BODIES];
    uint32_t total = 0, count = 0;
    (void)scree_world_get_joints(h->world, all, sizeof *all, COUNT(all), &total, NULL);
    cr_assert_leq(total, COUNT(all));
    uint32_t first = host_below(h, total), most = host_below(h, BATCH);
    for (; count < most && first + count < total; count++)
        joints[count] = all[first + count];
    if (h->flaw == STALE_HANDLE)
        joints[count++] = (scree_joint){0};
    return count;
}

static scree_status destroy_joints(host *h)
{
    scree_joint joints[BATCH];
    uint32_t count = choose_joints(h, joints);
    return scree_joints_destroy(h->world, joints, sizeof *joints, count, &h->error);
}

static scree_status change_joints(host *h)
{
    scree_joint joints[BATCH];
    scree_joint_def defs[BATCH];
    uint32_t count = choose_joints(h, joints);
    scree_status status = scree_joints_get_defs(h->world, joints, sizeof *joints, count, defs,
                                                sizeof *defs, &h->error);
    if (status != SCREE_OK)
        return status;
    for (uint32_t i = 0; i < count; i++)
        vary_joint(h, &defs[i]);
    return scree_joints_set_defs(h->world, joints, sizeof *joints, count, defs, &h->error);
}

/* The next step loses it, if it can move. */
static scree_status throw_off_the_edge(host *h)
{
    scree_body body = choose_bodies(h).at[0];
    scree_pose edge = {.position = {9999990, 0}};
    scree_status status = scree_body_set_pose(h->world, body, edge, &h->error);
    scree_velocity away = {.linear = {1e6F, 0}};
    return status ? status : scree_body_set_velocity(h->world, body, away, &h->error);
}

static scree_status change_settings(host *h)
{
    scree_world_def def;
    scree_world_get_def(h->world, &def, sizeof def);
    def.sleep = host_below(h, 4) > 0;
    def.continuous = host_below(h, 4) > 0;
    def.substeps = 1 + host_below(h, 3);
    def.friction_rule = (scree_combine_rule)host_below(h, SCREE_COMBINE_PRODUCT + 1);
    def.restitution_rule = (scree_combine_rule)host_below(h, SCREE_COMBINE_PRODUCT + 1);
    spoil(h, &def.gravity.x);
    return scree_world_set_def(h->world, &def, &h->error);
}

static scree_status take_step(host *h)
{
    float dt = host_below(h, 8) ? DT : DT / 3;
    spoil(h, &dt);
    scree_status status = scree_world_step(h->world, dt, &h->error);
    if (status == SCREE_OK && host_below(h, 4) == 0)
        assert_pairs_complete(h->world);
    return status;
}

static scree_status trim(host *h)
{
    return scree_world_trim(h->world, &h->error);
}

static scree_status read_touches(host *h)
{
    scree_touch touches[BATCH];
    scree_body bodies[BATCH];
    uint32_t count = 0;
    assert_ok(scree_world_get_bodies(h->world, bodies, sizeof *bodies, BATCH, &count, NULL));
    return scree_bodies_get_touches(h->world, bodies, sizeof *bodies, count < BATCH ? count : BATCH,
                                    touches, sizeof *touches, BATCH, NULL, NULL, &h->error);
}

static scree_status read_pairs(host *h)
{
    scree_pair pairs[BATCH];
    return scree_world_draw_pairs(h->world, pairs, sizeof *pairs, BATCH, NULL, &h->error);
}

static scree_status measure(host *h)
{
    scree_measures measures;
    scree_world_measure(h->world, &measures, sizeof measures);
    cr_assert(measures.kinetic_energy >= 0 && isfinite(measures.potential_energy) &&
              measures.max_overlap >= 0);
    return SCREE_OK;
}

const call CALLS[] = {
    {"create", create_bodies, 4, STALE_HANDLE | BAD_VALUE},
    {"destroy", destroy_bodies, 4, STALE_HANDLE},
    {"teleport", teleport, 3, STALE_HANDLE | BAD_VALUE},
    {"move precisely", move_precisely, 2, STALE_HANDLE | BAD_VALUE},
    {"set velocities", set_velocities, 3, STALE_HANDLE | BAD_VALUE},
    {"push", push, 3, STALE_HANDLE | BAD_VALUE},
    {"change types", change_types, 3, STALE_HANDLE | BAD_VALUE},
    {"change flags", change_flags, 2, STALE_HANDLE | BAD_VALUE},
    {"enable", enable, 2, STALE_HANDLE},
    {"add shapes", add_shapes, 2, STALE_HANDLE | BAD_VALUE},
    {"remove shapes", remove_shapes, 2, STALE_HANDLE},
    {"change filters", change_filters, 1, STALE_HANDLE},
    {"create joints", create_joints, 3, STALE_HANDLE | BAD_VALUE},
    {"destroy joints", destroy_joints, 1, STALE_HANDLE},
    {"change joints", change_joints, 1, STALE_HANDLE},
    {"throw off the edge", throw_off_the_edge, 1, FLAWLESS},
    {"change settings", change_settings, 1, BAD_VALUE},
    {"trim", trim, 1, FLAWLESS},
    {"read touches", read_touches, 2, FLAWLESS},
    {"read pairs", read_pairs, 1, FLAWLESS},
    {"measure", measure, 1, FLAWLESS},
    {"change groups", change_groups, 1, STALE_HANDLE},
    {"change pair modes", change_pair_modes, 2, STALE_HANDLE | BAD_VALUE},
    {"read ignored pairs", read_ignored_pairs, 1, FLAWLESS},
    {"explode", explode, 2, BAD_VALUE},
    {"overlap bounds", overlap_bounds, 3, BAD_VALUE},
    {"move characters", move_characters, 8, STALE_HANDLE | BAD_VALUE},
    {"step", take_step, 40, BAD_VALUE},
    {0},
};

void host_furnish(host *h, uint32_t count)
{
    static const scree_vec2 vee[] = {{-1, 0.5F}, {0, -0.5F}, {1, 0.5F}, {0, 0}};
    const scree_geometry_def outlines[GEOMETRY_KINDS] = {
        box(0.5F, 0.5F),          shifted(circle(0.3F), 0.2F, 0), capsule(0.5F, 0.2F),
        regular(7, 0.4F),         rounded(box(3, 0.2F), 0.1F),    polygon(vee, COUNT(vee)),
        chain(vee, COUNT(vee), 0)};
    assert_ok(scree_geometries_create(h->world, outlines, GEOMETRY_KINDS, h->geometries,
                                      sizeof *h->geometries, NULL));
    add_body(h->world, shifted(box(FLOOR_WIDTH, 2), 0, -1), .type = SCREE_BODY_STATIC);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t stack = i / 3;
        scree_vec2 at = {0.6F * ((float)stack - (float)count / 6), 0.25F + 0.5F * (float)(i % 3)};
        h->bodies[h->body_count++] = add_body(h->world, outlines[0], .at = at);
    }
}
