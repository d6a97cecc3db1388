/* What is kept about the static boxes: their index, and which of them each moving box is near. */
#include "collision/broad/frame.h"

#include "collision/broad/neighbours.h"

#include <string.h>

enum { CHUNK = 4096 };

typedef struct compare_job {
    const broad_input *input;
    const aabb *known;
    bool *changed; /* for each chunk */
} compare_job;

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
    const compare_job *job = context;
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

bool frame_index_static(frame_memory *memory, const stage_context *context,
                        const broad_input *input)
{
    uint32_t count = input->active < input->count ? input->count : 0;
    uint32_t chunks = chunk_count(count, CHUNK);
    bool *changed = ARENA_ARRAY(context->arena, bool, chunks);
    if (!changed || !idle_index_reserve(&memory->idle, context->heap, count, count) ||
        !buffer_reserve(&memory->known, context->heap, count * sizeof(aabb),
                        memory->known_count * sizeof(aabb)))
        return false;
    aabb *known = memory->known.data;
    for (uint32_t i = memory->known_count; i < count; i++)
        known[i] = NOT_STATIC;
    for (uint32_t i = count; i < memory->known_count; i++)
        idle_index_remove(&memory->idle, i);
    memory->known_count = count;

    team_for(context->team, chunks, compare_static, &(compare_job){input, known, changed});
    for (uint32_t chunk = 0; chunk < chunks; chunk++)
        if (changed[chunk])
            index_changes(memory, input, chunk_span(count, CHUNK, chunk));
    return idle_index_refresh(&memory->idle, context);
}

bool frame_attach_neighbourhoods(frame_memory *memory, heap *heap, broad_input *input)
{
    if (input->active > input->count / 2)
        return true;
    if (!memory->has_near) {
        if (!buffer_reserve(&memory->near, heap, input->active * sizeof(neighbourhood), 0))
            return false;
        neighbourhoods_clear(memory->near.data, input->box, input->active);
        memory->has_near = true;
    }
    input->near = memory->near.data;
    return true;
}
