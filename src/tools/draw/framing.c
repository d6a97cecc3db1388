#include "draw/framing.h"

#include "draw/vec2.h"
#include "scene/error.h"

#include <stdbool.h>
#include <stdlib.h>

static const scree_aabb DEFAULT_FRAME = {{-10, -10}, {10, 10}};

typedef struct body_bounds {
    scree_body body;
    scree_aabb box;
    bool dynamic, jointed, lost;
} body_bounds;

static int ascending(const void *a, const void *b)
{
    const float *x = a, *y = b;
    return (*x > *y) - (*x < *y);
}

/* The range of the dynamic bodies' centres, without the outer 2% on each side. `scratch` has room
 * for two numbers a body. */
static scree_aabb trimmed_range(const body_bounds *bodies, uint32_t count, float *scratch)
{
    float *x = scratch, *y = scratch + count;
    size_t used = 0;
    for (const body_bounds *b = bodies; b < bodies + count; b++) {
        if (!b->dynamic || b->lost)
            continue;
        x[used] = (b->box.min.x + b->box.max.x) / 2;
        y[used++] = (b->box.min.y + b->box.max.y) / 2;
    }
    if (!used)
        return EMPTY_AABB;
    qsort(x, used, sizeof *x, ascending);
    qsort(y, used, sizeof *y, ascending);
    size_t low = used / 50, high = used - 1 - low;
    return (scree_aabb){{x[low], y[low]}, {x[high], y[high]}};
}

/* The bounds of the dynamic bodies near that range, or of every body if none is dynamic. */
static scree_aabb main_bounds(const body_bounds *bodies, uint32_t count, scree_aabb range)
{
    bool any_dynamic = range.min.x <= range.max.x;
    scree_aabb near = aabb_grown(range, aabb_longer_side(range) / 2), bounds = EMPTY_AABB;
    for (const body_bounds *b = bodies; b < bodies + count; b++)
        if (!b->lost && (!any_dynamic || (b->dynamic && scree_aabbs_overlap(b->box, near))))
            bounds = aabb_union(bounds, b->box);
    return bounds;
}

static bool encloses(scree_aabb outer, scree_aabb inner)
{
    return outer.min.x <= inner.min.x && outer.min.y <= inner.min.y && outer.max.x >= inner.max.x &&
           outer.max.y >= inner.max.y;
}

static vec2 nearest_point(scree_aabb box, vec2 to)
{
    return (vec2){lesser(larger(to.x, box.min.x), box.max.x),
                  lesser(larger(to.y, box.min.y), box.max.y)};
}

/* A few bodies need more of their surroundings than a crowd does. A container, or a neighbour of
 * about their size, is shown whole. A far larger one, such as a long floor, is shown only up to its
 * nearest edge. */
static scree_aabb with_surroundings(const body_bounds *bodies, uint32_t count, scree_aabb bounds)
{
    float size = aabb_longer_side(bounds), reach = size * (0.5F + 12.0F / (float)count);
    scree_aabb near = aabb_grown(bounds, reach),
               frame = aabb_grown(bounds, 2 * size / (float)count);
    for (const body_bounds *b = bodies; b < bodies + count; b++) {
        if (b->dynamic || b->lost || !scree_aabbs_overlap(b->box, near))
            continue;
        if (aabb_longer_side(b->box) < (encloses(b->box, bounds) ? 4 * reach : 2 * size))
            frame = aabb_union(frame, b->box);
        else
            frame = aabb_including(frame, nearest_point(b->box, nearest_point(bounds, b->box.min)));
    }
    return frame;
}

static scree_status read_bodies(const scree_world *world, body_bounds *bodies, uint32_t count,
                                scree_error *error)
{
    scree_status status =
        scree_world_get_bodies(world, &bodies->body, sizeof *bodies, count, NULL, error);
    if (status == SCREE_OK)
        status = scree_bodies_get_bounds(world, &bodies->body, sizeof *bodies, count, &bodies->box,
                                         sizeof *bodies, error);
    for (body_bounds *b = bodies; b < bodies + count && status == SCREE_OK; b++) {
        scree_body_state state = {0};
        status = scree_body_get_state(world, b->body, &state, sizeof state, error);
        b->dynamic = state.type == SCREE_BODY_DYNAMIC;
        b->jointed = state.joint_count;
        b->lost = state.lost;
    }
    return status;
}

/* How far the furthest corner of a box lies in a direction. */
static float extent_along(scree_aabb box, vec2 direction)
{
    return larger(box.min.x * direction.x, box.max.x * direction.x) +
           larger(box.min.y * direction.y, box.max.y * direction.y);
}

/* Returns how many dynamic bodies are left. */
static uint32_t lose_fallen(body_bounds *bodies, uint32_t count, vec2 down)
{
    float lowest = -INFINITY;
    for (const body_bounds *b = bodies; b < bodies + count; b++)
        if (!b->dynamic && !b->lost)
            lowest = larger(lowest, extent_along(b->box, down));
    uint32_t left = 0;
    for (body_bounds *b = bodies; b < bodies + count; b++) {
        float top = -extent_along(b->box, vec2_scale(down, -1));
        b->lost |= b->dynamic && !b->jointed && isfinite(lowest) && top > lowest;
        left += b->dynamic && !b->lost;
    }
    return left;
}

/* Leaves `frame` as it is if there is nothing to show. With a `down`, that is so once no dynamic
 * body is left. */
static scree_status find_frame(const scree_world *world, const vec2 *down, scree_aabb *frame,
                               scree_error *error)
{
    uint32_t count = 0;
    scree_status status = scree_world_get_bodies(world, NULL, sizeof(scree_body), 0, &count, error);
    if (status != SCREE_OK || !count)
        return status;
    body_bounds *bodies = calloc(count, sizeof *bodies);
    float *scratch = calloc(count, 2 * sizeof *scratch);
    status = bodies && scratch ? read_bodies(world, bodies, count, error) : NO_MEMORY(error);
    if (status == SCREE_OK && (!down || lose_fallen(bodies, count, *down))) {
        scree_aabb bounds = main_bounds(bodies, count, trimmed_range(bodies, count, scratch));
        if (aabb_longer_side(bounds) > 0)
            *frame = with_surroundings(bodies, count, bounds);
    }
    free(bodies);
    free(scratch);
    return status;
}

scree_status frame_world(const scree_world *world, scree_aabb *frame, scree_error *error)
{
    *frame = DEFAULT_FRAME;
    return find_frame(world, NULL, frame, error);
}

scree_status frame_widen(const scree_world *world, scree_aabb *frame, scree_error *error)
{
    scree_world_def def;
    scree_world_get_def(world, &def, sizeof def);
    scree_aabb present = EMPTY_AABB;
    scree_status status = find_frame(world, &def.gravity, &present, error);
    *frame = aabb_union(*frame, present);
    return status;
}
