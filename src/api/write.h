/* The frame of every call that changes objects from the caller's arrays. */
#pragma once

#include "api/check.h"

typedef union written_value {
    scree_pose pose;
    scree_precise_pose precise_pose;
    struct {
        union {
            scree_pose pose;
            scree_precise_pose precise_pose;
        };
        float dt;
    } target;
    scree_velocity velocity;
    scree_push push;
    scree_push_at push_at;
    scree_body_mass mass;
    scree_body_damping damping;
    scree_material material;
    scree_motor motor;
    scree_filter filter;
    int32_t type, group;
    struct {
        uint32_t flags, flag_mask;
    };
    uint64_t tag;
    uint8_t truth;
} written_value;

typedef enum subject { BODIES, SHAPES, JOINTS } subject;

typedef struct writing {
    /* Null if any value will do. */
    scree_status (*check)(const scree_world *world, uint32_t row, written_value value,
                          scree_error *error);
    void (*apply)(scree_world *world, uint32_t row, written_value value);
    const char *name;
    size_t size;
    subject subject;
    bool (*reserve)(scree_world *world, written_value value); /* null if it needs no memory */
    written_value common; /* each element is laid over the start of this */
} writing;

/* Those that a batch has too. */
extern const writing POSE_WRITING, VELOCITY_WRITING, FORCE_WRITING, FORCE_AT_WRITING,
    IMPULSE_WRITING, IMPULSE_AT_WRITING, MASS_WRITING, MATERIAL_WRITING;

/* Checks the handles of a subject. */
static inline scree_status check_subjects(const scree_world *world, subject subject,
                                          const void *handles, uint32_t stride, uint32_t count,
                                          scree_error *error)
{
    if (subject == SHAPES)
        return check_shapes(world, handles, stride, count, error);
    return subject == BODIES
               ? check_handles(error, "bodies", &world->bodies.table, handles, stride, count)
               : check_handles(error, "joints", &world->joints.table, handles, stride, count);
}

static inline scree_status check_pose(const scree_world *world, uint32_t row, written_value value,
                                      scree_error *error)
{
    (void)row;
    TRY(check_vector(error, "position", value.pose.position, world_units(world, MAX_COORDINATE)));
    return check_size(error, "angle", value.pose.angle, MAX_ANGLE);
}

/* The largest push that would not, in a second, take a body of this inertia past `speed`. */
static inline float largest_push(float speed, float inverse_inertia)
{
    static const float ANY = 1e30F;
    return speed < ANY * inverse_inertia ? speed / inverse_inertia : ANY;
}

static inline scree_status check_push(const scree_world *world, uint32_t row, written_value value,
                                      scree_error *error)
{
    static const float HEADROOM = 1e3F;
    const bodies *bodies = &world->bodies;
    TRY(check_vector(error, "linear", value.push.linear,
                     largest_push(world_units(world, HEADROOM * MAX_SPEED),
                                  bodies->velocity[row].inverse_mass)));
    return check_size(error, "angular", value.push.angular,
                      largest_push(HEADROOM * MAX_SPEED, bodies->force[row].inverse_inertia));
}

/* Inlined into each caller, where the two functions are known and are inlined in turn. */
static inline __attribute__((always_inline)) scree_status
write_all(writing writing, scree_world *world, const void *handles, uint32_t handle_stride,
          uint32_t count, const void *values, uint32_t stride, scree_error *error)
{
    ENTER_FLOAT_MODE();
    TRY(check_present(error, "world", world));
    const table *const tables[] = {&world->bodies.table, &world->shapes.table,
                                   &world->joints.table};
    const table *table = tables[writing.subject];
    TRY(check_subjects(world, writing.subject, handles, handle_stride, count, error));
    TRY(check_input(error, writing.name, values, count));
    scree_status status = SCREE_OK;
    written_value value = writing.common;
    for (uint32_t i = 0; writing.check && i < count && status == SCREE_OK; i++) {
        read_element(&value, writing.size, values, stride, i);
        status = writing.check(world, row_at(table, handles, handle_stride, i), value, error);
        if (status != SCREE_OK)
            fail_within(error, status, writing.name, i);
        else if (writing.reserve && !writing.reserve(world, value))
            status = fail_no_memory(error);
    }
    for (uint32_t i = 0; i < count && status == SCREE_OK; i++) {
        read_element(&value, writing.size, values, stride, i);
        writing.apply(world, row_at(table, handles, handle_stride, i), value);
    }
    return status;
}
