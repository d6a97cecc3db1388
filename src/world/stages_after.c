/* The stages that move the bodies, and those that follow. */
#include "world/stages.h"

#include "collision/contacts/warm_start.h"
#include "collision/continuous/continuous.h"
#include "collision/continuous/wake_ahead.h"
#include "collision/events/contacts.h"
#include "collision/events/sensors.h"
#include "collision/narrow/near_miss.h"
#include "dynamics/islands.h"
#include "dynamics/sleep.h"
#include "world/activation.h"
#include "world/ignoring.h"
#include "world/invalidate.h"
#include "world/joints.h"
#include "world/waking.h"

static size_t late_scratch_bytes(const scree_world *world)
{
    size_t for_sleep =
        world->def.sleep ? 4 * (world->bodies.awake * sizeof(uint32_t) + 2 * CACHE_LINE) : 0;
    size_t for_sweeps =
        world->def.continuous ? continuous_scratch(&world->bodies, &world->shapes) : 0;
    return for_sleep > for_sweeps ? for_sleep : for_sweeps;
}

enum { CRUSH_PAIRS = 8 }; /* for each body */

static bool prepare_tiles(stepper *step)
{
    scree_world *world = step->world;
    arena *arena = &world->arena;
    contact_store *store = &world->contacts;
    /* In a crush most contacts overflow, and would leave half of each wide batch empty. */
    stage_context context = step->context;
    if (world->pairs.now.count / CRUSH_PAIRS > world->bodies.awake)
        context.kernels = context.kernels->eight_lanes;
    batch_format format = context.kernels->batches;
    uint32_t room = world->forecast.room;
    size_t contacts =
        most_contacts(&world->tiling, &world->joint_plan, (size_t)room * format.lanes);
    arena_rewind(arena, 0);
    /* A growing array is held twice for a moment, which need not add to the peak. */
    if (contacts * sizeof(contact) > store->recent.storage.bytes)
        arena_free(arena);
    if (!contacts_reserve(store, &world->shapes, &world->heap, contacts,
                          most_contact_runs(&world->tiling), world->features.rolling))
        return false;
    /* The largest array goes first, while the arena can still grow in one piece. */
    schedule_input input = {.world = world_narrow_input(world, &step->settings),
                            .features = world->features,
                            .tiling = &world->tiling,
                            .joints = &world->joints,
                            .joint_plan = &world->joint_plan,
                            .pool = batch_pool_take(arena, format, room, world->features),
                            .contacts = store->recent.storage.data,
                            .contact_runs = store->runs.storage.data};
    input.is_kinematic_calm = is_too_calm_to_miss(
        &world->bodies, (span){world->bodies.dynamic, world->bodies.awake}, &step->settings);
    arena_borrow(arena, world->pairs.spare.storage);
    input.outcomes = (body_outcomes){ARENA_ARRAY(arena, uint8_t, world->bodies.awake),
                                     ARENA_ARRAY(arena, float, world->bodies.awake),
                                     ARENA_ARRAY(arena, vec2, world->bodies.awake)};
    if (world->features.roles & ROLES_REPORTING)
        input.impacts = ARENA_ARRAY(arena, impact, contacts);
    float *rolling =
        world->features.rolling ? ARENA_ARRAY(arena, float, world->pairs.now.count + 1) : NULL;
    if (rolling) {
        contacts_warm_start_rolling(store, &world->shapes, &world->bodies, &world->pairs.now,
                                    rolling, &world->team);
        input.earlier_rolling = rolling;
        input.rolling = store->rolling.storage.data;
    }
    /* The batches are done with by then. */
    buffer spent = {input.pool.batches, (size_t)room * format.bytes};
    size_t late = late_scratch_bytes(world);
    step->late_scratch =
        late <= spent.bytes ? (struct arena){.main = spent} : arena_lend(arena, late);
    return !arena->failed &&
           schedule_prepare(&step->schedule, &input, &world->forecast, &context, &world->watch);
}

scree_status stage_narrow_and_pack(stepper *step)
{
    scree_world *world = step->world;
    if (!world->bodies.awake)
        return contacts_reserve(&world->contacts, &world->shapes, &world->heap, 0, 0, false)
                   ? SCREE_OK
                   : fail_no_memory(step->error);
    do {
        if (!prepare_tiles(step))
            return fail_no_memory(step->error);
    } while (world->forecast.needed > step->schedule.input.pool.room);
    return SCREE_OK;
}

void stage_solve_and_commit(stepper *step)
{
    scree_world *world = step->world;
    contact_store *store = &world->contacts;
    contacts_begin_step(store, &world->shapes, step->settings.pace.impulse_time,
                        stamp_of_step(world->steps + 2));
    world->totals = (solver_totals){0};
    if (!world->bodies.awake) {
        world_invalidate(world, CHANGE_CONTACTS, 0);
        return;
    }
    world->totals = schedule_solve(&step->schedule, &world->watch);
    store->runs.count = step->schedule.runs;
    store->recent.count = LIST_ITEMS(&store->runs, span)[store->runs.count - 1].end;
    store->rolling.count = world->features.rolling ? store->recent.count : 0;
    sort_history_note_step(&world->sorting, world->totals.contacts,
                           world->totals.boundary_contacts);
    world_invalidate(world, CHANGE_STEP, 0);
}

static continuous_input motion_of(const stepper *step)
{
    scree_world *world = step->world;
    return (continuous_input){.world = world_narrow_input(world, &step->settings),
                              .step = &step->settings,
                              .bodies = &world->bodies,
                              .shapes = &world->shapes,
                              .geometries = &world->geometries,
                              .idle = &world->idle,
                              .joints = &world->joints,
                              .outcomes = step->schedule.input.outcomes,
                              .legs = step->legs,
                              .log = &world->events.swept};
}

