#include "world/step.h"

#include "world/mass.h"
#include "world/settings.h"
#include "world/stages.h"

static bool any_pending(const stepper *step)
{
    return step->world->bodies.counts[ACTIVATION_PENDING];
}

/* A sleeper that is touched takes part in this very step, which needs its pairs too. So a round
 * ends as soon as anyone is woken, and is begun again. */
static scree_status run_round(stepper *step)
{
    TRY(stage_wake(step));
    TRY(stage_order(step));
    TRY(stage_bounds(step));
    if (step_expects_wakes(step))
        TRY(stage_early_wake_test(step));
    scree_status status = any_pending(step) ? SCREE_OK : stage_broad(step);
    /* A step that is refused wakes the same bodies, whatever it expected. */
    if (status == SCREE_LIMIT)
        TRY(stage_early_wake_test(step));
    if (any_pending(step))
        return SCREE_OK;
    TRY(status);
    TRY(stage_pairs(step));
    TRY(stage_wake_test(step));
    if (any_pending(step))
        return SCREE_OK;
    TRY(stage_surfaces(step));
    return stage_one_way_wake_test(step);
}

/* The whole step. */
static scree_status run_stages(stepper *step)
{
    for (bool again = step->world->bodies.awake || any_pending(step); again;
         again = any_pending(step))
        TRY(run_round(step));
    TRY(stage_plan(step));
    TRY(stage_narrow_and_pack(step));
    stage_solve_and_commit(step);
    stage_continuous(step);
    stage_events(step);
    stage_sleep(step);
    return SCREE_OK;
}

typedef struct step_call {
    scree_world *world;
    float dt;
    scree_error *error;
    scree_status status;
} step_call;

static void count_step(scree_world *world, step_pace pace)
{
    world->unevenness = pace.unevenness;
    world->steps++;
    const copies *copies = &world->shapes.copies;
    for (uint32_t i = 0; i < copies->count; i++)
        copies->history[i] = (step_history){
            copies->history[i].steps + 1, copies->pace[i].impulse_time, copies->pace[i].unevenness};
}

static void lead_step(void *context)
{
    step_call *call = context;
    scree_world *world = call->world;
    world_place_pieces(world);
    stepper step = {.world = world,
                    .context = world_context(world),
                    .settings = settings_for_step(world, call->dt),
                    .error = call->error};
    world->next_passing.count = 0;
    call->status = run_stages(&step);
    arena_rewind(&world->arena, 0);
    if (call->status != SCREE_OK)
        return;
    list_swap(&world->passing, &world->next_passing);
    world_drop_running_masses(world);
    count_step(world, step.settings.pace);
}

scree_status world_step(scree_world *world, float dt, uint32_t threads, scree_error *error)
{
    const bodies *bodies = &world->bodies;
    world->watch = (stopwatch){.last = clock_ns()};
    /* One tile is one task, and no reason to wake a thread. */
    world->team.threads =
        bodies->awake + bodies->counts[ACTIVATION_PENDING] > TILE_BODIES ? threads : 1;
    step_call call = {world, dt, error, SCREE_OK};
    team_run(&world->team, lead_step, &call);
    lap(&world->watch, STAGE_COMMIT);
    return call.status;
}
