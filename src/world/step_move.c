/* The stages that move the bodies, and those that follow. */
#include "world/stepper.h"

#include "api/joint.h"
#include "collision/continuous/continuous.h"
#include "collision/events/contacts.h"
#include "collision/events/sensors.h"
#include "dynamics/islands.h"
#include "dynamics/sleep.h"
#include "world/activation.h"

/* Islands are found this seldom, which makes sleep nearly free while all is in motion. */
enum { STEPS_PER_SLEEP_CHECK = 8 };

static bool reserve_memory(stepper *stepper)
{
    scree_world *world = stepper->world;
    size_t awake = world->bodies.awake;
    stepper->may_sleep =
        (world->schedule.flags & OUTCOME_NEAR_SLEEP) && world->steps % STEPS_PER_SLEEP_CHECK == 0;
    size_t for_sleep = world->def.sleep ? 4 * (awake * sizeof(uint32_t) + 2 * CACHE_LINE) : 0;
    size_t for_bullets = bullet_scratch(&world->bodies, &world->shapes);
    stepper->body_outcomes = (body_outcomes){ARENA_ARRAY(&world->arena, uint8_t, awake),
                                             ARENA_ARRAY(&world->arena, fast_body, awake)};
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
                              &world->geometries, &world->idle,   stepper->body_outcomes,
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
void event_stage(const stepper *stepper)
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
            !events_report_sensors(events, &input, world->counts[ACTIVATION_ASLEEP], &context);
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
        if (stepper->body_outcomes.flags[row] != OUTCOME_LOST)
            continue;
        bodies->pose[row] = stepper->body_outcomes.fast_body[row].from;
        bodies->velocity[row] = (body_velocity){.inverse_mass = bodies->velocity[row].inverse_mass};
        events_note_body(&world->events, &world->heap, bodies, row, SCREE_EVENT_LOST);
        world_withdraw(world, row, ACTIVATION_LOST);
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
    sleep_stir_driven(&world->bodies, &world->shapes, &world->joints, &world->pairs.now,
                      &stepper->settings);
    uint32_t count = sleep_choose(&world->bodies, island, world->def.sleep_time, slots, spare);
    events_note_sleepers(&world->events, &world->heap, &world->bodies, slots, count,
                         world->def.sleep_events);
    world_put_to_sleep(world, slots, count, stepper->settings.stamp);
}

static schedule_result move_bodies(stepper *stepper)
{
    scree_world *world = stepper->world;
    arena_rewind(&world->arena, 0);
    /* The largest array goes first, while the arena can still grow in one piece. */
    batch_pool pool = batch_pool_take(&world->arena, world->schedule.batch_room, &world->shapes);
    arena_borrow(&world->arena, world->pairs.spare.storage);
    if (!reserve_memory(stepper))
        return SCHEDULE_NO_MEMORY;
    const schedule_input input = {&stepper->settings,
                                  &world->tiling,
                                  &world->shapes,
                                  &world->geometries,
                                  &world->pairs.now,
                                  &world->bodies,
                                  stepper->body_outcomes,
                                  stepper->outcomes,
                                  &world->joints,
                                  &world->joint_plan,
                                  pool};
    return schedule_run(&world->schedule, &input, &stepper->context, &world->watch);
}

scree_status motion_stages(stepper *stepper)
{
    scree_world *world = stepper->world;
    query_index_drop(&world->queries);
    schedule_result result = SCHEDULE_POOL_FULL;
    while (result == SCHEDULE_POOL_FULL)
        result = move_bodies(stepper);
    if (result == SCHEDULE_NO_MEMORY)
        return fail_no_memory(stepper->error);
    if (world->sorting.age++ == 0)
        world->sorting.boundary = world->schedule.boundary;

    stepper->context.arena = &stepper->reserve;
    if (world->schedule.flags & OUTCOME_FAST)
        sweep_stage(stepper);
    arena_rewind(&stepper->reserve, 0);
    lap(&world->watch, STAGE_CONTINUOUS);
    event_stage(stepper);
    if (world->schedule.flags & OUTCOME_JOINT_BROKE)
        world_break_joints(world);
    if (world->schedule.flags & OUTCOME_LOST)
        set_aside_lost(stepper);
    if (stepper->may_sleep && world->def.sleep)
        sleep_stage(stepper);
    return SCREE_OK;
}
