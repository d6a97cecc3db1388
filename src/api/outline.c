/* Outlines without a world. */
#include "api/outline.h"

#include <scree/outline.h>

#include "api/check.h"
#include "api/machine.h"
#include "geometry/cloud.h"
#include "geometry/decompose.h"

enum { MAX_POINTS = 1000000 };
static const float LARGEST_COORDINATE = 1e12F;

static const scree_outline_def DEFAULTS = {.size = sizeof DEFAULTS};

void scree_outline_def_init(scree_outline_def *def, uint32_t size)
{
    def_write(def, size, &DEFAULTS, sizeof DEFAULTS);
}

static scree_status check_ring(scree_ring ring, const char *count_name, uint32_t fewest,
                               uint64_t *room, float limit, scree_error *error)
{
    if (ring.count > *room)
        return FAIL(error, SCREE_LIMIT, "%s is %llu; an outline may have %d points in all",
                    count_name, (unsigned long long)ring.count, MAX_POINTS);
    *room -= ring.count;
    TRY(check_count(error, count_name, (int64_t)ring.count, fewest, MAX_POINTS));
    TRY(check_present(error, "points", ring.points));
    for (uint32_t i = 0; i < ring.count; i++) {
        if (check_size(error, "x", ring.points[i].x, limit) ||
            check_size(error, "y", ring.points[i].y, limit))
            return fail_within(error, SCREE_INVALID, "points", i);
    }
    return SCREE_OK;
}

scree_status check_outline(const outline *outline, uint32_t fewest, float limit, scree_error *error)
{
    uint64_t room = MAX_POINTS;
    TRY(check_ring(outline->outer, "point_count", fewest, &room, limit, error));
    TRY(check_input(error, "holes", outline->holes, outline->hole_count));
    for (uint32_t i = 0; i < outline->hole_count; i++) {
        scree_status status = check_ring(outline->holes[i], "count", 3, &room, limit, error);
        if (status != SCREE_OK)
            return fail_within(error, status, "holes", i);
    }
    return SCREE_OK;
}

/* The input and the scratch memory of one call. */
typedef struct job {
    outline outline;
    heap heap;
    arena arena;
} job;

static scree_status job_begin(job *job, const scree_outline_def *def, bool is_cloud,
                              scree_error *error)
{
    scree_outline_def ours = DEFAULTS;
    TRY(check_present(error, "def", def));
    TRY(def_read(&ours, sizeof ours, def, 0, error));
    TRY(check_count(error, "reserved", ours.reserved, 0, 0));
    TRY(check_allocator(ours.allocator, error));
    job->outline =
        (outline){{ours.points, ours.point_count}, ours.holes, is_cloud ? 0 : ours.hole_count};
    TRY(check_outline(&job->outline, is_cloud ? 1 : 3, LARGEST_COORDINATE, error));
    job->heap = heap_make(ours.allocator);
    job->arena = (arena){.heap = &job->heap};
    return SCREE_OK;
}

static scree_status job_end(job *job, scree_status status)
{
    arena_free(&job->arena);
    return status;
}

scree_status scree_outline_decompose(const scree_outline_def *def, scree_convex *pieces,
                                     uint32_t capacity, scree_outline_info *info,
                                     uint32_t info_size, scree_error *error)
{
    ENTER_FLOAT_MODE();
    job job;
    TRY(check_input(error, "pieces", pieces, capacity));
    TRY(job_begin(&job, def, false, error));
    decomposition made;
    scree_status status = decompose(&job.outline, (vec2){1, 0}, 0, &job.arena, &made, error);
    if (status != SCREE_OK)
        return job_end(&job, status);
    for (uint32_t i = 0; i < capacity && i < made.count; i++)
        pieces[i] = made.pieces[i];
    scree_outline_info ours = {made.count, made.moments.area, made.moments.centroid,
                               (double)made.moments.area * (double)made.moments.gyration};
    if (info)
        record_write(info, info_size, &ours, sizeof ours);
    return job_end(&job, SCREE_OK);
}

scree_status scree_outline_is_convex(const scree_outline_def *def, uint32_t *is_convex,
                                     scree_error *error)
{
    ENTER_FLOAT_MODE();
    job job;
    TRY(check_present(error, "is_convex", is_convex));
    TRY(job_begin(&job, def, false, error));
    rings rings;
    if (!rings_clean(&rings, &job.outline, &job.arena))
        return job_end(&job, fail_no_memory(error));
    *is_convex = rings.count == 1 && ring_is_convex(rings.point, rings.start[1]);
    return job_end(&job, SCREE_OK);
}

scree_status scree_outline_hull(const scree_outline_def *def, scree_vec2 *corners,
                                uint32_t capacity, uint32_t *count, scree_error *error)
{
    ENTER_FLOAT_MODE();
    job job;
    TRY(check_input(error, "corners", corners, capacity));
    TRY(job_begin(&job, def, true, error));
    scree_ring hull = cloud_hull_in(&job.arena, job.outline.outer);
    if (!hull.points)
        return job_end(&job, fail_no_memory(error));
    if (count)
        *count = (uint32_t)hull.count;
    for (uint32_t i = 0; i < capacity && i < hull.count; i++)
        corners[i] = hull.points[i];
    return job_end(&job, SCREE_OK);
}
