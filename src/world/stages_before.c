/* The stages that find the pairs, before anything moves. */
#include "world/stages.h"

#include "collision/broad/copy_pairs.h"
#include "collision/contacts/warm_start.h"
#include "collision/narrow/one_way.h"
#include "collision/pairs/bounds.h"
#include "dynamics/islands.h"
#include "dynamics/tile_order.h"
#include "dynamics/tile_pairs.h"
#include "world/activation.h"
#include "world/invalidate.h"

#include <string.h>

scree_status stage_wake(stepper *step)
{
    scree_world *world = step->world;
    if (world->def.sleep_events && !events_note_woken(&world->events, &world->heap, &world->bodies))
        return end_stage(step, STAGE_SLEEP, false);
    world_wake_pending(world);
    return end_stage(step, STAGE_SLEEP, true);
}

scree_status stage_order(stepper *step)
{
    scree_world *world = step->world;
    bool sort = sort_is_due(&world->sorting, world->bodies.awake, world->totals.contacts,
                            world->totals.boundary_contacts);
    if (!sort && !(world->stale & STALE_ORDER))
        return SCREE_OK;
    const uint32_t *island = sort ? islands_find(&world->bodies, &world->shapes, &world->joints,
                                                 &world->contacts, &step->context)
                                  : NULL;
    world->stale |= STALE_ORDER;
    if ((sort && !island) ||
        !order_rows(&world->bodies, &world->shapes, &world->tiling, island, &step->context))
        return end_stage(step, STAGE_ORDER, false);
    if (sort)
        world->sorting =
            (sort_history){.lacked_contacts = world->sorting.displaced > world->bodies.awake / 2};
    world->stale &= ~(uint32_t)STALE_ORDER;
    world_invalidate(world, CHANGE_ROW_ORDER, 0);
    return end_stage(step, STAGE_ORDER, true);
}

/* Their rows follow those of the tiles. */
static uint32_t kinematic_pieces(const scree_world *world)
{
    return world->shapes.awake - world->tiling.tile[world->tiling.count - 1].shapes.end;
}

/* Of the idle shapes, a kinematic body can touch only sleepers. With an index of their own, it pays
 * nothing for the static shapes that it passes over. */
static bool refresh_sleepers(scree_world *world, const stage_context *context)
{
    const shapes *shapes = &world->shapes;
    if (!world->sleepers.ids) {
        if (!idle_index_reserve(&world->sleepers, context->heap, shapes->table.slot_capacity,
                                shapes->table.capacity))
            return false;
        for (uint32_t row = shapes->awake; row < shapes->present; row++)
            if (shapes->role[row] & ROLE_ASLEEP)
                idle_index_put(&world->sleepers, shapes->table.slot_of_row[row], shapes->box[row]);
    }
    return idle_index_refresh(&world->sleepers, context);
}

scree_status stage_bounds(stepper *step)
{
    scree_world *world = step->world;
    if (!idle_index_refresh(&world->idle, &step->context) ||
        (kinematic_pieces(world) && has_sleepers(world) && !is_shard(world) &&
         !refresh_sleepers(world, &step->context)))
        return end_stage(step, STAGE_BOUNDS, false);
    /* Those that a round has woken have the boxes that they slept with. */
    step->moved_boxes = step->has_bounds
                            ? 0
                            : bounds_refit(&world->shapes, &world->bodies, &world->geometries,
                                           &step->settings, &step->context);
    step->has_bounds = true;
    return end_stage(step, STAGE_BOUNDS, true);
}

static broad_input broad_input_of(const scree_world *world)
{
    const shapes *shapes = &world->shapes;
    uint32_t kinematic = kinematic_pieces(world);
    bool has_sensors = world->features.roles & ROLE_SENSOR;
    return (broad_input){.box = shapes->box,
                         .moved = shapes->moved,
                         .body = world->features.compounds ? shapes->body : NULL,
                         .filter = world->features.filters ? shapes->filter : NULL,
                         .group = world->features.groups ? shapes->group : NULL,
                         .role = kinematic || has_sensors ? shapes->role : NULL,
                         .has_sensors = has_sensors,
                         .kinematic = kinematic,
                         .count = shapes->present,
                         .active = shapes->awake,
                         .idle = &world->idle,
                         .sleepers = has_sleepers(world) ? &world->sleepers : NULL,
                         .row_of_id = shapes->table.row_of_slot,
                         .max_pairs = world->def.max_pairs};
}

scree_status update_idle_pairs(stepper *step)
{
    scree_world *world = step->world;
    const shapes *shapes = &world->shapes;
    const broad_input input = broad_input_of(world);
    world->stale |= STALE_MARKS;
    if (!world->idle_pairs.is_current)
        memset(shapes->moved, 1, shapes->awake);
    scree_status status =
        idle_pairs_update(&world->idle_pairs, &input, &shapes->table, &step->context);
    arena_rewind(&world->arena, 0);
    if (status == SCREE_OK)
        memset(shapes->moved, 0, shapes->awake);
    return status;
}

/* Keeping the pairs with idle boxes pays unless nearly every box moves. */
static bool keeps_idle_pairs(const stepper *step)
{
    const scree_world *world = step->world;
    return step->found_all && broad_reads_idle_index(world->broad.strategy) &&
           step->moved_boxes <= world->shapes.awake - world->shapes.awake / 4;
}

