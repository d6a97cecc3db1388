#include "collision/broad/frame_search.h"

#include "base/error.h"
#include "kernels.h"

#include <string.h>

enum { FEWEST_FOR_THREADS = 2048 }; /* boxes */

void frame_search_init(frame_search *search, const scree_broadphase_def *def, heap heap)
{
    *search = (frame_search){.def = *def,
                             .heap = heap,
                             .arena.heap = &search->heap,
                             .team.executor = def->executor,
                             .broad = {.strategy = def->strategy,
                                       .quadtree_capacity = def->quadtree_capacity,
                                       .grid_cell_size = def->grid_cell_size}};
}

void frame_search_free(frame_search *search)
{
    buffer_free(&search->pairs, &search->heap);
    frame_memory_free(&search->memory, &search->heap);
    arena_free(&search->arena);
}

typedef struct search_job {
    frame_search *search;
    const scree_frame_def *frame;
    bool may_reuse;
    broad_input input;
    broad_pairs found;
    frame_result result;
    scree_error *error;
} search_job;

static scree_status load_frame(search_job *job, const stage_context *context)
{
    const scree_frame_def *frame = job->frame;
    frame_memory *memory = &job->search->memory;
    bool is_indexed = broad_reads_idle_index(job->search->def.strategy);
    if (job->may_reuse && frame_reuse(memory, frame, context->team, &job->input)) {
        if (is_indexed && !frame_attach_neighbourhoods(memory, context->heap, &job->input))
            return fail_no_memory(job->error);
        return SCREE_OK;
    }
    job->result.invalid_box = frame_first_invalid(frame, context->team);
    if (job->result.invalid_box < frame->count)
        return SCREE_INVALID;
    if (!frame_lay_out(memory, frame, context, &job->input) ||
        (is_indexed && !frame_index_static(memory, context, &job->input)))
        return fail_no_memory(job->error);
    return SCREE_OK;
}

static scree_status find(search_job *job)
{
    frame_search *search = job->search;
    broad_input *input = &job->input;
    stage_context context = {kernels_for(search->def.isa), &search->heap, &search->arena,
                             &search->team};
    TRY(load_frame(job, &context));
    if (input->active == 0)
        return SCREE_OK;
    uint8_t *moved = ARENA_ARRAY(context.arena, uint8_t, input->active);
    if (!moved)
        return fail_no_memory(job->error);
    input->moved = memset(moved, 1, input->active);
    input->idle = &search->memory.idle;
    input->max_pairs = search->def.max_pairs;
    TRY(broad_find(&search->broad, input, &context, &job->found, job->error));
    if (!buffer_reserve(&search->pairs, &search->heap, job->found.count * sizeof(scree_pair), 0) ||
        !frame_write_pairs(&search->memory, input, job->found, &context, search->pairs.data))
        return fail_no_memory(job->error);
    return SCREE_OK;
}

static uint32_t boxes_to_read(const search_job *job)
{
    const frame_search *search = job->search;
    bool skips_static = job->may_reuse && broad_reads_idle_index(search->def.strategy) &&
                        frame_can_reuse(&search->memory, job->frame);
    return skips_static ? search->memory.active : job->frame->count;
}

static void lead_search(void *context)
{
    search_job *job = context;
    job->result.status = find(job);
    arena_rewind(&job->search->arena, 0);
}

frame_result frame_search_run(frame_search *search, const scree_frame_def *frame, bool may_reuse,
                              scree_error *error)
{
    search_job job = {search, frame, may_reuse, .error = error};
    search->team.threads = boxes_to_read(&job) < FEWEST_FOR_THREADS ? 1 : search->def.threads;
    if (frame->count)
        team_run(&search->team, lead_search, &job);
    job.result.pairs = search->pairs.data;
    job.result.count = job.found.count;
    return job.result;
}
