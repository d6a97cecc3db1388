/* Reads all that a batch offers, and the same from the lone worlds. */
#include "transcript.h"
#include "twins.h"

#include <stdio.h>
#include <string.h>

enum { RAYS = 5 };

#define NAMED(type, member)             \
    {                                   \
#member, offsetof(type, member) \
    }
#define LAYOUT(type, ...)             \
    {                                 \
        sizeof(type), (const field[]) \
        {                             \
            __VA_ARGS__,              \
            {                         \
                0                     \
            }                         \
        }                             \
    }

static const layout POSE_LAYOUT =
    LAYOUT(scree_pose, NAMED(scree_pose, position), NAMED(scree_pose, angle));
static const layout TRANSFORM_LAYOUT =
    LAYOUT(scree_transform, NAMED(scree_transform, position), NAMED(scree_transform, rotation));
static const layout VELOCITY_LAYOUT =
    LAYOUT(scree_velocity, NAMED(scree_velocity, linear), NAMED(scree_velocity, angular));
static const layout MATERIAL_LAYOUT =
    LAYOUT(scree_material, NAMED(scree_material, density), NAMED(scree_material, friction));
static const layout MOTOR_LAYOUT = LAYOUT(scree_motor, NAMED(scree_motor, speed),
                                          NAMED(scree_motor, force), NAMED(scree_motor, rest));

/* Of every copy, one after another. */
typedef struct readings {
    scree_body_state *states;
    scree_pose *poses;
    scree_transform *transforms;
    scree_velocity *velocities;
    scree_contact_total *totals;
    scree_material *materials;
    scree_joint_state *joints;
    scree_motor *motors;
    scree_contact *contacts;
    uint32_t *starts;
    scree_query_filter filter;
    scree_ray *rays;
    scree_query_hit *hits;
} readings;

#define READ(t, name, handles, count, into)                                       \
    do {                                                                          \
        (into) = zeroed((size_t)(t)->copies * (count), sizeof *(into));           \
        require(t, scree_batch_get_##name((t)->batch, handles, count, into,       \
                                          STRIDES(*(into), count), &(t)->error)); \
    } while (0)

static void cast_rays(twins *t, dice *d, readings *r)
{
    r->filter = (scree_query_filter){.category = UINT64_MAX, .mask = UINT64_MAX};
    if (one_in(d, 2)) {
        r->filter.mask = 1 + below(d, 7);
        r->filter.ignored = t->bodies[below(d, t->body_count)];
        r->filter.flags = 1U << below(d, 5);
    }
    r->rays = zeroed(t->copies, RAYS * sizeof *r->rays);
    r->hits = zeroed(t->copies, RAYS * sizeof *r->hits);
    for (uint32_t i = 0; i < t->copies * RAYS; i++) {
        r->rays[i].origin.x = yard_left(t->with) + between(d, -1, t->width);
        r->rays[i].origin.y = between(d, 0, 3);
        r->rays[i].translation = vector_within(d, i % RAYS ? 6.0F : 200.0F);
    }
    require(t, scree_batch_cast_rays(t->batch, &r->filter, r->rays, RAYS, STRIDES(scree_ray, RAYS),
                                     r->hits, STRIDES(scree_query_hit, RAYS), &t->error));
}

static readings read_batch(twins *t)
{
    readings r = {.starts = zeroed(t->copies + 1, sizeof *r.starts)};
    READ(t, body_states, t->bodies, t->body_count, r.states);
    READ(t, poses, t->bodies, t->body_count, r.poses);
    READ(t, transforms, t->bodies, t->body_count, r.transforms);
    READ(t, velocities, t->bodies, t->body_count, r.velocities);
    READ(t, contact_totals, t->bodies, t->body_count, r.totals);
    READ(t, materials, t->shapes, t->shape_count, r.materials);
    READ(t, joint_states, t->joints, t->joint_count, r.joints);
    READ(t, motors, t->joints, t->joint_count, r.motors);
    require(t,
            scree_batch_get_contacts(t->batch, NULL, sizeof *r.contacts, 0, r.starts, &t->error));
    r.contacts = zeroed(r.starts[t->copies], sizeof *r.contacts);
    require(t, scree_batch_get_contacts(t->batch, r.contacts, sizeof *r.contacts,
                                        r.starts[t->copies], r.starts, &t->error));
    /* Dice of their own, so that reading more often changes no later call. */
    cast_rays(t, &(dice){~t->dice.state}, &r);
    return r;
}

static void free_readings(readings *r)
{
    void *arrays[] = {r->states,    r->poses,  r->velocities, r->totals,
                      r->materials, r->joints, r->motors,     r->contacts,
                      r->starts,    r->rays,   r->hits,       r->transforms};
    for (uint32_t i = 0; i < COUNT(arrays); i++)
        free(arrays[i]);
}

typedef struct comparison {
    transcript lone, copy;
} comparison;

/* Notes what the copy gave, and returns room for what the lone world gives. */
static void *compared(comparison *both, const char *name, const layout *of, const void *records,
                      size_t first, uint32_t count)
{
    memcpy(transcript_add(&both->copy, name, of, count), (const char *)records + first * of->size,
           (size_t)count * of->size);
    return transcript_add(&both->lone, name, of, count);
}

