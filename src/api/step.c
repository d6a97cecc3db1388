/* One step. A stage that fails has changed only what a later step would change the same way. */
#include "api/check.h"

#include "api/joint.h"
#include "api/presence.h"
#include "api/settings.h"
#include "continuous/continuous.h"
#include "events/contacts.h"
#include "events/sensors.h"
#include "narrow/narrow.h"
#include "pairs/bounds.h"
#include "sleep/sleep.h"
#include "tiles/islands.h"
#include "tiles/order.h"
#include "tiles/plan.h"

/* Islands are found this seldom, which makes sleep nearly free while all is in motion. */
enum { STEPS_PER_SLEEP_CHECK = 8 };

typedef struct stepper {
    scree_world *world;
    stage_context context;
    float dt;
    step_settings settings;
    /* Nothing may fail once bodies have moved, so the last stages' memory is set aside before. */
    trips trips;
    outcomes outcomes;
    arena reserve;
    bool may_sleep;
    scree_error *error;
    scree_status status;
} stepper;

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
        island = islands_find(&world->bodies, &world->shapes, &world->joints, &world->pairs.now,
                              stepper->settings.last_stamp, &stepper->context);
    world->rows_stale = true;
    if ((sort && !island) ||
        !order_rows(&world->bodies, &world->shapes, &world->tiling, island, &stepper->context))
        return fail_no_memory(stepper->error);
    if (sort)
        world->sorting =
            (sort_history){.blind = world->sorting.displaced > world->bodies.awake / 2};
    world->rows_stale = false;
    world->pairs_stale = world->joints_stale = true;
    return SCREE_OK;
}

