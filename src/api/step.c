/* One step. A stage that fails has changed only what a later step would change the same way. */
#include "api/check.h"

#include "base/trig.h"
#include "pairs/bounds.h"
#include "tiles/islands.h"
#include "tiles/order.h"
#include "tiles/plan.h"

typedef struct stepper {
    scree_world *world;
    stage_context context;
    float dt;
    step_settings settings;
    scree_error *error;
    scree_status status;
} stepper;

/* An implicit damped spring, written as a bias and a share of the rigid impulse. */
static softness soft_contact(float hertz, float damping_ratio, float h)
{
    float omega = 2 * (float)PI * hertz;
    float drag = 2 * damping_ratio + h * omega;
    float scale = h * omega * drag / (1 + h * omega * drag);
    return (softness){.rate = scale * omega / drag, .scale = scale};
}

static step_settings settings_for(const scree_world *world, float dt)
{
    const scree_world_def *def = &world->def;
    float h = dt / (float)def->substeps;
    float hertz = lesser(def->contact_hertz, 0.125F / h);
    return (step_settings){
        .substeps = def->substeps,
        .h = h,
        .inverse_h = 1 / h,
        .gravity = vec2_scale(def->gravity, def->units_per_meter),
        .loose = soft_contact(hertz, def->contact_damping_ratio, h),
        .firm = soft_contact(2 * hertz, def->contact_damping_ratio, h),
        .max_push_speed = world_length(world, def->max_push_speed),
        .slop = world_length(world, def->contact_slop),
        .max_speed = world_length(world, def->max_speed),
        .bounce_threshold = world_length(world, def->bounce_threshold),
        .stick_speed = world_length(world, 0.02F),
        .slide_speed = world_length(world, 0.05F),
        .speculative = world_length(world, SPECULATIVE_DISTANCE),
        .tolerance = world_length(world, 0.0005F),
        .margin = world_length(world, 0.05F),
        .warm_scale = world->steps ? h / world->last_h : 0,
        .stamp = stamp_of_step(world->steps + 1),
        .last_stamp = stamp_of_step(world->steps),
    };
}

/* Sorting pays when tiles have lost their shape, which shows as more seams. */
static bool sort_is_due(const scree_world *world)
{
    const sort_history *last = &world->sorting;
    if (world->bodies.awake <= TILE_BODIES)
        return false;
    return last->displaced > world->bodies.awake / 8 || (last->blind && last->age > 0) ||
           (last->age >= 16 && world->schedule.seams > last->seams + last->seams / 4 + 16) ||
           last->age >= 256;
}

static scree_status order_stage(stepper *stepper)
{
    scree_world *world = stepper->world;
    bool sort = sort_is_due(world);
    if (!sort && !world->rows_stale)
        return SCREE_OK;
    const uint32_t *island = NULL;
    if (sort)
        island = islands_find(&world->bodies, &world->shapes, &world->pairs.now,
                              stepper->settings.last_stamp, &stepper->context);
    world->rows_stale = true;
    if ((sort && !island) ||
        !order_rows(&world->bodies, &world->shapes, &world->tiling, island, &stepper->context))
        return fail_no_memory(stepper->error);
    if (sort)
        world->sorting =
            (sort_history){.blind = world->sorting.displaced > world->bodies.awake / 2};
    world->rows_stale = false;
    world->pairs_stale = true;
    return SCREE_OK;
}

static scree_status find_pairs(stepper *stepper, pair_runs *runs)
{
    scree_world *world = stepper->world;
    const shapes *shapes = &world->shapes;
    if (!idle_index_refresh(&world->idle, &stepper->context))
        return fail_no_memory(stepper->error);
    const broad_input input = {.box = shapes->box,
                               .moved = shapes->moved,
                               .group = shapes->any_compound ? shapes->body : NULL,
                               .filter = shapes->any_filter ? shapes->filter : NULL,
                               .count = shapes->table.count,
                               .active = shapes->awake,
                               .idle = &world->idle,
                               .row_of_id = shapes->table.row_of_slot,
                               .max_pairs = world->def.max_pairs};
    broad_pairs found;
    TRY(broad_find(&world->broad, &input, &stepper->context, &found, stepper->error));
    *runs = (pair_runs){found.first, found.partner};
    lap(&world->watch, STAGE_BROAD);
    return SCREE_OK;
}

