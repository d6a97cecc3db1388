/* A way of counting the overlapping pairs in frame after frame of the same boxes. */
#pragma once

#include <scree/broadphase.h>

#include <stdbool.h>

typedef struct finder {
    const char *family, *name;
    void *(*create)(const struct finder *self, const scree_frame_def *first);
    uint64_t (*count_pairs)(void *state, const scree_frame_def *frame);
    void (*destroy)(void *state);
    int variant;
    uint32_t threads;
} finder;

/* Each list ends with a null name. */
extern const finder box2d_finders[], chipmunk_finders[];
finder scree_finder(scree_strategy strategy, uint32_t threads);

/* The peers' adapters take frames with the default strides. */
static inline bool is_static(const scree_frame_def *frame, uint32_t i)
{
    return frame->is_static && frame->is_static[i];
}

static inline bool boxes_overlap(scree_aabb a, scree_aabb b)
{
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

/* The median of the boxes' longer sides, which both peers want to be told. */
float typical_size(const scree_frame_def *frame);

/* The positions of the boxes that are not static, which the caller frees. */
uint32_t *list_moving(const scree_frame_def *frame, uint32_t *count);
