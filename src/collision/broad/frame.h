/* A caller's frame of boxes, laid out as the strategies want it: moving rows first. */
#pragma once

#include "collision/broad/broad.h"

#include <scree/broadphase.h>

/* The last frame that could not be used in place. A zeroed one is empty. */
typedef struct frame_memory {
    buffer box, filter, position; /* for each row */
    buffer row;                   /* for each position in the caller's arrays */
    uint32_t count, active;
    bool has_filters;

    idle_index idle; /* the static boxes, under their positions */
    buffer known;    /* for each position, its box if it was static, else NO_BOX */
    uint32_t known_count;
    buffer near;   /* for each moving row, a neighbourhood */
    bool has_near; /* they have been cleared since the frame was laid out */
} frame_memory;

/* The first box that is not finite or is inside out, or `count` if there is none. */
uint32_t frame_first_invalid(const scree_frame_def *frame, team *team);

/* Fills all of `input` but `moved`, `idle` and `max_pairs`. False if there is no memory. */
bool frame_lay_out(frame_memory *memory, const scree_frame_def *frame, const stage_context *context,
                   broad_input *input);

/* Whether a frame promises to differ from the one in memory only in its moving boxes. */
bool frame_can_reuse(const frame_memory *memory, const scree_frame_def *frame);

/* Does the work of `frame_lay_out` and reads no static box. False if the layout cannot be reused or
 * a box is invalid, and the frame must then be laid out anew. */
bool frame_reuse(frame_memory *memory, const scree_frame_def *frame, team *team,
                 broad_input *input);

/* Brings the index up to date with a frame that has been laid out. */
bool frame_index_static(frame_memory *memory, const stage_context *context,
                        const broad_input *input);

/* For a frame that reused the last layout. Gives it neighbour lists if at least half its boxes are
 * static, which is when they are worth their memory. */
bool frame_attach_neighbourhoods(frame_memory *memory, heap *heap, broad_input *input);

/* Writes the pairs as positions in the caller's arrays, in order. False if there is no memory. */
bool frame_write_pairs(const frame_memory *memory, const broad_input *input, broad_pairs found,
                       const stage_context *context, scree_pair *pairs);

void frame_memory_free(frame_memory *memory, heap *heap);
