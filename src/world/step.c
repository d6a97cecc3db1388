/* One step, as a list of stages. */
#include "world/settings.h"
#include "world/stepper.h"

static scree_status run(stepper *stepper, scree_status (*work)(struct stepper *), stage stage)
{
    scree_status status = work(stepper);
    arena_rewind(&stepper->world->arena, 0);
    lap(&stepper->world->watch, stage);
    return status;
}

static scree_status run_stages(stepper *stepper)
{
    scree_world *world = stepper->world;
    /* A sleeper that is touched takes part in this very step, which needs its pairs too. */
    do {
        TRY(run(stepper, wake_stage, STAGE_SLEEP));
        if (world->bodies.awake == 0) {
            world->schedule.contacts = world->schedule.boundary = 0;
            event_stage(stepper);
            return SCREE_OK;
        }
        TRY(run(stepper, order_stage, STAGE_ORDER));
        TRY(run(stepper, pair_stage, STAGE_PAIRS));
        TRY(run(stepper, touch_stage, STAGE_SLEEP));
    } while (world->counts[ACTIVATION_PENDING]);
    TRY(run(stepper, plan_stage, STAGE_PAIRS));
    return run(stepper, motion_stages, STAGE_SLEEP);
}

static void lead_step(void *context)
{
    stepper *stepper = context;
    scree_world *world = stepper->world;
    stepper->settings = settings_for(world, stepper->dt);
    stepper->status = run_stages(stepper);
    if (stepper->status != SCREE_OK)
        return;
    world->steps++;
    world->last_h = stepper->settings.h;
}

scree_status world_step(scree_world *world, float dt, uint32_t threads, scree_error *error)
{
    world->watch = (stopwatch){.last = clock_ns()};
    /* One tile is one task, and no reason to wake a thread. */
    world->team.threads =
        world->bodies.awake + world->counts[ACTIVATION_PENDING] > TILE_BODIES ? threads : 1;
    stepper stepper = {.world = world, .context = world_context(world), .dt = dt, .error = error};
    team_run(&world->team, lead_step, &stepper);
    lap(&world->watch, STAGE_COMMIT);
    return stepper.status;
}

scree_status scree_world_step(scree_world *world, float dt, scree_error *error)
{
    TRY(check_present(error, "world", world));
    if (dt == 0)
        return SCREE_OK;
    TRY(check_dt(error, dt));
    return world_step(world, dt, world->def.threads, error);
}
