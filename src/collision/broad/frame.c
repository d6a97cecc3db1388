#include "collision/broad/frame.h"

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

static collision_filter filter_at(const scree_frame_def *frame, uint32_t i)
{
    collision_filter filter;
    memcpy(&filter, (const char *)frame->filters + (size_t)i * frame->filter_stride, sizeof filter);
    return filter;
}

static bool is_static_at(const scree_frame_def *frame, uint32_t i)
{
    return frame->is_static && frame->is_static[(size_t)i * frame->static_stride];
}

typedef struct validation_job {
    const scree_frame_def *frame;
    _Atomic uint32_t invalid;
} validation_job;

typedef float four_floats __attribute__((vector_size(16)));
typedef int32_t four_integers __attribute__((vector_size(16)));

/* Whether all these boxes are finite, with min <= max. */
static bool are_valid(const void *boxes, size_t stride, span rows)
{
    const four_floats greatest = {FLT_MAX, FLT_MAX, FLT_MAX, FLT_MAX};
    four_integers valid = {-1, -1, -1, -1};
    for (size_t i = rows.begin; i < rows.end; i++) {
        four_floats box;
        memcpy(&box, (const char *)boxes + i * stride, sizeof box);
        four_floats corner = {box[0], box[1], box[0], box[1]};
        valid &= (-greatest <= corner) & (corner <= box) & (box <= greatest);
    }
    return valid[0] & valid[1] & valid[2] & valid[3];
}

static void validate_chunk(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    validation_job *job = context;
    const scree_frame_def frame = *job->frame;
    span rows = chunk_span(frame.count, CHUNK, chunk);
    if (are_valid(frame.boxes, frame.box_stride, rows))
        return;
    while (are_valid(frame.boxes, frame.box_stride, (span){rows.begin, rows.begin + 1}))
        rows.begin++;
    uint32_t invalid = job->invalid;
    while (rows.begin < invalid &&
           !atomic_compare_exchange_weak(&job->invalid, &invalid, rows.begin)) {
    }
}

uint32_t frame_first_invalid(const scree_frame_def *frame, team *team)
{
    validation_job job = {frame, frame->count};
    team_for(team, chunk_count(frame->count, CHUNK), validate_chunk, &job);
    return job.invalid;
}

typedef struct layout {
    const scree_frame_def *frame;
    uint32_t (*place)[2]; /* for each chunk, where its moving and its static boxes go */
    aabb *box;
    collision_filter *filter;
    uint32_t *position, *row;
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
        job.position[row] = i;
        job.row[i] = row;
        if (job.filter)
            job.filter[row] = filter_at(&frame, i);
    }
}

static broad_input input_in(const frame_memory *memory)
{
    return (broad_input){.box = memory->box.data,
                         .filter = memory->has_filters ? memory->filter.data : NULL,
                         .count = memory->count,
                         .active = memory->active,
                         .row_of_id = memory->row.data};
}

static layout layout_in(const frame_memory *memory, const scree_frame_def *frame)
{
    return (layout){.frame = frame,
                    .box = memory->box.data,
                    .filter = frame->filters ? memory->filter.data : NULL,
                    .position = memory->position.data,
                    .row = memory->row.data};
}

static bool reserve_rows(frame_memory *memory, const scree_frame_def *frame, heap *heap)
{
    size_t rows = frame->count;
    /* A vector load may run past the last box. */
    return buffer_reserve(&memory->box, heap, rows * sizeof(aabb) + CACHE_LINE, 0) &&
           buffer_reserve(&memory->position, heap, rows * sizeof(uint32_t), 0) &&
           buffer_reserve(&memory->row, heap, rows * sizeof(uint32_t), 0) &&
           (!frame->filters ||
            buffer_reserve(&memory->filter, heap, rows * sizeof(collision_filter), 0));
}

bool frame_lay_out(frame_memory *memory, const scree_frame_def *frame, const stage_context *context,
                   broad_input *input)
{
    if (!frame->is_static && !frame->filters && frame->box_stride == sizeof(aabb) &&
        (uintptr_t)frame->boxes % alignof(aabb) == 0) {
        *input = (broad_input){
            .box = (const aabb *)frame->boxes, .count = frame->count, .active = frame->count};
        return true;
    }
    if (!reserve_rows(memory, frame, context->heap))
        return false;
    uint32_t chunks = chunk_count(frame->count, CHUNK);
    layout job = layout_in(memory, frame);
    job.place = arena_take(context->arena, chunks, sizeof *job.place);
    if (!job.place)
        return false;
    team_for(context->team, chunks, count_static, &job);
    counts_to_places(job.place[0], chunks, 2, 2);
    team_for(context->team, chunks, copy_rows, &job);
    memory->has_near = false;
    memory->count = frame->count;
    memory->active = job.place[0][1];
    memory->has_filters = frame->filters;
    *input = input_in(memory);
    return true;
}

typedef struct reuse_job {
    layout rows;
    uint32_t active;
    atomic_bool has_invalid;
} reuse_job;

static void copy_moving(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    reuse_job *job = context;
    const layout to = job->rows;
    const scree_frame_def frame = *to.frame;
    span rows = chunk_span(job->active, CHUNK, chunk);
    /* A loop that does no more than copy keeps many cache misses in flight. */
    for (uint32_t row = rows.begin; row < rows.end; row++)
        to.box[row] = box_at(&frame, to.position[row]);
    for (uint32_t row = rows.begin; to.filter && row < rows.end; row++)
        to.filter[row] = filter_at(&frame, to.position[row]);
    if (!are_valid(to.box, sizeof *to.box, rows))
        job->has_invalid = true;
}

bool frame_can_reuse(const frame_memory *memory, const scree_frame_def *frame)
{
    return (frame->flags & SCREE_FRAME_SAME_STATIC) && frame->is_static &&
           frame->count == memory->count && (frame->filters != NULL) == memory->has_filters;
}

bool frame_reuse(frame_memory *memory, const scree_frame_def *frame, team *team, broad_input *input)
{
    if (!frame_can_reuse(memory, frame))
        return false;
    reuse_job job = {.rows = layout_in(memory, frame), .active = memory->active};
    team_for(team, chunk_count(job.active, CHUNK), copy_moving, &job);
    *input = input_in(memory);
    return !job.has_invalid;
}

void frame_memory_free(frame_memory *memory, heap *heap)
{
    buffer_free(&memory->box, heap);
    buffer_free(&memory->filter, heap);
    buffer_free(&memory->position, heap);
    buffer_free(&memory->row, heap);
    idle_index_free(&memory->idle, heap);
    buffer_free(&memory->known, heap);
    buffer_free(&memory->near, heap);
}
