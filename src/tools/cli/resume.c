#include "cli/resume.h"

#include "cli/digests.h"
#include "cli/snapshots.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Each value is read from the scene's new world and written to the saved one. The library ignores a
 * write that changes nothing, so an unedited scene goes on with the same bits. */
typedef struct resumption {
    const live_scene *live;
    const char *title;
    const scree_world *fresh;
    scree_world *saved;
    scree_shape *fresh_shapes, *saved_shapes; /* those of one body */
    scree_error error;
} resumption;

static outcome refuse(const resumption *r, const char *what)
{
    return COMPLAIN(BAD_INPUT,
                    "%s: %s differs in %s, and a resumed run cannot change that; is it a snapshot "
                    "of another scene, or of another --bodies or --seed?",
                    r->title, what, r->live->name);
}

static outcome refuse_part(const resumption *r, const char *list, uint32_t index, const char *part)
{
    char what[96];
    (void)snprintf(what, sizeof what, "%s[%u]%s", list, index, part);
    return refuse(r, what);
}

static outcome checked(const resumption *r, bool failed)
{
    return failed ? complain_of(r->title, &r->error) : DONE;
}

static outcome carry_settings(resumption *r)
{
    scree_world_def fresh, saved;
    scree_world_get_def(r->fresh, &fresh, sizeof fresh);
    scree_world_get_def(r->saved, &saved, sizeof saved);
    if (fresh.units_per_meter != saved.units_per_meter)
        return refuse(r, "units_per_meter");
    if (fresh.body_size != saved.body_size)
        return refuse(r, "body_size");
    if (fresh.y_down != saved.y_down)
        return refuse(r, "y_down");
    return checked(r, scree_world_set_def(r->saved, &fresh, &r->error));
}

static outcome carry_shape(resumption *r, uint32_t body, uint32_t k)
{
    const scree_shape *shape = &r->saved_shapes[k];
    scree_shape_state fresh, saved;
    if (scree_shapes_get_states(r->fresh, &r->fresh_shapes[k], 0, 1, &fresh, sizeof fresh,
                                &r->error) ||
        scree_shapes_get_states(r->saved, shape, 0, 1, &saved, sizeof saved, &r->error))
        return checked(r, true);
    if (digests_differ(saved.tag, fresh.tag, DIGEST_OUTLINE)) {
        char part[32];
        (void)snprintf(part, sizeof part, ".shapes[%u]'s outline", k);
        return refuse_part(r, "bodies", body, part);
    }
    return checked(
        r, scree_shapes_set_materials(r->saved, shape, 0, 1, &fresh.material, 0, &r->error) ||
               scree_shapes_set_filters(r->saved, shape, 0, 1, &fresh.filter, 0, &r->error) ||
               scree_shapes_set_groups(r->saved, shape, 0, 1, &fresh.group, 0, &r->error) ||
               scree_shapes_set_flags(r->saved, shape, 0, 1, &fresh.flags, 0, &r->error) ||
               scree_shapes_set_tags(r->saved, shape, 0, 1, &fresh.tag, 0, &r->error));
}

static outcome carry_shapes(resumption *r, uint32_t body, uint32_t count)
{
    scree_body handle = r->live->instance.bodies[body];
    outcome result = checked(
        r, scree_body_get_shapes(r->fresh, handle, r->fresh_shapes, count, NULL, &r->error) ||
               scree_body_get_shapes(r->saved, handle, r->saved_shapes, count, NULL, &r->error));
    for (uint32_t k = 0; k < count && result == DONE; k++)
        result = carry_shape(r, body, k);
    return result;
}

/* Releases round differently. */
static bool far_apart(float a, float b, float scale)
{
    return fabsf(a - b) > 1e-4F * scale;
}

/* Null if there is none. A fixed body's place also tells of a snapshot that has no digests. */
static const char *lasting_difference(const scree_body_state *fresh, const scree_body_state *saved)
{
    if (fresh->type != saved->type)
        return ".type";
    if (fresh->shape_count != saved->shape_count)
        return "'s number of shapes";
    if (digests_differ(saved->tag, fresh->tag, DIGEST_JOINTS))
        return "'s number of joints";
    if (digests_differ(saved->tag, fresh->tag, DIGEST_POSE) ||
        (fresh->type == SCREE_BODY_STATIC &&
         (fresh->center.x != saved->center.x || fresh->center.y != saved->center.y ||
          far_apart(fresh->pose.angle, saved->pose.angle, 1))))
        return ".position or angle";
    if (fresh->type == SCREE_BODY_DYNAMIC &&
        digests_differ(saved->tag, fresh->tag, DIGEST_VELOCITY))
        return ".velocity or angular_velocity";
    return NULL;
}

static outcome carry_motion(resumption *r, const scree_body *body, const scree_body_state *fresh,
                            const scree_body_state *saved)
{
    uint32_t flags = fresh->flags | (saved->flags & SCREE_BODY_DISABLED);
    bool is_driven = fresh->type == SCREE_BODY_KINEMATIC && !saved->lost;
    return checked(
        r, scree_bodies_set_flags(r->saved, body, 0, 1, &flags, 0, &r->error) ||
               scree_bodies_set_dampings(r->saved, body, 0, 1, &fresh->damping, 0, &r->error) ||
               scree_bodies_set_tags(r->saved, body, 0, 1, &fresh->tag, 0, &r->error) ||
               (is_driven && scree_body_set_velocity(r->saved, *body, fresh->velocity, &r->error)));
}

