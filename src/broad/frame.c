#include "broad/frame.h"

#include "base/sort.h"

#include <float.h>
#include <stdalign.h>
#include <stdatomic.h>
#include <string.h>

enum { CHUNK = 4096 };

static aabb box_at(const scree_frame_def *frame, uint32_t i)
{
    aabb box;
    memcpy(&box, (const char *)frame->boxes + (size_t)i * frame->box_stride, sizeof box);
    return box;
}

static bool is_static_at(const scree_frame_def *frame, uint32_t i)
{
    return frame->is_static && frame->is_static[(size_t)i * frame->static_stride];
}

typedef struct inspection {
    const scree_frame_def *frame;
    _Atomic uint32_t fault;
} inspection;

static bool is_sound(aabb box)
{
    return box.min_x >= -FLT_MAX && box.min_x <= box.max_x && box.max_x <= FLT_MAX &&
           box.min_y >= -FLT_MAX && box.min_y <= box.max_y && box.max_y <= FLT_MAX;
}

static void inspect(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    inspection *job = context;
    const scree_frame_def frame = *job->frame;
    span rows = chunk_span(frame.count, CHUNK, chunk);
    while (rows.begin < rows.end && is_sound(box_at(&frame, rows.begin)))
        rows.begin++;
    uint32_t fault = job->fault;
    while (rows.begin < rows.end && rows.begin < fault &&
           !atomic_compare_exchange_weak(&job->fault, &fault, rows.begin)) {
    }
}

uint32_t frame_first_fault(const scree_frame_def *frame, team *team)
{
    inspection job = {frame, frame->count};
    team_for(team, chunk_count(frame->count, CHUNK), inspect, &job);
    return job.fault;
}

typedef struct layout {
    const scree_frame_def *frame;
    uint32_t (*place)[2]; /* for each chunk, where its moving and its static boxes go */
    aabb *box;
    collision_filter *filter;
    uint32_t *label, *row_of_label;
} layout;

static void count_static(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    const layout *job = context;
    const scree_frame_def frame = *job->frame;
    span rows = chunk_span(frame.count, CHUNK, chunk);
    uint32_t count = 0;
    for (uint32_t i = rows.begin; i < rows.end; i++)
        count += is_static_at(&frame, i);
    job->place[chunk][0] = rows.end - rows.begin - count;
    job->place[chunk][1] = count;
}

static void copy_rows(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    const layout job = *(layout *)context;
    const scree_frame_def frame = *job.frame;
    span rows = chunk_span(frame.count, CHUNK, chunk);
    uint32_t moving = job.place[chunk][0];
    uint32_t fixed = job.place[chunk][1];
    for (uint32_t i = rows.begin; i < rows.end; i++) {
        uint32_t is_static = is_static_at(&frame, i);
        uint32_t row = is_static ? fixed : moving;
        fixed += is_static;
        moving += 1 - is_static;
        job.box[row] = box_at(&frame, i);
        job.label[row] = i;
        job.row_of_label[i] = row;
        if (job.filter)
            memcpy(&job.filter[row], (const char *)frame.filters + (size_t)i * frame.filter_stride,
                   sizeof *job.filter);
    }
}

static bool copy_frame(const scree_frame_def *frame, const stage_context *context,
                       broad_input *input)
{
    arena *arena = context->arena;
    uint32_t chunks = chunk_count(frame->count, CHUNK);
    layout job = {.frame = frame,
                  .place = arena_take(arena, chunks, sizeof *job.place),
                  .box = ARENA_ARRAY(arena, aabb, frame->count),
                  .label = ARENA_ARRAY(arena, uint32_t, frame->count),
                  .row_of_label = ARENA_ARRAY(arena, uint32_t, frame->count)};
    if (frame->filters)
        job.filter = ARENA_ARRAY(arena, collision_filter, frame->count);
    if (arena->failed)
        return false;
    team_for(context->team, chunks, count_static, &job);
    counts_to_places(job.place[0], chunks, 2, 2);
    input->active = job.place[0][1];
    team_for(context->team, chunks, copy_rows, &job);
    input->box = job.box;
    input->filter = job.filter;
    input->row_of_id = job.row_of_label;
    input->label = input->active < input->count ? job.label : NULL;
    return true;
}

