#include "dynamics/islands.h"

#include <stdatomic.h>

enum { CHUNK = 1024 };

/* A union-find that many threads join in at once. A parent is always the lower row, so the roots
 * come out the same in whatever order the joins are made. */
typedef struct island_job {
    const bodies *bodies;
    const shapes *shapes;
    const joints *joints;
    const pair_list *pairs;
    uint32_t stamp;
    _Atomic uint32_t *parent;
    uint32_t *island;
} island_job;

static uint32_t root_of(_Atomic uint32_t *parent, uint32_t row)
{
    for (;;) {
        uint32_t up = atomic_load_explicit(&parent[row], memory_order_relaxed);
        uint32_t above = atomic_load_explicit(&parent[up], memory_order_relaxed);
        if (up == above)
            return up;
        atomic_store_explicit(&parent[row], above, memory_order_relaxed);
        row = above;
    }
}

static void join(_Atomic uint32_t *parent, uint32_t a, uint32_t b)
{
    for (;;) {
        a = root_of(parent, a);
        b = root_of(parent, b);
        uint32_t high = a > b ? a : b;
        if (a == b ||
            atomic_compare_exchange_weak_explicit(&parent[high], &high, a < b ? a : b,
                                                  memory_order_relaxed, memory_order_relaxed))
            return;
    }
}

static void join_contacts(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    const island_job job = *(island_job *)context;
    span rows = chunk_span(job.shapes->awake, CHUNK, chunk);
    for (uint32_t row = rows.begin; row < rows.end; row++) {
        uint32_t a = shape_body_row(job.shapes, job.bodies, row);
        for (uint32_t p = job.shapes->run[row].begin; p < job.shapes->run[row].end; p++) {
            if (!touched_at(&job.pairs->impulses[p], job.stamp))
                continue;
            uint32_t other = shape_row_of_key(job.shapes, job.pairs->partner[p]);
            if (other >= job.shapes->awake)
                continue;
            uint32_t b = shape_body_row(job.shapes, job.bodies, other);
            if (body_is_restless(job.bodies, b))
                join(job.parent, a, b);
        }
    }
}

static void join_jointed(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    const island_job job = *(island_job *)context;
    span slots = chunk_span(job.joints->table.slots, CHUNK, chunk);
    for (uint32_t slot = slots.begin; slot < slots.end; slot++) {
        if (!joint_is_live(job.joints, slot))
            continue;
        uint32_t a = joint_body_row(job.joints, job.bodies, slot, 0);
        uint32_t b = joint_body_row(job.joints, job.bodies, slot, 1);
        if (a < job.bodies->awake && b < job.bodies->awake && body_is_restless(job.bodies, a) &&
            body_is_restless(job.bodies, b))
            join(job.parent, a, b);
    }
}

static void name_islands(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    const island_job *job = context;
    span rows = chunk_span(job->bodies->awake, CHUNK, chunk);
    for (uint32_t row = rows.begin; row < rows.end; row++)
        job->island[row] = root_of(job->parent, row);
}

uint32_t *islands_find(const bodies *bodies, const shapes *shapes, const joints *joints,
                       const pair_list *pairs, uint32_t stamp, const stage_context *context)
{
    island_job job = {
        .bodies = bodies, .shapes = shapes, .joints = joints, .pairs = pairs, .stamp = stamp};
    job.island = ARENA_ARRAY(context->arena, uint32_t, bodies->awake);
    job.parent = ARENA_ARRAY(context->arena, _Atomic uint32_t, bodies->awake);
    if (context->arena->failed)
        return NULL;
    for (uint32_t row = 0; row < bodies->awake; row++)
        atomic_init(&job.parent[row], row);
    team_for(context->team, chunk_count(shapes->awake, CHUNK), join_contacts, &job);
    team_for(context->team, chunk_count(joints->table.slots, CHUNK), join_jointed, &job);
    team_for(context->team, chunk_count(bodies->awake, CHUNK), name_islands, &job);
    return job.island;
}