static scree_status find_pairs(stepper *step, scree_error *error)
{
    scree_world *world = step->world;
    broad_input input = broad_input_of(world);
    /* If the update fails, the search does without it. */
    world->idle_pairs.is_current = keeps_idle_pairs(step) && update_idle_pairs(step) == SCREE_OK;
    input.known = world->idle_pairs.is_current ? &world->idle_pairs : NULL;
    if (step->found_all)
        memset(world->shapes.moved, 1, world->shapes.awake);
    broad_pairs found;
    TRY(broad_find(&world->broad, &input, &step->context, &found, error));
    step->found = (pair_runs){found.first, found.partner};
    uint64_t kept = step->found_all ? 0 : world->pairs.now.count;
    return kept + found.count > world->def.max_pairs ? SCREE_LIMIT : SCREE_OK;
}

/* While no shape leaves its box the pair list stands, and while few do it is only added to. */
static bool must_find_all(const stepper *step)
{
    const scree_world *world = step->world;
    const pair_store *pairs = &world->pairs;
    return (world->stale & (STALE_PAIRS | STALE_MARKS)) ||
           step->moved_boxes > world->shapes.awake / 3 ||
           pairs->added > pairs->now.count / 8 + world->shapes.awake / 64 ||
           pairs->now.count > world->def.max_pairs;
}

static scree_status find_pairs_of_copies(stepper *step)
{
    scree_world *world = step->world;
    bool is_stale = world->stale & STALE_PAIRS;
    step->found_all = is_stale || step->moved_boxes;
    broad_pairs found = {0};
    const copy_pair_input input = {&world->shapes, &world->idle.copies,
                                   is_stale ? NULL : &world->pairs.now, world->features.filters};
    bool had_memory =
        !step->found_all || copy_pairs_find(&world->broad, &input, &world->arena, &found);
    step->found = (pair_runs){found.first, found.partner};
    lap(&world->watch, STAGE_BROAD);
    return had_memory ? SCREE_OK : fail_no_memory(step->error);
}

bool step_expects_wakes(const stepper *step)
{
    return step->world->steps < step->world->wakes_expected_until && must_find_all(step);
}

scree_status stage_broad(stepper *step)
{
    scree_world *world = step->world;
    if (is_shard(world))
        return find_pairs_of_copies(step);
    step->found = (pair_runs){0};
    step->found_all = must_find_all(step);
    scree_status status = step->found_all || step->moved_boxes ? find_pairs(step, NULL) : SCREE_OK;
    /* Margins depend on history that no snapshot holds, so only tight boxes may fail a step. */
    if (status == SCREE_LIMIT) {
        arena_rewind(&world->arena, 0);
        bounds_tighten(&world->shapes, &world->bodies, &world->geometries, &step->settings,
                       &step->context);
        step->found_all = true;
        status = find_pairs(step, step->error);
    }
    lap(&world->watch, STAGE_BROAD);
    return status == SCREE_NO_MEMORY ? fail_no_memory(step->error) : status;
}

static bool update_pair_list(const stepper *step)
{
    scree_world *world = step->world;
    bool renumbered = world->stale & STALE_PAIRS;
    bool changed = step->found_all;
    if (step->found_all ? !pairs_replace(&world->pairs, step->found, renumbered, &world->shapes,
                                         &world->bodies, &world->joints, &step->context)
                        : !pairs_extend(&world->pairs, step->found, &world->shapes, &world->bodies,
                                        &world->joints, &step->context, &changed))
        return false;
    world->stale &= ~(uint32_t)(STALE_PAIRS | STALE_MARKS);
    if (changed)
        world_invalidate(world, CHANGE_PAIR_LIST, 0);
    return true;
}

scree_status stage_pairs(stepper *step)
{
    scree_world *world = step->world;
    bool is_cold = world->stale & (STALE_PAIRS | STALE_IMPULSES);
    if (step->found.first && !update_pair_list(step))
        return end_stage(step, STAGE_PAIRS, false);
    if (is_cold)
        contacts_warm_start(&world->contacts, &world->shapes, &world->bodies, &world->pairs.now,
                            step->settings.last_stamp, &world->team);
    world->stale &= ~(uint32_t)STALE_IMPULSES;
    return end_stage(step, STAGE_PAIRS, true);
}

scree_status stage_surfaces(stepper *step)
{
    scree_world *world = step->world;
    const narrow_input input = world_narrow_input(world, &step->settings);
    bool had_memory =
        (!(world->features.roles & ROLE_FIXED) ||
         surface_cache_prepare(&world->surfaces, &world->shapes, &world->bodies, &world->idle,
                               FLUSH_TOLERANCES * step->settings.tolerance, &step->context)) &&
        (!(world->features.roles & ROLE_ONE_WAY) ||
         one_way_decide(&input, world->passing, &world->next_passing, &step->context));
    return end_stage(step, STAGE_NARROW, had_memory);
}

scree_status stage_plan(stepper *step)
{
    scree_world *world = step->world;
    if (!world->bodies.awake)
        return SCREE_OK;
    bool had_memory = (!(world->stale & STALE_TILE_PAIRS) ||
                       plan_tiles(&world->tiling, &world->pairs.now, &world->shapes, &world->bodies,
                                  &step->context)) &&
                      (!(world->stale & STALE_JOINT_PLAN) ||
                       plan_joints(&world->joint_plan, &world->joints, &world->bodies,
                                   &world->tiling, &step->context));
    if (had_memory)
        world->stale &= ~(uint32_t)(STALE_TILE_PAIRS | STALE_JOINT_PLAN);
    return end_stage(step, STAGE_PAIRS, had_memory);
}
