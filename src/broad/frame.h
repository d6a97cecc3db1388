/* A caller's frame of boxes, laid out as the strategies want it: moving rows first. */
#pragma once

#include "broad/broad.h"

#include <scree/broadphase.h>

/* The static boxes of the last frame, indexed under their positions. A zeroed one is empty. */
typedef struct frame_memory {
    idle_index idle;
    buffer known; /* for each position, its box if it was static, else NO_BOX */
    uint32_t count;
} frame_memory;

/* The first box that is not finite or is inside out, or `count` if there is none. */
uint32_t frame_first_fault(const scree_frame_def *frame, team *team);

/* Fills all of `input` but `max_pairs`, from the arena. False if there is no memory. */
bool frame_lay_out(const scree_frame_def *frame, const stage_context *context, broad_input *input);

/* Brings the index up to date with a frame that has been laid out, and gives it to `input`. */
bool frame_index_static(frame_memory *memory, const stage_context *context, broad_input *input);

void frame_memory_free(frame_memory *memory, heap *heap);
