/* The broad phase without a world: finds the pairs in one frame of boxes after another. */
#pragma once

#include "collision/broad/frame.h"

/* It points into itself, and so must not be moved. */
typedef struct frame_search {
    scree_broadphase_def def;
    heap heap;
    arena arena;
    team team;
    broad_phase broad;
    frame_memory memory;
    buffer pairs;
} frame_search;

typedef struct frame_result {
    scree_status status;
    uint32_t invalid_box;    /* if SCREE_INVALID: the first that is not finite or is inside out */
    const scree_pair *pairs; /* valid until the next search */
    uint32_t count;
} frame_result;

void frame_search_init(frame_search *search, const scree_broadphase_def *def, heap heap);
void frame_search_free(frame_search *search);

/* `may_reuse` says that the last frame is still in memory. Every failure but SCREE_INVALID is
 * described in `error`. */
frame_result frame_search_run(frame_search *search, const scree_frame_def *frame, bool may_reuse,
                              scree_error *error);