static void record_bodies(twins *t, const readings *r, size_t c, comparison *both)
{
    uint32_t n = t->body_count;
    scree_body_state *states = compared(both, "bodies", &BODY_LAYOUT, r->states, c * n, n);
    scree_pose *poses = compared(both, "poses", &POSE_LAYOUT, r->poses, c * n, n);
    scree_velocity *velocities =
        compared(both, "velocities", &VELOCITY_LAYOUT, r->velocities, c * n, n);
    scree_transform *transforms =
        compared(both, "transforms", &TRANSFORM_LAYOUT, r->transforms, c * n, n);
    require(t, scree_bodies_get_transforms(t->lone[c].world, t->bodies, sizeof *t->bodies, n,
                                           transforms, sizeof *transforms, &t->error));
    require(t, scree_bodies_get_states(t->lone[c].world, t->bodies, sizeof *t->bodies, n, states,
                                       sizeof *states, &t->error));
    for (uint32_t i = 0; i < n; i++) {
        poses[i] = states[i].pose;
        velocities[i] = states[i].velocity;
    }
}

static void record_materials(twins *t, const readings *r, size_t c, comparison *both)
{
    uint32_t n = t->shape_count;
    scree_material *materials =
        compared(both, "materials", &MATERIAL_LAYOUT, r->materials, c * n, n);
    for (uint32_t i = 0; i < n; i++) {
        scree_shape_state state;
        require(t, scree_shapes_get_states(t->lone[c].world, &t->shapes[i], 0, 1, &state,
                                           sizeof state, &t->error));
        materials[i] = state.material;
    }
}

static void record_joints(twins *t, const readings *r, size_t c, comparison *both)
{
    const scree_world *world = t->lone[c].world;
    uint32_t n = t->joint_count;
    scree_joint_state *states = compared(both, "joints", &JOINT_LAYOUT, r->joints, c * n, n);
    scree_motor *motors = compared(both, "motors", &MOTOR_LAYOUT, r->motors, c * n, n);
    for (uint32_t i = 0; i < n; i++) {
        scree_joint_def def;
        if (scree_joints_get_defs(world, &t->joints[i], 0, 1, &def, sizeof def, NULL)) {
            states[i].flags = SCREE_JOINT_BROKEN;
            continue;
        }
        const scree_joint_motion *motion = driven_motion(&def);
        motors[i] = (scree_motor){motion->motor_speed, motion->motor_force, motion->rest};
        require(t, scree_joints_get_states(world, &t->joints[i], 0, 1, &states[i], sizeof *states,
                                           &t->error));
    }
}

static void record_contacts_and_hits(twins *t, const readings *r, size_t c, comparison *both)
{
    const scree_world *world = t->lone[c].world;
    uint32_t n = r->starts[c + 1] - r->starts[c];
    uint32_t *count = compared(both, "contact count", &WORD_LAYOUT, &n, 0, 1);
    scree_contact *contacts =
        compared(both, "contacts", &CONTACT_LAYOUT, r->contacts, r->starts[c], n);
    require(t, scree_world_get_contacts(world, contacts, sizeof *contacts, n, count, &t->error));
    scree_query_hit *hits = compared(both, "hits", &QUERY_LAYOUT, r->hits, c * RAYS, RAYS);
    for (uint32_t i = 0; i < RAYS; i++)
        require(
            t, scree_world_cast_ray(world, r->rays[c * RAYS + i], &r->filter, &hits[i], &t->error));
}

/* The header leaves the order of the sum open, so the force need only agree to rounding. */
static void compare_total(twins *t, uint32_t c, uint32_t body, scree_contact_total total)
{
    static scree_touch touches[4096];
    uint32_t count, touching = 0;
    require(t, scree_body_get_touches(t->lone[c].world, t->bodies[body], touches, sizeof *touches,
                                      COUNT(touches), &count, &t->error));
    double x = 0, y = 0, scale = 0;
    for (const scree_touch *touch = touches; touch < touches + count; touch++) {
        double normal = (double)touch->normal_forces[0] + (double)touch->normal_forces[1];
        double friction = (double)touch->friction_force;
        x -= normal * (double)touch->normal.x - friction * (double)touch->normal.y;
        y -= normal * (double)touch->normal.y + friction * (double)touch->normal.x;
        scale += fabs(normal) + fabs(friction);
        touching += touch->touching;
    }
    double miss = hypot(x - (double)total.force.x, y - (double)total.force.y);
    if (touching != total.touching || !(miss <= 1e-5 * scale + 1e-30))
        cr_assert_fail(
            "%s, copy %u: body %u has %u touches and force (%g, %g), not %u and (%g, %g)",
            t->context, c, body, total.touching, (double)total.force.x, (double)total.force.y,
            touching, x, y);
}

void compare_everything(twins *t)
{
    readings r = read_batch(t);
    for (uint32_t c = 0; c < t->copies; c++) {
        comparison both = {0};
        record_bodies(t, &r, c, &both);
        record_materials(t, &r, c, &both);
        record_joints(t, &r, c, &both);
        record_contacts_and_hits(t, &r, c, &both);
        char when[sizeof t->context + 32];
        (void)snprintf(when, sizeof when, "%s, copy %u", t->context, c);
        assert_same(&both.lone, &both.copy, when);
        for (uint32_t i = 0; i < t->body_count; i++)
            compare_total(t, c, i, r.totals[c * t->body_count + i]);
    }
    free_readings(&r);
}

void compare_hashes(twins *t)
{
    uint64_t *hashes = zeroed(t->copies, sizeof *hashes);
    require(t, scree_batch_get_hashes(t->batch, hashes, &t->error));
    for (uint32_t c = 0; c < t->copies; c++)
        if (hashes[c] != scree_world_hash(t->lone[c].world)) {
            compare_everything(t);
            cr_assert_fail("%s, copy %u: only the hash differs", t->context, c);
        }
    free(hashes);
}
