/* The readers of one body that a batch has too. */
#pragma once

#include "world/motion.h"

/* `size` matters only to a record that may grow. */
typedef void row_reader(const scree_world *world, uint32_t row, void *out, uint32_t size);

row_reader read_body_state;

static inline void read_body_transform(const scree_world *world, uint32_t row, void *out,
                                       uint32_t size)
{
    const bodies *bodies = &world->bodies;
    (void)size;
    scree_transform transform = {body_origin(bodies, row), bodies->pose[row].rotation};
    memcpy(out, &transform, sizeof transform);
}

static inline void read_body_velocity(const scree_world *world, uint32_t row, void *out,
                                      uint32_t size)
{
    const bodies *bodies = &world->bodies;
    (void)size;
    memcpy(out, &bodies->velocity[row], sizeof(scree_velocity));
}

enum { QUEUED_POSES = 64 };

/* Poses wait in a queue for their angles, which are quicker to work out together. */
typedef struct pose_queue {
    uint32_t count;
    vec2 rotation[QUEUED_POSES];
    char *out[QUEUED_POSES];
} pose_queue;

static inline void finish_poses(pose_queue *queue)
{
    float angle[QUEUED_POSES];
    angles_of(queue->rotation, queue->count, angle);
    for (uint32_t i = 0; i < queue->count; i++)
        memcpy(queue->out[i] + offsetof(scree_pose, angle), &angle[i], sizeof *angle);
    queue->count = 0;
}

static inline void queue_pose(pose_queue *queue, const bodies *bodies, uint32_t row, char *out)
{
    vec2 origin = body_origin(bodies, row);
    memcpy(out, &origin, sizeof origin);
    queue->rotation[queue->count] = bodies->pose[row].rotation;
    queue->out[queue->count++] = out;
    if (queue->count == QUEUED_POSES)
        finish_poses(queue);
}