static outcome carry_body(resumption *r, uint32_t index)
{
    const scree_body *body = &r->live->instance.bodies[index];
    scree_body_state fresh, saved;
    if (scree_body_get_state(r->fresh, *body, &fresh, sizeof fresh, NULL) ||
        scree_body_get_state(r->saved, *body, &saved, sizeof saved, NULL))
        return refuse_part(r, "bodies", index, "");
    const char *difference = lasting_difference(&fresh, &saved);
    if (difference)
        return refuse_part(r, "bodies", index, difference);
    outcome result = carry_motion(r, body, &fresh, &saved);
    if (result == DONE)
        result = carry_shapes(r, index, fresh.shape_count);
    /* With equal densities, the masses tell of other outlines in a snapshot that has no digests. */
    (void)scree_body_get_state(r->saved, *body, &saved, sizeof saved, NULL);
    if (result == DONE && (far_apart(fresh.mass, saved.mass, fresh.mass) ||
                           far_apart(fresh.inertia, saved.inertia, fresh.inertia)))
        return refuse_part(r, "bodies", index, "'s mass");
    return result;
}

static outcome carry_joints(resumption *r)
{
    uint32_t carried = 0, held = 0;
    for (uint32_t i = 0; i < r->live->description.joint_count; i++) {
        const scree_joint *joint = &r->live->instance.joints[i];
        if (!scree_joint_exists(r->saved, *joint)) /* it has broken */
            continue;
        scree_joint_def def;
        if (scree_joints_get_defs(r->fresh, joint, 0, 1, &def, sizeof def, NULL) ||
            scree_joints_set_defs(r->saved, joint, 0, 1, &def, NULL))
            return refuse_part(r, "joints", i, ".type or bodies");
        carried++;
    }
    (void)scree_world_get_joints(r->saved, NULL, sizeof(scree_joint), 0, &held, NULL);
    return carried == held ? DONE : refuse(r, "the number of joints");
}

/* Gives the saved world the scene's mode for each pair that `listed` has. A pair that was to be
 * ignored until it parted, and that the saved world no longer ignores, has parted. */
static outcome carry_pair_modes(resumption *r, const scree_world *listed)
{
    uint32_t count = 0;
    (void)scree_world_get_ignored_pairs(listed, NULL, sizeof(scree_ignored_pair), 0, &count, NULL);
    scree_ignored_pair *pairs = calloc((size_t)count + 1, sizeof *pairs);
    if (!pairs)
        return COMPLAIN(FAILED, "out of memory");
    const uint32_t stride = sizeof *pairs;
    bool failed = scree_world_get_ignored_pairs(listed, pairs, stride, count, NULL, &r->error) ||
                  scree_pairs_get_modes(r->fresh, &pairs->a, stride, &pairs->b, stride, count,
                                        &pairs->mode, stride, &r->error);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++)
        if (listed == r->saved || pairs[i].mode == SCREE_PAIR_IGNORE)
            pairs[kept++] = pairs[i];
    failed = failed || scree_pairs_set_modes(r->saved, &pairs->a, stride, &pairs->b, stride, kept,
                                             &pairs->mode, stride, &r->error);
    free(pairs);
    return checked(r, failed);
}

static outcome carry_scene(resumption *r)
{
    scree_stats stats;
    scree_world_get_stats(r->saved, &stats, sizeof stats);
    if (stats.bodies != r->live->description.body_count)
        return refuse(r, "the number of bodies");
    outcome result = carry_settings(r);
    for (uint32_t i = 0; i < stats.bodies && result == DONE; i++)
        result = carry_body(r, i);
    if (result == DONE)
        result = carry_pair_modes(r, r->saved);
    if (result == DONE)
        result = carry_pair_modes(r, r->fresh);
    return result == DONE ? carry_joints(r) : result;
}

outcome live_scene_resume(live_scene *live, const char *path)
{
    size_t room = (size_t)live->description.shape_count + 1;
    resumption r = {live, input_title(path), live->instance.world,
                    .fresh_shapes = calloc(room, sizeof(scree_shape)),
                    .saved_shapes = calloc(room, sizeof(scree_shape))};
    scree_world_def def;
    scree_world_get_def(r.fresh, &def, sizeof def);
    outcome result = r.fresh_shapes && r.saved_shapes
                         ? checked(&r, scree_world_create(&def, &r.saved, &r.error))
                         : COMPLAIN(FAILED, "out of memory");
    if (result == DONE)
        result = snapshot_restore(r.saved, path);
    if (result == DONE)
        result = carry_scene(&r);
    scree_world_destroy(result == DONE ? live->instance.world : r.saved);
    if (result == DONE)
        live->instance.world = r.saved;
    free(r.fresh_shapes);
    free(r.saved_shapes);
    return result;
}
