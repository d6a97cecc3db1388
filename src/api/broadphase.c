/* The broad phase without a world. */
#include "api/check.h"

#include "api/machine.h"
#include "collision/broad/frame.h"
#include "kernels.h"

#include <float.h>
#include <string.h>

enum { MAX_BOXES = 1 << 28, FEWEST_FOR_THREADS = 2048 };

struct scree_broadphase {
    scree_broadphase_def def;
    heap heap;
    arena arena;
    team team;
    broad_phase broad;
    frame_memory memory;
    bool memory_is_current;
    buffer pairs;
};

static const scree_broadphase_def DEFAULTS = {.size = sizeof DEFAULTS,
                                              .quadtree_capacity = DEFAULT_QUADTREE_CAPACITY,
                                              .threads = 1,
                                              .max_pairs = DEFAULT_MAX_PAIRS};

static const scree_frame_def FRAME_DEFAULTS = {.size = sizeof FRAME_DEFAULTS,
                                               .box_stride = sizeof(scree_aabb),
                                               .filter_stride = sizeof(scree_filter),
                                               .static_stride = 1};

void scree_broadphase_def_init(scree_broadphase_def *def, uint32_t size)
{
    def_write(def, size, &DEFAULTS, sizeof DEFAULTS);
}

void scree_frame_def_init(scree_frame_def *def, uint32_t size)
{
    def_write(def, size, &FRAME_DEFAULTS, sizeof FRAME_DEFAULTS);
}

scree_status scree_broadphase_create(const scree_broadphase_def *def, scree_broadphase **broadphase,
                                     scree_error *error)
{
    TRY(check_present(error, "broadphase", broadphase));
    scree_broadphase_def ours = DEFAULTS;
    TRY(def_read(&ours, sizeof ours, def ? def : &DEFAULTS, 0, error));
    TRY(check_machine(&ours, "strategy", error));
    heap heap = heap_make(ours.allocator);
    scree_broadphase *made = heap_allocate(&heap, sizeof *made);
    if (!made)
        return fail_no_memory(error);
    *made = (scree_broadphase){.def = ours,
                               .heap = heap,
                               .arena.heap = &made->heap,
                               .team.executor = ours.executor,
                               .broad = {.strategy = ours.strategy,
                                         .quadtree_capacity = ours.quadtree_capacity,
                                         .grid_cell_size = ours.grid_cell_size}};
    *broadphase = made;
    return SCREE_OK;
}

void scree_broadphase_destroy(scree_broadphase *broadphase)
{
    if (!broadphase)
        return;
    buffer_free(&broadphase->pairs, &broadphase->heap);
    frame_memory_free(&broadphase->memory, &broadphase->heap);
    broad_free(&broadphase->broad, &broadphase->heap);
    arena_free(&broadphase->arena);
    heap heap = broadphase->heap;
    heap_release(&heap, broadphase, sizeof *broadphase);
}

uint64_t scree_broadphase_get_peak_memory(const scree_broadphase *broadphase)
{
    return broadphase ? broadphase->heap.peak : 0;
}

typedef struct search {
    scree_broadphase *self;
    scree_frame_def frame;
    bool may_follow; /* the last call succeeded, and left its frame in memory */
    broad_input input;
    broad_pairs found;
    scree_error *error;
    scree_status status;
} search;

static scree_status refuse_box(const scree_frame_def *frame, uint32_t i, scree_error *error)
{
    scree_aabb box;
    read_element(&box, sizeof box, frame->boxes, frame->box_stride, i);
    if (!check_vector(error, "min", box.min, FLT_MAX) &&
        !check_vector(error, "max", box.max, FLT_MAX))
        error_describe(error, SCREE_INVALID, "min is (%g, %g), which is above max, (%g, %g)",
                       (double)box.min.x, (double)box.min.y, (double)box.max.x, (double)box.max.y);
    return fail_within(error, SCREE_INVALID, "boxes", i);
}

static scree_status take_frame(search *search, const stage_context *context)
{
    const scree_frame_def *frame = &search->frame;
    frame_memory *memory = &search->self->memory;
    bool is_indexed = broad_reads_idle_index(search->self->def.strategy);
    if (search->may_follow && frame_follow(memory, frame, context->team, &search->input)) {
        if (is_indexed && !frame_lend_neighbourhoods(memory, context->heap, &search->input))
            return fail_no_memory(search->error);
        return SCREE_OK;
    }
    uint32_t fault = frame_first_fault(frame, context->team);
    if (fault < frame->count)
        return refuse_box(frame, fault, search->error);
    if (!frame_lay_out(memory, frame, context, &search->input) ||
        (is_indexed && !frame_index_static(memory, context, &search->input)))
        return fail_no_memory(search->error);
    return SCREE_OK;
}

static scree_status find(search *search)
{
    scree_broadphase *self = search->self;
    broad_input *input = &search->input;
    stage_context context = {kernels_for(self->def.isa), &self->heap, &self->arena, &self->team};
    TRY(take_frame(search, &context));
    if (input->active == 0)
        return SCREE_OK;
    uint8_t *moved = ARENA_ARRAY(context.arena, uint8_t, input->active);
    if (!moved)
        return fail_no_memory(search->error);
    input->moved = memset(moved, 1, input->active);
    input->idle = &self->memory.idle;
    input->max_pairs = self->def.max_pairs;
    TRY(broad_find(&self->broad, input, &context, &search->found, search->error));
    if (!buffer_reserve(&self->pairs, &self->heap, search->found.count * sizeof(scree_pair), 0) ||
        !frame_name_pairs(&self->memory, input, search->found, &context, self->pairs.data))
        return fail_no_memory(search->error);
    return SCREE_OK;
}

static uint32_t boxes_to_read(const search *search)
{
    const scree_broadphase *self = search->self;
    bool skips_static = search->may_follow && broad_reads_idle_index(self->def.strategy) &&
                        frame_can_follow(&self->memory, &search->frame);
    return skips_static ? self->memory.active : search->frame.count;
}

static void lead_search(void *context)
{
    search *search = context;
    search->status = find(search);
    arena_rewind(&search->self->arena, 0);
}

scree_status scree_broadphase_find_pairs(scree_broadphase *broadphase, const scree_frame_def *frame,
                                         const scree_pair **pairs, uint32_t *count,
                                         scree_error *error)
{
    TRY(check_present(error, "broadphase", broadphase));
    search search = {.self = broadphase,
                     .frame = FRAME_DEFAULTS,
                     .may_follow = broadphase->memory_is_current,
                     .error = error};
    broadphase->memory_is_current = false;
    TRY(check_present(error, "frame", frame));
    TRY(check_present(error, "pairs", pairs));
    TRY(check_present(error, "count", count));
    TRY(def_read(&search.frame, sizeof search.frame, frame, 0, error));
    TRY(check_flags(error, search.frame.flags, SCREE_FRAME_SAME_STATIC));
    if (search.frame.count > MAX_BOXES)
        return FAIL(error, SCREE_LIMIT, "count is %u; the limit is %d", search.frame.count,
                    MAX_BOXES);
    TRY(check_input(error, "boxes", search.frame.boxes, search.frame.count));

    broadphase->team.threads =
        boxes_to_read(&search) < FEWEST_FOR_THREADS ? 1 : broadphase->def.threads;
    if (search.frame.count)
        team_run(&broadphase->team, lead_search, &search);
    TRY(search.status);
    broadphase->memory_is_current = search.frame.count && search.frame.is_static;
    *pairs = broadphase->pairs.data;
    *count = search.found.count;
    return SCREE_OK;
}
