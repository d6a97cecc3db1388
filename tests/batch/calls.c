/* Random calls, each made on the batch and then on the lone worlds. */
#include "twins.h"

#include <string.h>

enum { MOST_ITEMS = 5 };

typedef union value {
    scree_pose pose;
    scree_velocity velocity;
    scree_body_mass mass;
    scree_push push;
    scree_push_at push_at;
    scree_material material;
    scree_motor motor;
} value;

typedef struct call {
    uint8_t *mask; /* or null */
    uint32_t count;
    uint32_t places[MOST_ITEMS]; /* in a list of handles; one may come twice */
    scree_body bodies[MOST_ITEMS];
    value *values;
    scree_strides strides;
} call;

#define FOR_CHOSEN(c, t, k)                        \
    for (uint32_t c = 0; (c) < (t)->copies; (c)++) \
        if (!(k)->mask || (k)->mask[c])

static value *value_at(const call *k, uint32_t copy, uint32_t item)
{
    return k->values + (copy * k->strides.copy + item * k->strides.item) / sizeof(value);
}

static uint8_t *choose_mask(twins *t)
{
    if (one_in(&t->dice, 5))
        return NULL;
    uint8_t *mask = zeroed(t->copies, 1);
    uint32_t odds = one_in(&t->dice, 2) ? 2 : t->copies;
    for (uint32_t c = 0; c < t->copies; c++)
        mask[c] = (uint8_t)(one_in(&t->dice, odds) ? 1 + below(&t->dice, 255) : 0);
    return mask;
}

/* By copy, by item, or with one value for all of either. */
static scree_strides choose_strides(twins *t, uint32_t count)
{
    const uint32_t size = sizeof(value);
    const scree_strides layouts[] = {
        {count * size, size}, {count * size, size}, {size, t->copies * size}, {0, size}, {size, 0}};
    /* A point on a runaway body would give the others a torque that is refused. */
    return layouts[below(&t->dice, has(t->with, WITH_LOST) ? 3 : COUNT(layouts))];
}

typedef value (*value_maker)(twins *t, uint32_t copy, uint32_t place);

/* Chooses among the first `limit` handles of a list. Values that the mask leaves out are NaN. */
static void choose_items(twins *t, call *k, uint32_t limit, value_maker make)
{
    k->count = limit ? 1 + below(&t->dice, MOST_ITEMS) : 0;
    k->strides = choose_strides(t, k->count);
    for (uint32_t i = 0; i < k->count; i++)
        k->places[i] = below(&t->dice, limit);
    memset(k->values, 0xff, (size_t)t->copies * MOST_ITEMS * sizeof(value));
    FOR_CHOSEN (c, t, k)
        for (uint32_t i = 0; i < k->count; i++)
            *value_at(k, c, i) = make(t, c, k->places[i]);
}

static void choose_bodies(twins *t, call *k, bool any_type, value_maker make)
{
    choose_items(t, k, any_type ? t->body_count : t->moving_count, make);
    for (uint32_t i = 0; i < k->count; i++)
        k->bodies[i] = t->bodies[k->places[i]];
}

#define WRITE_BODIES(t, k, name, member)                                                        \
    do {                                                                                        \
        require(t, scree_batch_##name((t)->batch, (k)->mask, (k)->bodies, (k)->count,           \
                                      &(k)->values->member, (k)->strides, &(t)->error));        \
        FOR_CHOSEN (c, t, k)                                                                    \
            require(t, scree_bodies_##name((t)->lone[c].world, (k)->bodies, sizeof(scree_body), \
                                           (k)->count, &value_at(k, c, 0)->member,              \
                                           (k)->strides.item, &(t)->error));                    \
    } while (0)

static scree_body_state lone_state(const twins *t, uint32_t copy, uint32_t place)
{
    return state_of(t->lone[copy].world, t->bodies[place]);
}

/* The same pose, one near it, or one anywhere in the yard. */
static value some_pose(twins *t, uint32_t copy, uint32_t place)
{
    scree_pose pose = lone_state(t, copy, place).pose;
    uint32_t kind = fabsf(pose.position.x) + fabsf(pose.position.y) > 1e6F ? 3 : below(&t->dice, 4);
    if (kind == 3) {
        pose.position.x = yard_left(t->with) + between(&t->dice, 0, t->width);
        pose.position.y = between(&t->dice, 0, 3);
        pose.angle = between(&t->dice, -4, 4);
    } else if (kind) {
        pose.position.y += between(&t->dice, -0.05F, 0.2F);
        pose.angle += kind == 2 ? between(&t->dice, -0.1F, 0.1F) : 0;
    }
    return (value){.pose = pose};
}

