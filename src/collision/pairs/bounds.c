#include "collision/pairs/bounds.h"

#include "kernels.h"

#include <stdatomic.h>

enum { CHUNK = 1024 };

/* A search for pairs costs much the same for one new box as for hundreds. So this often, boxes are
 * renewed ahead of need, and a slow scene makes no search in the steps between. */
enum { STEPS_PER_LOOKAHEAD = 8 };

typedef struct refit_job {
    refit_input input;
    refit_kernel *refit;
    shapes *shapes;
    _Atomic uint32_t marked;
} refit_job;

static refit_input input_of(const shapes *shapes, const bodies *bodies,
                            const geometries *geometries, float speculative)
{
    /* A little over half each, so that rounding cannot hide a pair that touches. */
    return (refit_input){.shapes = {shapes->core, shapes->kind, geometries->hulls.hull,
                                    bodies->pose, bodies->residue},
                         .body_row = shapes->body_row,
                         .velocity = bodies->velocity,
                         .skin = 0.55F * speculative};
}

static void refit_chunk(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    refit_job *job = context;
    shapes *shapes = job->shapes;
    uint32_t marked = job->refit(&job->input, chunk_span(shapes->awake, CHUNK, chunk), shapes->box,
                                 shapes->moved);
    atomic_fetch_add_explicit(&job->marked, marked, memory_order_relaxed);
}

uint32_t bounds_refit(shapes *shapes, const bodies *bodies, const geometries *geometries,
                      const step_settings *step, const stage_context *context)
{
    refit_job job = {.input = input_of(shapes, bodies, geometries, step->speculative),
                     .refit = context->kernels->refit,
                     .shapes = shapes};
    job.input.margin = step->margin;
    job.input.dt = step->h * (float)step->substeps;
    if (step->stamp % STEPS_PER_LOOKAHEAD == 0)
        job.input.lookahead_time = STEPS_PER_LOOKAHEAD * job.input.dt;
    team_for(context->team, chunk_count(shapes->awake, CHUNK), refit_chunk, &job);
    return job.marked;
}

void bounds_tighten(shapes *shapes, const bodies *bodies, const geometries *geometries,
                    const step_settings *step, const stage_context *context)
{
    step_settings tight = *step;
    tight.margin = 0;
    for (uint32_t row = 0; row < shapes->awake; row++)
        shapes->box[row] = NO_BOX;
    bounds_refit(shapes, bodies, geometries, &tight, context);
}

void bounds_fit_one(shapes *shapes, const bodies *bodies, const geometries *geometries,
                    float speculative, const struct kernels *kernels, uint32_t row)
{
    refit_input input = input_of(shapes, bodies, geometries, speculative);
    shapes->body_row[row] = shape_body_row(shapes, bodies, row);
    shapes->box[row] = NO_BOX;
    kernels->refit(&input, (span){row, row + 1}, shapes->box, shapes->moved);
}
