/* Stepping many worlds across threads. */
#include "api/check.h"
#include "api/machine.h"
#include "world/step.h"

typedef struct many_worlds {
    scree_world *const *worlds;
    uint32_t count, run; /* worlds to a task */
    float dt;
    team team;
    first_failure failure;
} many_worlds;

/* The worlds of a task borrow the first one's scratch memory, which then stays in cache. */
static void step_run(void *context, uint32_t task, uint32_t worker)
{
    (void)worker;
    many_worlds *job = context;
    span run = chunk_span(job->count, job->run, task);
    scree_world *lender = job->worlds[run.begin];
    for (uint32_t i = run.begin; i < run.end; i++) {
        scree_world *world = job->worlds[i];
        bool borrows =
            !memcmp(&world->def.allocator, &lender->def.allocator, sizeof(scree_allocator));
        if (borrows)
            arena_swap(&world->arena, &lender->arena);
        scree_error error;
        if (world_step(world, job->dt, 1, &error) != SCREE_OK) {
            error.index = i;
            failure_report(&job->failure, &error);
        }
        if (borrows)
            arena_swap(&world->arena, &lender->arena);
    }
}

static void lead_steps(void *context)
{
    many_worlds *job = context;
    team_for(&job->team, chunk_count(job->count, job->run), step_run, job);
}

static scree_status check_worlds(scree_world *const *worlds, uint32_t count, scree_error *error)
{
    TRY(check_input(error, "worlds", worlds, count));
    uint32_t good = 0;
    for (; good < count && worlds[good] && !worlds[good]->is_listed; good++)
        worlds[good]->is_listed = true;
    for (uint32_t i = 0; i < good; i++)
        worlds[i]->is_listed = false;
    if (good == count)
        return SCREE_OK;
    error_describe(error, SCREE_INVALID, worlds[good] ? " appears twice" : " is null");
    return fail_within(error, SCREE_INVALID, "worlds", good);
}

scree_status scree_worlds_step(scree_world *const *worlds, uint32_t count, float dt,
                               uint32_t threads, const scree_executor *executor, scree_error *error)
{
    ENTER_FLOAT_MODE();
    enum { TASKS_PER_THREAD = 16 };
    many_worlds job = {.worlds = worlds, .count = count, .dt = dt, .team.threads = threads};
    if (executor)
        job.team.executor = *executor;
    TRY(check_threads(threads, job.team.executor, error));
    TRY(check_worlds(worlds, count, error));
    if (dt == 0)
        return SCREE_OK;
    TRY(check_dt(error, dt));
    job.run = count / (TASKS_PER_THREAD * threads) + 1;
    /* The call has no state of its own, so the first world remembers how the threads did. */
    if (count)
        job.team.pacing = worlds[0]->team.pacing;
    team_run(&job.team, lead_steps, &job);
    if (count)
        worlds[0]->team.pacing = job.team.pacing;
    const scree_error *first = &job.failure.error;
    if (first->status != SCREE_OK && error) {
        error_describe(error, first->status, "worlds[%u]: %s", first->index, first->message);
        error->index = first->index;
    }
    return first->status;
}
