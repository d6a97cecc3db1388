/* The broad phase without a world. */
#include "api/check.h"

#include "api/machine.h"
#include "collision/broad/frame_search.h"

#include <float.h>

enum { MAX_BOXES = 1 << 28 };

struct scree_broadphase {
    frame_search search;
    bool has_last_frame; /* the last call succeeded, and left its frame in memory */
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
    ENTER_FLOAT_MODE();
    TRY(check_present(error, "broadphase", broadphase));
    scree_broadphase_def ours = DEFAULTS;
    TRY(def_read(&ours, sizeof ours, def ? def : &DEFAULTS, 0, error));
    TRY(check_machine(&ours, "strategy", error));
    heap heap = heap_make(ours.allocator);
    scree_broadphase *made = heap_allocate(&heap, sizeof *made);
    if (!made)
        return fail_no_memory(error);
    frame_search_init(&made->search, &ours, heap);
    made->has_last_frame = false;
    *broadphase = made;
    return SCREE_OK;
}

void scree_broadphase_destroy(scree_broadphase *broadphase)
{
    if (!broadphase)
        return;
    frame_search_free(&broadphase->search);
    heap heap = broadphase->search.heap;
    heap_release(&heap, broadphase, sizeof *broadphase);
}

scree_vec2 scree_broadphase_get_grid_cell(const scree_broadphase *broadphase)
{
    return broadphase ? broadphase->search.broad.grid_cell : (scree_vec2){0, 0};
}

uint64_t scree_broadphase_get_peak_memory(const scree_broadphase *broadphase)
{
    return broadphase ? broadphase->search.heap.peak : 0;
}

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

static scree_status read_frame(const scree_frame_def *frame, scree_frame_def *ours,
                               scree_error *error)
{
    TRY(def_read(ours, sizeof *ours, frame, 0, error));
    TRY(check_flags(error, ours->flags, SCREE_FRAME_SAME_STATIC));
    if (ours->count > MAX_BOXES)
        return FAIL(error, SCREE_LIMIT, "count is %u; the limit is %d", ours->count, MAX_BOXES);
    return check_input(error, "boxes", ours->boxes, ours->count);
}

scree_status scree_broadphase_find_pairs(scree_broadphase *broadphase, const scree_frame_def *frame,
                                         const scree_pair **pairs, uint32_t *count,
                                         scree_error *error)
{
    ENTER_FLOAT_MODE();
    TRY(check_present(error, "broadphase", broadphase));
    /* A call that fails for any reason voids the promise of SCREE_FRAME_SAME_STATIC. */
    bool may_reuse = broadphase->has_last_frame;
    broadphase->has_last_frame = false;
    TRY(check_present(error, "frame", frame));
    TRY(check_present(error, "pairs", pairs));
    TRY(check_present(error, "count", count));
    scree_frame_def ours = FRAME_DEFAULTS;
    TRY(read_frame(frame, &ours, error));

    frame_result result = frame_search_run(&broadphase->search, &ours, may_reuse, error);
    if (result.status == SCREE_INVALID)
        return refuse_box(&ours, result.invalid_box, error);
    TRY(result.status);
    broadphase->has_last_frame = ours.count && ours.is_static;
    *pairs = result.pairs;
    *count = result.count;
    return SCREE_OK;
}