/* While no shape leaves its box the pair list stands, and while few do it is only added to. */
static scree_status pair_stage(stepper *stepper)
{
    scree_world *world = stepper->world;
    shapes *shapes = &world->shapes;
    uint32_t moved = bounds_refit(shapes, &world->bodies, &world->geometries, &stepper->settings,
                                  &stepper->context);
    lap(&world->watch, STAGE_BOUNDS);

    bool replace = world->pairs_stale || moved > shapes->awake / 4 ||
                   world->pairs.added > world->pairs.now.count / 8;
    if (!replace && !moved)
        return SCREE_OK;
    if (replace)
        memset(shapes->moved, 1, shapes->awake);
    pair_runs found;
    TRY(find_pairs(stepper, &found));
    world->plan_stale |= replace;
    if (replace ? !pairs_replace(&world->pairs, found, world->pairs_stale, shapes, &world->bodies,
                                 &stepper->context)
                : !pairs_extend(&world->pairs, found, shapes, &world->bodies, &stepper->context,
                                &world->plan_stale))
        return fail_no_memory(stepper->error);
    world->pairs_stale = false;
    return SCREE_OK;
}

static scree_status plan_stage(stepper *stepper)
{
    scree_world *world = stepper->world;
    if (world->plan_stale && !plan_tiles(&world->tiling, &world->pairs.now, &world->shapes,
                                         &world->bodies, &stepper->context))
        return fail_no_memory(stepper->error);
    world->plan_stale = false;
    return SCREE_OK;
}

static scree_status tile_stages(stepper *stepper)
{
    scree_world *world = stepper->world;
    const schedule_input input = {&stepper->settings, &world->tiling,    &world->shapes,
                                  &world->geometries, &world->pairs.now, &world->bodies};
    if (!schedule_run(&world->schedule, &input, &stepper->context, &world->watch))
        return fail_no_memory(stepper->error);
    if (world->sorting.age++ == 0)
        world->sorting.seams = world->schedule.seams;
    return SCREE_OK;
}

static scree_status run(stepper *stepper, scree_status (*work)(struct stepper *), stage stage)
{
    scree_status status = work(stepper);
    arena_rewind(&stepper->world->arena, 0);
    lap(&stepper->world->watch, stage);
    return status;
}

static scree_status run_stages(stepper *stepper)
{
    TRY(run(stepper, order_stage, STAGE_ORDER));
    TRY(run(stepper, pair_stage, STAGE_PAIRS));
    TRY(run(stepper, plan_stage, STAGE_PAIRS));
    return run(stepper, tile_stages, STAGE_COMMIT);
}

static void lead_step(void *context)
{
    stepper *stepper = context;
    scree_world *world = stepper->world;
    stepper->settings = settings_for(world, stepper->dt);
    if (world->bodies.awake > 0)
        stepper->status = run_stages(stepper);
    else
        world->schedule.contacts = world->schedule.seams = 0;
    if (stepper->status != SCREE_OK)
        return;
    world->steps++;
    world->last_h = stepper->settings.h;
}

scree_status scree_world_step(scree_world *world, float dt, scree_error *error)
{
    TRY(check_present(error, "world", world));
    if (dt == 0)
        return SCREE_OK;
    TRY(check_range(error, "dt", dt, 1e-9F, 1e3F));
    world->watch = (stopwatch){.last = clock_ns()};
    /* One tile is one task, and no reason to wake a thread. */
    world->team.threads = world->bodies.awake > TILE_BODIES ? world->def.threads : 1;
    stepper stepper = {.world = world, .context = world_context(world), .dt = dt, .error = error};
    team_shift(&world->team, lead_step, &stepper);
    lap(&world->watch, STAGE_COMMIT);
    return stepper.status;
}