static stage_context late_context(stepper *step)
{
    stage_context context = step->context;
    context.arena = &step->late_scratch;
    arena_rewind(context.arena, 0);
    return context;
}

void stage_wake_ahead(stepper *step)
{
    if (!step->settings.continuous || !step->world->bodies.counts[ACTIVATION_ASLEEP])
        return;
    const continuous_input input = motion_of(step);
    wake_ahead_of_kinematic(&input, (sleeper_waker){wake_in_world, step->world});
}

void stage_continuous(stepper *step)
{
    scree_world *world = step->world;
    sweep_log *log = &world->events.swept;
    log->hits.count = log->legs.count = 0;
    log->incomplete = false;
    continuous_input input = motion_of(step);
    bool has_bullets = world->def.continuous && (world->features.roles & ROLE_BULLET);
    bool any_marked = has_bullets && continuous_mark_bullets(&input);
    if (!any_marked && !(world->totals.flags & OUTCOME_FAST))
        return;
    const stage_context context = late_context(step);
    continuous_sweep(&input, world->features, (sleeper_waker){wake_in_world, world}, &context);
    step->legs = input.legs;
    lap(&world->watch, STAGE_CONTINUOUS);
}

static bool report_contacts(const stepper *step)
{
    scree_world *world = step->world;
    const contact_report input = {&step->settings,
                                  &world->shapes,
                                  &world->bodies,
                                  &world->contacts,
                                  step->schedule.input.impacts,
                                  scaled_speed(world, world->def.hit_speed),
                                  &world->events.swept.hits};
    return events_report_contacts(&world->events, &input, &step->context);
}

static bool report_sensors(const stepper *step)
{
    scree_world *world = step->world;
    const sensor_report input = {motion_of(step), &world->shapes, &world->idle_sensors,
                                 world->features.sensor_union};
    (void)idle_index_refresh(&world->idle, &step->context); /* a failure only slows the search */
    if (events_report_sensors(&world->events, &input, &step->context))
        return true;
    /* What was missed may be asleep by the next step, which must therefore test everything. */
    for (uint32_t row = world->shapes.awake; row < world->shapes.present; row++)
        if (world->shapes.role[row] & ROLE_SENSOR)
            world_invalidate(world, CHANGE_PIECE_POSE, row);
    return false;
}

/* From the last row down, as each one that leaves is replaced by a later one. */
static void withdraw_lost(const stepper *step)
{
    scree_world *world = step->world;
    bodies *bodies = &world->bodies;
    for (uint32_t row = bodies->awake; row-- > 0;) {
        if (step->schedule.input.outcomes.flags[row] != OUTCOME_LOST)
            continue;
        bodies->pose[row] = bodies->start[row];
        bodies->residue[row] = bodies->start_residue[row];
        bodies->velocity[row] = (body_velocity){.inverse_mass = bodies->velocity[row].inverse_mass};
        events_note_body(&world->events, &world->heap, bodies, row, SCREE_EVENT_LOST);
        world_withdraw(world, row, ACTIVATION_LOST);
    }
}

/* Events have no useful bound, so they alone take memory late. A lack of it only defers them. */
void stage_events(stepper *step)
{
    scree_world *world = step->world;
    events *events = &world->events;
    size_t mark = world->arena.used;
    events_begin_report(events, &world->bodies);
    events->report.incomplete = events->swept.incomplete;
    if ((world->features.roles & ROLES_REPORTING) || pair_set_count(&events->touching) ||
        events->landing.count)
        events->report.incomplete |= !report_contacts(step);
    arena_rewind(&world->arena, mark);
    if ((world->features.roles & ROLE_SENSOR) || pair_set_count(&events->overlapping))
        events->report.incomplete |= !report_sensors(step);
    arena_rewind(&world->arena, mark);
    if (world->totals.flags & OUTCOME_JOINT_BROKE)
        world_break_joints(world);
    if (world->totals.flags & OUTCOME_LOST)
        withdraw_lost(step);
    world_end_parted(world);
    lap(&world->watch, STAGE_EVENTS);
}

void stage_sleep(stepper *step)
{
    scree_world *world = step->world;
    bodies *bodies = &world->bodies;
    const sleep_check check = {bodies, &world->shapes.copies, step->settings.sleep_time};
    bool is_due = is_shard(world) || world->steps % STEPS_PER_SLEEP_CHECK == 0;
    if (!is_due || !(world->totals.flags & OUTCOME_NEAR_SLEEP) || !sleep_is_near(&check))
        return;
    const stage_context context = late_context(step);
    uint32_t *slots = ARENA_ARRAY(context.arena, uint32_t, bodies->awake);
    uint32_t *spare = ARENA_ARRAY(context.arena, uint32_t, bodies->awake);
    const uint32_t *island =
        islands_find(bodies, &world->shapes, &world->joints, &world->contacts, &context);
    sleep_delay_for_motors(&check, &world->joints, &world->joint_plan);
    if (world->features.conveyors)
        sleep_delay_for_conveyors(&check, &world->shapes, &world->contacts);
    uint32_t count = sleep_choose(&check, island, slots, spare);
    events_note_sleepers(&world->events, &world->heap, bodies, slots, count,
                         world->def.sleep_events);
    world_put_to_sleep(world, slots, count);
    lap(&world->watch, STAGE_SLEEP);
}
