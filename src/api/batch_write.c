/* Changing the copies of a batch from the caller's arrays. */
#include "api/batch_arrays.h"

#include "world/joints.h"

typedef struct write_job {
    const writing *writing;
    const scree_batch *batch;
    const uint8_t *mask;
    const void *handles;
    uint32_t count;
    const char *values;
    scree_strides strides;
} write_job;

/* The sizes are few, and one that the compiler knows is copied in a move or two. */
static inline written_value value_at(const write_job *job, uint32_t copy, uint32_t i)
{
    written_value value = job->writing->common;
    const char *from = job->values + offset_in(job->strides, copy, i);
    if (job->writing->size == sizeof(scree_push))
        memcpy(&value, from, sizeof(scree_push));
    else
        memcpy(&value, from, job->writing->size);
    return value;
}

static inline scree_status write_shard(const write_job *job, uint32_t shard, bool applies,
                                       scree_error *error)
{
    const writing *writing = job->writing;
    span copies = batch_copies_in(job->batch, shard);
    for (uint32_t copy = copies.begin; copy < copies.end; copy++) {
        if (job->mask && !job->mask[copy])
            continue;
        const site site = batch_site(job->batch, shard, copy);
        for (uint32_t i = 0; i < job->count; i++) {
            uint32_t row = row_in_copy(&site, writing->subject, job->handles, i);
            written_value value = value_at(job, copy, i);
            if (row == NO_SLOT)
                continue;
            if (applies)
                writing->apply(site.world, row, value);
            else if (writing->check(site.world, row, value, error) != SCREE_OK)
                return fail_in_copy(error, error->status, writing->name, copy, i);
        }
    }
    return SCREE_OK;
}

static scree_status check_shard(const void *job, uint32_t shard, scree_error *error)
{
    return write_shard(job, shard, false, error);
}

static scree_status apply_shard(const void *job, uint32_t shard, scree_error *error)
{
    return write_shard(job, shard, true, error);
}

static scree_status write_copies(scree_batch *batch, write_job job, scree_error *error)
{
    ENTER_FLOAT_MODE();
    TRY(check_present(error, "batch", batch));
    TRY(check_subjects(batch->start, job.writing->subject, job.handles, sizeof(uint64_t), job.count,
                       error));
    TRY(check_input(error, job.writing->name, job.values, job.count));
    TRY(batch_for_shards(batch, job.count, check_shard, &job, error));
    return batch_change_shards(batch, job.count, apply_shard, &job, error);
}

static scree_status check_motor(const scree_world *world, uint32_t slot, written_value value,
                                scree_error *error)
{
    scree_joint_type type = world->joints.def[slot].type;
    bool is_along = is_driven_along(type);
    float reach = is_along ? 4 * world_units(world, MAX_COORDINATE) : MAX_ANGLE;
    TRY(check_size(error, "speed", value.motor.speed,
                   is_along ? world_units(world, MAX_SPEED) : MAX_SPEED));
    TRY(check_range(error, "force", value.motor.force, 0, INFINITY));
    return check_range(error, "rest", value.motor.rest, type == SCREE_JOINT_DISTANCE ? 0 : -reach,
                       reach);
}

static void set_motor(scree_world *world, uint32_t slot, written_value value)
{
    scree_joint_def def = world->joints.def[slot];
    scree_joint_motion *motion = is_driven_along(def.type) ? &def.linear : &def.angular;
    motion->motor_speed = value.motor.speed;
    motion->motor_force = value.motor.force;
    motion->rest = value.motor.rest;
    world_redefine_joint(world, slot, &def);
}

static const writing MOTOR_WRITING = {check_motor, set_motor, "motors", sizeof(scree_motor),
                                      .subject = JOINTS};

scree_status scree_batch_set_poses(scree_batch *batch, const uint8_t *mask,
                                   const scree_body *bodies, uint32_t count,
                                   const scree_pose *poses, scree_strides strides,
                                   scree_error *error)
{
    return write_copies(
        batch, (write_job){&POSE_WRITING, batch, mask, bodies, count, (const char *)poses, strides},
        error);
}

scree_status scree_batch_set_velocities(scree_batch *batch, const uint8_t *mask,
                                        const scree_body *bodies, uint32_t count,
                                        const scree_velocity *velocities, scree_strides strides,
                                        scree_error *error)
{
    return write_copies(batch,
                        (write_job){&VELOCITY_WRITING, batch, mask, bodies, count,
                                    (const char *)velocities, strides},
                        error);
}

scree_status scree_batch_set_masses(scree_batch *batch, const uint8_t *mask,
                                    const scree_body *bodies, uint32_t count,
                                    const scree_body_mass *masses, scree_strides strides,
                                    scree_error *error)
{
    return write_copies(
        batch,
        (write_job){&MASS_WRITING, batch, mask, bodies, count, (const char *)masses, strides},
        error);
}

scree_status scree_batch_apply_forces(scree_batch *batch, const uint8_t *mask,
                                      const scree_body *bodies, uint32_t count,
                                      const scree_push *forces, scree_strides strides,
                                      scree_error *error)
{
    return write_copies(
        batch,
        (write_job){&FORCE_WRITING, batch, mask, bodies, count, (const char *)forces, strides},
        error);
}

scree_status scree_batch_apply_forces_at(scree_batch *batch, const uint8_t *mask,
                                         const scree_body *bodies, uint32_t count,
                                         const scree_push_at *forces, scree_strides strides,
                                         scree_error *error)
{
    return write_copies(
        batch,
        (write_job){&FORCE_AT_WRITING, batch, mask, bodies, count, (const char *)forces, strides},
        error);
}

scree_status scree_batch_apply_impulses(scree_batch *batch, const uint8_t *mask,
                                        const scree_body *bodies, uint32_t count,
                                        const scree_push *impulses, scree_strides strides,
                                        scree_error *error)
{
    return write_copies(
        batch,
        (write_job){&IMPULSE_WRITING, batch, mask, bodies, count, (const char *)impulses, strides},
        error);
}

scree_status scree_batch_apply_impulses_at(scree_batch *batch, const uint8_t *mask,
                                           const scree_body *bodies, uint32_t count,
                                           const scree_push_at *impulses, scree_strides strides,
                                           scree_error *error)
{
    return write_copies(batch,
                        (write_job){&IMPULSE_AT_WRITING, batch, mask, bodies, count,
                                    (const char *)impulses, strides},
                        error);
}

scree_status scree_batch_set_materials(scree_batch *batch, const uint8_t *mask,
                                       const scree_shape *shapes, uint32_t count,
                                       const scree_material *materials, scree_strides strides,
                                       scree_error *error)
{
    return write_copies(batch,
                        (write_job){&MATERIAL_WRITING, batch, mask, shapes, count,
                                    (const char *)materials, strides},
                        error);
}

scree_status scree_batch_set_motors(scree_batch *batch, const uint8_t *mask,
                                    const scree_joint *joints, uint32_t count,
                                    const scree_motor *motors, scree_strides strides,
                                    scree_error *error)
{
    return write_copies(
        batch,
        (write_job){&MOTOR_WRITING, batch, mask, joints, count, (const char *)motors, strides},
        error);
}
