/* Reading the copies of a batch into the caller's arrays. */
#include "api/batch_arrays.h"

#include "api/body_read.h"
#include "world/joints.h"
#include "world/shapes.h"

typedef struct reading {
    row_reader *read; /* null for poses */
    subject subject;
    const char *name;
    size_t size; /* 0 for a record that may grow */
} reading;

typedef struct read_job {
    reading reading;
    const scree_batch *batch;
    const void *handles;
    uint32_t count;
    char *values;
    scree_strides strides;
} read_job;

static inline __attribute__((always_inline)) void read_with(row_reader *read, subject subject,
                                                            read_job job, uint32_t shard)
{
    span copies = batch_copies_in(job.batch, shard);
    for (uint32_t copy = copies.begin; copy < copies.end; copy++) {
        const site site = batch_site(job.batch, shard, copy);
        for (uint32_t i = 0; i < job.count; i++)
            read(site.world, row_in_copy(&site, subject, job.handles, i),
                 job.values + offset_in(job.strides, copy, i), job.strides.item);
    }
}

static void read_poses(read_job job, uint32_t shard)
{
    pose_queue queue;
    queue.count = 0;
    span copies = batch_copies_in(job.batch, shard);
    for (uint32_t copy = copies.begin; copy < copies.end; copy++) {
        const site site = batch_site(job.batch, shard, copy);
        for (uint32_t i = 0; i < job.count; i++)
            queue_pose(&queue, &site.world->bodies, row_in_copy(&site, BODIES, job.handles, i),
                       job.values + offset_in(job.strides, copy, i));
    }
    finish_poses(&queue);
}

/* What is read after every step gets a loop of its own, with the reader inlined. */
static scree_status read_shard(const void *context, uint32_t shard, scree_error *error)
{
    (void)error;
    const read_job *job = context;
    if (!job->reading.read)
        read_poses(*job, shard);
    else if (job->reading.read == read_body_transform)
        read_with(read_body_transform, BODIES, *job, shard);
    else if (job->reading.read == read_body_velocity)
        read_with(read_body_velocity, BODIES, *job, shard);
    else
        read_with(job->reading.read, job->reading.subject, *job, shard);
    return SCREE_OK;
}

static scree_status read_copies(read_job job, scree_error *error)
{
    ENTER_FLOAT_MODE();
    const reading *reading = &job.reading;
    TRY(check_present(error, "batch", job.batch));
    TRY(check_subjects(job.batch->start, reading->subject, job.handles, sizeof(uint64_t), job.count,
                       error));
    size_t size = reading->size ? reading->size : job.strides.item;
    TRY(check_count(error, "strides.item", (int64_t)size, sizeof(scree_vec2), UINT32_MAX));
    TRY(check_batch_output(job.batch, reading->name, job.values, job.count, job.strides, size,
                           error));
    return batch_for_shards(job.batch, job.count, read_shard, &job, error);
}

static void read_material(const scree_world *world, uint32_t row, void *out, uint32_t size)
{
    (void)size;
    scree_material material = world_material(world, row);
    memcpy(out, &material, sizeof material);
}

static void read_joint_state(const scree_world *world, uint32_t slot, void *out, uint32_t size)
{
    scree_joint_state state = slot == NO_SLOT ? (scree_joint_state){.flags = SCREE_JOINT_BROKEN}
                                              : world_joint_state(world, slot);
    record_write(out, size, &state, sizeof state);
}

static void read_motor(const scree_world *world, uint32_t slot, void *out, uint32_t size)
{
    (void)size;
    scree_motor motor = {0};
    if (slot != NO_SLOT) {
        const scree_joint_def *def = &world->joints.def[slot];
        const scree_joint_motion *motion =
            is_driven_along(def->type) ? &def->linear : &def->angular;
        motor = (scree_motor){motion->motor_speed, motion->motor_force, motion->rest};
    }
    memcpy(out, &motor, sizeof motor);
}

scree_status scree_batch_get_poses(const scree_batch *batch, const scree_body *bodies,
                                   uint32_t count, scree_pose *poses, scree_strides strides,
                                   scree_error *error)
{
    const reading reading = {NULL, BODIES, "poses", sizeof *poses};
    return read_copies((read_job){reading, batch, bodies, count, (char *)poses, strides}, error);
}

scree_status scree_batch_get_transforms(const scree_batch *batch, const scree_body *bodies,
                                        uint32_t count, scree_transform *transforms,
                                        scree_strides strides, scree_error *error)
{
    const reading reading = {read_body_transform, BODIES, "transforms", sizeof *transforms};
    return read_copies((read_job){reading, batch, bodies, count, (char *)transforms, strides},
                       error);
}

scree_status scree_batch_get_velocities(const scree_batch *batch, const scree_body *bodies,
                                        uint32_t count, scree_velocity *velocities,
                                        scree_strides strides, scree_error *error)
{
    const reading reading = {read_body_velocity, BODIES, "velocities", sizeof *velocities};
    return read_copies((read_job){reading, batch, bodies, count, (char *)velocities, strides},
                       error);
}

scree_status scree_batch_get_body_states(const scree_batch *batch, const scree_body *bodies,
                                         uint32_t count, scree_body_state *states,
                                         scree_strides strides, scree_error *error)
{
    const reading reading = {read_body_state, BODIES, "states", 0};
    return read_copies((read_job){reading, batch, bodies, count, (char *)states, strides}, error);
}

scree_status scree_batch_get_materials(const scree_batch *batch, const scree_shape *shapes,
                                       uint32_t count, scree_material *materials,
                                       scree_strides strides, scree_error *error)
{
    const reading reading = {read_material, SHAPES, "materials", sizeof *materials};
    return read_copies((read_job){reading, batch, shapes, count, (char *)materials, strides},
                       error);
}

scree_status scree_batch_get_joint_states(const scree_batch *batch, const scree_joint *joints,
                                          uint32_t count, scree_joint_state *states,
                                          scree_strides strides, scree_error *error)
{
    const reading reading = {read_joint_state, JOINTS, "states", 0};
    return read_copies((read_job){reading, batch, joints, count, (char *)states, strides}, error);
}

scree_status scree_batch_get_motors(const scree_batch *batch, const scree_joint *joints,
                                    uint32_t count, scree_motor *motors, scree_strides strides,
                                    scree_error *error)
{
    const reading reading = {read_motor, JOINTS, "motors", sizeof *motors};
    return read_copies((read_job){reading, batch, joints, count, (char *)motors, strides}, error);
}