static value some_velocity(twins *t, uint32_t copy, uint32_t place)
{
    scree_velocity now = lone_state(t, copy, place).velocity;
    if (one_in(&t->dice, 4) &&
        fabsf(now.linear.x) + fabsf(now.linear.y) + fabsf(now.angular) < 1e6F)
        return (value){.velocity = now};
    float speed = one_in(&t->dice, 4) && has(t->with, WITH_FAST) ? 90.0F : 3.0F;
    speed = one_in(&t->dice, 50) && has(t->with, WITH_LOST) ? 7e6F : speed;
    scree_vec2 linear = vector_within(&t->dice, speed);
    return (value){.velocity = {linear, between(&t->dice, -8, 8)}};
}

static value some_mass(twins *t, uint32_t copy, uint32_t place)
{
    (void)copy, (void)place;
    scree_body_mass mass = {.mass = one_in(&t->dice, 5) ? 0 : between(&t->dice, 0.2F, 20)};
    mass.inertia = one_in(&t->dice, 6) ? 0 : mass.mass * between(&t->dice, 0.05F, 0.5F);
    mass.center = one_in(&t->dice, 2) ? vector_within(&t->dice, 0.2F) : (scree_vec2){0, 0};
    return (value){.mass = mass};
}

static value some_push(twins *t, uint32_t copy, uint32_t place)
{
    (void)copy, (void)place;
    if (one_in(&t->dice, 4))
        return (value){.push = {{0, 0}, 0}};
    scree_vec2 linear = vector_within(&t->dice, 4);
    return (value){.push = {linear, between(&t->dice, -0.3F, 0.3F)}};
}

static value some_push_at(twins *t, uint32_t copy, uint32_t place)
{
    scree_vec2 at = lone_state(t, copy, place).center;
    at.x = fminf(at.x + between(&t->dice, -0.5F, 0.5F), 1e7F);
    at.y += between(&t->dice, -0.5F, 0.5F);
    return (value){.push_at = {some_push(t, copy, place).push.linear, at}};
}

static value some_surface(twins *t, uint32_t copy, uint32_t place)
{
    scree_material material = allowed_material(&t->dice, t->with);
    scree_material now = shape_state_of(t->lone[copy].world, t->shapes[place]).material;
    material.density = one_in(&t->dice, 2) ? now.density : material.density;
    return (value){.material = one_in(&t->dice, 6) ? now : material};
}

static value some_motor(twins *t, uint32_t copy, uint32_t place)
{
    (void)copy, (void)place;
    scree_motor motor = {.speed = one_in(&t->dice, 3) ? 0 : between(&t->dice, -3, 3)};
    motor.force = one_in(&t->dice, 3) ? 0 : between(&t->dice, 0, 40);
    motor.rest = one_in(&t->dice, 2) ? 1 : between(&t->dice, 0.2F, 1.4F);
    return (value){.motor = motor};
}

static void set_poses(twins *t, call *k)
{
    choose_bodies(t, k, false, some_pose);
    WRITE_BODIES(t, k, set_poses, pose);
}

static void set_any_poses(twins *t, call *k)
{
    choose_bodies(t, k, true, some_pose);
    WRITE_BODIES(t, k, set_poses, pose);
}

static void set_velocities(twins *t, call *k)
{
    choose_bodies(t, k, one_in(&t->dice, 4), some_velocity);
    WRITE_BODIES(t, k, set_velocities, velocity);
}

static void apply_forces(twins *t, call *k)
{
    choose_bodies(t, k, one_in(&t->dice, 4), some_push);
    WRITE_BODIES(t, k, apply_forces, push);
}

static void apply_forces_at(twins *t, call *k)
{
    choose_bodies(t, k, one_in(&t->dice, 4), some_push_at);
    WRITE_BODIES(t, k, apply_forces_at, push_at);
}

static void apply_impulses(twins *t, call *k)
{
    choose_bodies(t, k, one_in(&t->dice, 4), some_push);
    WRITE_BODIES(t, k, apply_impulses, push);
}

static void apply_impulses_at(twins *t, call *k)
{
    choose_bodies(t, k, one_in(&t->dice, 4), some_push_at);
    WRITE_BODIES(t, k, apply_impulses_at, push_at);
}

static void set_masses(twins *t, call *k)
{
    choose_bodies(t, k, one_in(&t->dice, 4), some_mass);
    WRITE_BODIES(t, k, set_masses, mass);
    FOR_CHOSEN (c, t, k)
        for (uint32_t i = 0; i < k->count; i++)
            t->lone[c].masses[k->places[i]] = (given_mass){true, value_at(k, c, i)->mass};
}

