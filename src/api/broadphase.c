/* The broad phase without a world. */
#include "api/check.h"

#include "api/machine.h"
#include "broad/frame.h"
#include "kernels.h"

#include <float.h>

enum { MAX_BOXES = 1 << 28, CHUNK = 4096, FEWEST_FOR_THREADS = 2048 };

struct scree_broadphase {
    scree_broadphase_def def;
    heap heap;
    arena arena;
    team team;
    broad_phase broad;
    frame_memory memory;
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

static void write_pairs(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    const search *search = context;
    const broad_pairs found = search->found;
    scree_pair *pairs = search->self->pairs.data;
    span owners = chunk_span(broad_owners(&search->input), CHUNK, chunk);
    uint32_t begin = found.first[owners.begin];
    uint32_t end = found.first[owners.end];
    /* Runs are short and ragged. Marking where each starts, then carrying the marks forward, has no
     * branch to mispredict. */
    for (uint32_t p = begin; p < end; p++)
        pairs[p] = (scree_pair){0, found.partner[p]};
    for (uint32_t a = owners.begin; a < owners.end && found.first[a] < end; a++)
        pairs[found.first[a]].a = a;
    for (uint32_t p = begin, a = 0; p < end; p++)
        pairs[p].a = a = pairs[p].a > a ? pairs[p].a : a;
}

static scree_status find(search *search)
{
    scree_broadphase *self = search->self;
    stage_context context = {kernels_for(self->def.isa), &self->heap, &self->arena, &self->team};
    uint32_t fault = frame_first_fault(&search->frame, context.team);
    if (fault < search->frame.count)
        return refuse_box(&search->frame, fault, search->error);
    if (!frame_lay_out(&search->frame, &context, &search->input) ||
        (broad_reads_idle_index(self->def.strategy) &&
         !frame_index_static(&self->memory, &context, &search->input)))
        return fail_no_memory(search->error);
    if (search->input.active == 0)
        return SCREE_OK;
    search->input.max_pairs = self->def.max_pairs;
    TRY(broad_find(&self->broad, &search->input, &context, &search->found, search->error));
    if (!buffer_reserve(&self->pairs, &self->heap, search->found.count * sizeof(scree_pair), 0))
        return fail_no_memory(search->error);
    team_for(context.team, chunk_count(broad_owners(&search->input), CHUNK), write_pairs, search);
    return SCREE_OK;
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
    TRY(check_present(error, "frame", frame));
    TRY(check_present(error, "pairs", pairs));
    TRY(check_present(error, "count", count));
    search search = {.self = broadphase, .frame = FRAME_DEFAULTS, .error = error};
    TRY(def_read(&search.frame, sizeof search.frame, frame, 0, error));
    TRY(check_flags(error, search.frame.flags, 0));
    if (search.frame.count > MAX_BOXES)
        return FAIL(error, SCREE_LIMIT, "count is %u; the limit is %d", search.frame.count,
                    MAX_BOXES);
    TRY(check_input(error, "boxes", search.frame.boxes, search.frame.count));

    broadphase->team.threads =
        search.frame.count < FEWEST_FOR_THREADS ? 1 : broadphase->def.threads;
    if (search.frame.count)
        team_shift(&broadphase->team, lead_search, &search);
    TRY(search.status);
    *pairs = broadphase->pairs.data;
    *count = search.found.count;
    return SCREE_OK;
}
