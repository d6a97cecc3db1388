#include "dynamics/islands.h"

#include <stdatomic.h>

enum { CHUNK = 1024 };

/* A union-find that many threads join in at once. A parent is always the lower row, so the roots
 * come out the same in whatever order the joins are made. */
typedef struct island_job {
    const bodies *bodies;
    const shapes *shapes;
    const joints *joints;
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

static void join_contact(void *context, const contact *contact, const uint32_t row[2],
                         contact_aside aside)
{
    (void)contact;
    (void)aside;
    const island_job *job = context;
    uint32_t b = shape_body_row(job->shapes, job->bodies, row[1]);
    if (b < job->bodies->awake && body_is_mobile(job->bodies, b))
        join(job->parent, shape_body_row(job->shapes, job->bodies, row[0]), b);
}

static void join_jointed(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    const island_job job = *(island_job *)context;
    span rows = chunk_span(job.bodies->awake, CHUNK, chunk);
    for (uint32_t a = rows.begin; a < rows.end; a++) {
        if (!body_is_mobile(job.bodies, a))
            continue;
        FOR_EDGES (edge, job.joints, job.bodies, a) {
            uint32_t b = joint_other_row(job.joints, job.bodies, edge);
            if (b < a && body_is_mobile(job.bodies, b))
                join(job.parent, a, b);
        }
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
                       const contact_store *contacts, const stage_context *context)
{
    island_job job = {.bodies = bodies, .shapes = shapes, .joints = joints};
    job.island = ARENA_ARRAY(context->arena, uint32_t, bodies->awake);
    job.parent = ARENA_ARRAY(context->arena, _Atomic uint32_t, bodies->awake);
    if (context->arena->failed)
        return NULL;
    for (uint32_t row = 0; row < bodies->awake; row++)
        atomic_init(&job.parent[row], row);
    contacts_visit_awake(contacts, shapes, context->team, join_contact, &job);
    if (joints->table.count)
        team_for(context->team, chunk_count(bodies->awake, CHUNK), join_jointed, &job);
    team_for(context->team, chunk_count(bodies->awake, CHUNK), name_islands, &job);
    return job.island;
}