bool frame_lay_out(const scree_frame_def *frame, const stage_context *context, broad_input *input)
{
    *input = (broad_input){
        .box = (const aabb *)frame->boxes, .count = frame->count, .active = frame->count};
    bool usable_in_place = !frame->is_static && !frame->filters &&
                           frame->box_stride == sizeof(aabb) &&
                           (uintptr_t)frame->boxes % alignof(aabb) == 0;
    if (!usable_in_place && !copy_frame(frame, context, input))
        return false;
    uint8_t *moved = ARENA_ARRAY(context->arena, uint8_t, input->active);
    if (moved)
        memset(moved, 1, input->active);
    input->moved = moved;
    return moved;
}

typedef struct comparison {
    const broad_input *input;
    const aabb *known;
    bool *changed; /* for each chunk */
} comparison;

static const aabb NOT_STATIC = {INFINITY, INFINITY, -INFINITY, -INFINITY};

/* Chosen without a branch, as static and moving boxes may come in any order. */
static const aabb *static_box(const broad_input *input, uint32_t i)
{
    uint32_t row = input->row_of_id[i];
    const aabb *const choices[2] = {&NOT_STATIC, &input->box[row]};
    return choices[row >= input->active];
}

static bool same_box(const aabb *a, const aabb *b)
{
    uint64_t x[2];
    uint64_t y[2];
    memcpy(x, a, sizeof x);
    memcpy(y, b, sizeof y);
    return !((x[0] ^ y[0]) | (x[1] ^ y[1]));
}

static void compare_static(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    const comparison *job = context;
    const broad_input input = *job->input;
    span rows = chunk_span(input.count, CHUNK, chunk);
    while (rows.begin < rows.end &&
           same_box(&job->known[rows.begin], static_box(&input, rows.begin)))
        rows.begin++;
    job->changed[chunk] = rows.begin < rows.end;
}

static void index_changes(frame_memory *memory, const broad_input *input, span positions)
{
    aabb *known = memory->known.data;
    for (uint32_t i = positions.begin; i < positions.end; i++) {
        const aabb *box = static_box(input, i);
        if (same_box(&known[i], box))
            continue;
        known[i] = *box;
        if (box == &NOT_STATIC)
            idle_index_remove(&memory->idle, i);
        else
            idle_index_put(&memory->idle, i, *box);
    }
}

bool frame_index_static(frame_memory *memory, const stage_context *context, broad_input *input)
{
    uint32_t count = input->label ? input->count : 0;
    uint32_t chunks = chunk_count(count, CHUNK);
    bool *changed = ARENA_ARRAY(context->arena, bool, chunks);
    if (!changed || !idle_index_reserve(&memory->idle, context->heap, count) ||
        !buffer_reserve(&memory->known, context->heap, count * sizeof(aabb),
                        memory->count * sizeof(aabb)))
        return false;
    aabb *known = memory->known.data;
    for (uint32_t i = memory->count; i < count; i++)
        known[i] = NOT_STATIC;
    for (uint32_t i = count; i < memory->count; i++)
        idle_index_remove(&memory->idle, i);
    memory->count = count;

    team_for(context->team, chunks, compare_static, &(comparison){input, known, changed});
    for (uint32_t chunk = 0; chunk < chunks; chunk++)
        if (changed[chunk])
            index_changes(memory, input, chunk_span(count, CHUNK, chunk));
    input->idle = &memory->idle;
    return idle_index_refresh(&memory->idle, context);
}

void frame_memory_free(frame_memory *memory, heap *heap)
{
    idle_index_free(&memory->idle, heap);
    buffer_free(&memory->known, heap);
}