static void set_materials(twins *t, call *k)
{
    uint32_t limit =
        one_in(&t->dice, 2) && t->moving_count < t->shape_count ? t->moving_count : t->shape_count;
    choose_items(t, k, limit, some_surface);
    scree_shape shapes[MOST_ITEMS];
    for (uint32_t i = 0; i < k->count; i++)
        shapes[i] = t->shapes[k->places[i]];
    require(t, scree_batch_set_materials(t->batch, k->mask, shapes, k->count, &k->values->material,
                                         k->strides, &t->error));
    FOR_CHOSEN (c, t, k) {
        require(t, scree_shapes_set_materials(t->lone[c].world, shapes, sizeof *shapes, k->count,
                                              &value_at(k, c, 0)->material, k->strides.item,
                                              &t->error));
        for (uint32_t i = 0; i < k->count; i++)
            t->lone[c].materials[k->places[i]] =
                (given_material){true, value_at(k, c, i)->material};
    }
}

static void set_lone_motor(twins *t, scree_world *world, scree_joint joint, scree_motor motor)
{
    scree_joint_def def;
    if (scree_joints_get_defs(world, &joint, 0, 1, &def, sizeof def, NULL) != SCREE_OK)
        return;
    scree_joint_motion *motion = driven_motion(&def);
    motion->motor_speed = motor.speed;
    motion->motor_force = motor.force;
    motion->rest = motor.rest;
    require(t, scree_joints_set_defs(world, &joint, 0, 1, &def, &t->error));
}

static void set_motors(twins *t, call *k)
{
    choose_items(t, k, t->joint_count, some_motor);
    scree_joint joints[MOST_ITEMS];
    for (uint32_t i = 0; i < k->count; i++)
        joints[i] = t->joints[k->places[i]];
    require(t, scree_batch_set_motors(t->batch, k->mask, joints, k->count, &k->values->motor,
                                      k->strides, &t->error));
    FOR_CHOSEN (c, t, k)
        for (uint32_t i = 0; i < k->count; i++)
            set_lone_motor(t, t->lone[c].world, joints[i], value_at(k, c, i)->motor);
}

static void reset(twins *t, call *k)
{
    require(t, scree_batch_reset(t->batch, k->mask, &t->error));
    FOR_CHOSEN (c, t, k)
        reset_twin(t, &t->lone[c]);
}

/* The snapshot is a copy's or its lone world's, which should come to the same. */
static void restore_copies(twins *t, call *k)
{
    uint32_t source = below(&t->dice, t->copies);
    const twin *from = &t->lone[source];
    snapshot lone = save(from->world), copy = save_copy(t->batch, source);
    snapshot saved = one_in(&t->dice, 2) ? lone : copy;
    require(t, scree_batch_restore(t->batch, k->mask, saved.bytes, saved.size, &t->error));
    FOR_CHOSEN (c, t, k) {
        require(t, scree_world_restore(t->lone[c].world, lone.bytes, lone.size, &t->error));
        memmove(t->lone[c].masses, from->masses, t->body_count * sizeof *from->masses);
        memmove(t->lone[c].materials, from->materials, t->shape_count * sizeof *from->materials);
    }
    free(lone.bytes);
    free(copy.bytes);
}

const char *make_call(twins *t)
{
#define CALL(function, feature)      \
    {                                \
#function, function, feature \
    }
    static const struct {
        const char *name;
        void (*make)(twins *t, call *k);
        feature needs;
    } calls[] = {CALL(set_poses, WITH_POSES),
                 CALL(set_any_poses, WITH_STATIC_POSES),
                 CALL(set_velocities, WITH_VELOCITIES),
                 CALL(set_masses, WITH_MASSES),
                 CALL(apply_forces, WITH_FORCES),
                 CALL(apply_forces_at, WITH_FORCES),
                 CALL(apply_impulses, WITH_IMPULSES),
                 CALL(apply_impulses_at, WITH_IMPULSES),
                 CALL(set_materials, WITH_MATERIALS),
                 CALL(set_motors, WITH_MOTORS),
                 CALL(reset, WITH_RESETS),
                 CALL(restore_copies, WITH_RESTORES)};
    uint32_t kind = below(&t->dice, COUNT(calls));
    if (!has(t->with, calls[kind].needs))
        return "nothing";
    call k = {.mask = choose_mask(t), .values = zeroed(t->copies, MOST_ITEMS * sizeof(value))};
    calls[kind].make(t, &k);
    free(k.mask);
    free(k.values);
    return calls[kind].name;
}