static scree_status find_pairs(stepper *stepper, pair_runs *runs)
{
    scree_world *world = stepper->world;
    const shapes *shapes = &world->shapes;
    const broad_input input = {.box = shapes->box,
                               .moved = shapes->moved,
                               .group = shapes->any_compound ? shapes->body : NULL,
                               .filter = shapes->any_filter ? shapes->filter : NULL,
                               .count = shapes->present,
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
    if (!idle_index_refresh(&world->idle, &stepper->context))
        return fail_no_memory(stepper->error);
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
    if (world->plan_stale)
        pairs_exclude_jointed(&world->pairs.now, &world->joints, &world->bodies, &world->team);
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
    if (world->joints_stale && !plan_joints(&world->joint_plan, &world->joints, &world->bodies,
                                            &world->tiling, &stepper->context))
        return fail_no_memory(stepper->error);
    world->joints_stale = false;
    return SCREE_OK;
}

static scree_status wake_stage(stepper *stepper)
{
    return world_wake_roused(stepper->world) ? SCREE_OK : fail_no_memory(stepper->error);
}

static scree_status touch_stage(stepper *stepper)
{
    scree_world *world = stepper->world;
    const pair_list *pairs = &world->pairs.now;
    if (!world->census[PRESENCE_ASLEEP])
        return SCREE_OK;
    uint8_t *touched = ARENA_ARRAY(&world->arena, uint8_t, pairs->count);
    if (!touched)
        return fail_no_memory(stepper->error);
    const collide_input input = collide_input_of(&world->shapes, &world->bodies, &world->geometries,
                                                 pairs, &stepper->settings);
    if (sleep_find_touches(&input, pairs, &world->shapes, &world->bodies, &stepper->context,
                           touched))
        for (uint32_t p = 0; p < pairs->count; p++)
            if (touched[p])
                world_rouse(world, pairs->ends[p].body_b);
    return SCREE_OK;
}

static bool reserve_memory(stepper *stepper)
{
    scree_world *world = stepper->world;
    size_t awake = world->bodies.awake;
    stepper->may_sleep =
        (world->schedule.news & NEWS_DROWSY) && world->steps % STEPS_PER_SLEEP_CHECK == 0;
    size_t for_sleep = world->def.sleep ? 4 * (awake * sizeof(uint32_t) + 2 * CACHE_LINE) : 0;
    size_t for_bullets = bullet_scratch(&world->bodies, &world->shapes);
    stepper->trips = (trips){ARENA_ARRAY(&world->arena, uint8_t, awake),
                             ARENA_ARRAY(&world->arena, trip, awake)};
    stepper->outcomes = outcomes_take(&world->arena, &world->shapes, world->pairs.now.count);
    stepper->reserve = arena_lend(&world->arena, for_sleep > for_bullets ? for_sleep : for_bullets);
    return !world->arena.failed &&
           (!stepper->may_sleep ||
            table_reserve(&world->dormant.table, &world->heap, world->pairs.now.count));
}

static continuous_input motion_of(const stepper *stepper)
{
    scree_world *world = stepper->world;
    return (continuous_input){&stepper->settings, &world->bodies, &world->shapes,
                              &world->geometries, &world->idle,   stepper->trips,
                              &world->joints};
}

static void sweep_stage(const stepper *stepper)
{
    const continuous_input input = motion_of(stepper);
    sweep_against_idle(&input, stepper->context.team);
    sweep_bullets(&input, &stepper->context);
}

/* Events have no useful bound, so they alone take memory late, and a lack of it only defers them.
 */
static void event_stage(const stepper *stepper)
{
    scree_world *world = stepper->world;
    events *events = &world->events;
    const stage_context context = world_context(world);
    size_t mark = world->arena.used;
    events_begin_report(events);
    if (world->shapes.roles_seen & ROLES_REPORTING) {
        const contact_report input = {
            &stepper->settings, &world->shapes,    &world->bodies,
            &world->pairs.now,  stepper->outcomes, world_length(world, world->def.hit_speed)};
        events->incomplete |= !events_report_contacts(events, &input, &context);
        arena_rewind(&world->arena, mark);
    }
    if (world->shapes.roles_seen & ROLE_SENSOR) {
        const continuous_input input = motion_of(stepper);
        (void)idle_index_refresh(&world->idle, &context); /* a failure only slows the search */
        events->incomplete |=
            !events_report_sensors(events, &input, world->census[PRESENCE_ASLEEP], &context);
        arena_rewind(&world->arena, mark);
    }
    lap(&world->watch, STAGE_EVENTS);
}

/* From the last row down, as each one that leaves is replaced by a later one. */
static void set_aside_lost(const stepper *stepper)
{
    scree_world *world = stepper->world;
    bodies *bodies = &world->bodies;
    for (uint32_t row = bodies->awake; row-- > 0;) {
        if (stepper->trips.news[row] != NEWS_LOST)
            continue;
        bodies->pose[row] = stepper->trips.trip[row].from;
        bodies->velocity[row] = (body_velocity){.inverse_mass = bodies->velocity[row].inverse_mass};
        events_note_body(&world->events, &world->heap, bodies, row, SCREE_EVENT_LOST);
        world_withdraw(world, row, PRESENCE_LOST);
    }
}

static void sleep_stage(const stepper *stepper)
{
    scree_world *world = stepper->world;
    uint32_t *slots = ARENA_ARRAY(stepper->context.arena, uint32_t, world->bodies.awake);
    uint32_t *spare = ARENA_ARRAY(stepper->context.arena, uint32_t, world->bodies.awake);
    const uint32_t *island =
        islands_find(&world->bodies, &world->shapes, &world->joints, &world->pairs.now,
                     stepper->settings.stamp, &stepper->context);
    uint32_t count = sleep_choose(&world->bodies, island, world->def.sleep_time, slots, spare);
    events_note_sleepers(&world->events, &world->heap, &world->bodies, slots, count,
                         world->def.sleep_events);
    world_put_to_sleep(world, slots, count, stepper->settings.stamp);
}

static scree_status motion_stages(stepper *stepper)
{
    scree_world *world = stepper->world;
    query_index_drop(&world->queries);
    if (!reserve_memory(stepper))
        return fail_no_memory(stepper->error);
    const schedule_input input = {&stepper->settings, &world->tiling,    &world->shapes,
                                  &world->geometries, &world->pairs.now, &world->bodies,
                                  stepper->trips,     stepper->outcomes, &world->joints,
                                  &world->joint_plan};
    if (!schedule_run(&world->schedule, &input, &stepper->context, &world->watch))
        return fail_no_memory(stepper->error);
    if (world->sorting.age++ == 0)
        world->sorting.seams = world->schedule.seams;

    stepper->context.arena = &stepper->reserve;
    if (world->schedule.news & NEWS_FAST)
        sweep_stage(stepper);
    arena_rewind(&stepper->reserve, 0);
    lap(&world->watch, STAGE_SWEEP);
    event_stage(stepper);
    if (world->schedule.news & NEWS_BROKEN)
        world_break_joints(world);
    if (world->schedule.news & NEWS_LOST)
        set_aside_lost(stepper);
    if (stepper->may_sleep && world->def.sleep)
        sleep_stage(stepper);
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
    scree_world *world = stepper->world;
    /* A sleeper that is touched takes part in this very step, which needs its pairs too. */
    do {
        TRY(run(stepper, wake_stage, STAGE_SLEEP));
        if (world->bodies.awake == 0) {
            world->schedule.contacts = world->schedule.seams = 0;
            event_stage(stepper);
            return SCREE_OK;
        }
        TRY(run(stepper, order_stage, STAGE_ORDER));
        TRY(run(stepper, pair_stage, STAGE_PAIRS));
        TRY(run(stepper, touch_stage, STAGE_SLEEP));
    } while (world->census[PRESENCE_ROUSED]);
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
        world->bodies.awake + world->census[PRESENCE_ROUSED] > TILE_BODIES ? threads : 1;
    stepper stepper = {.world = world, .context = world_context(world), .dt = dt, .error = error};
    team_shift(&world->team, lead_step, &stepper);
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
