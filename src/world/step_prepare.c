/* The stages that come before anything moves. */
#include "world/stepper.h"

#include "collision/narrow/narrow.h"
#include "collision/pairs/bounds.h"
#include "dynamics/islands.h"
#include "dynamics/sleep.h"
#include "dynamics/tile_order.h"
#include "dynamics/tile_pairs.h"
#include "world/activation.h"

/* Sorting pays when tiles have lost their shape, which shows as more seams. */
static bool sort_is_due(const scree_world *world)
{
    const sort_history *last = &world->sorting;
    if (world->bodies.awake <= TILE_BODIES)
        return false;
    return last->displaced > world->bodies.awake / 8 || (last->blind && last->age > 0) ||
           (last->age >= 16 &&
            world->schedule.boundary > last->boundary + last->boundary / 4 + 16) ||
           last->age >= 256;
}

scree_status order_stage(stepper *stepper)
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
scree_status pair_stage(stepper *stepper)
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

scree_status plan_stage(stepper *stepper)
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

scree_status wake_stage(stepper *stepper)
{
    return world_wake_pending(stepper->world) ? SCREE_OK : fail_no_memory(stepper->error);
}

scree_status touch_stage(stepper *stepper)
{
    scree_world *world = stepper->world;
    const pair_list *pairs = &world->pairs.now;
    if (!world->counts[ACTIVATION_ASLEEP])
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
                world_wake(world, pairs->ends[p].body_b);
    return SCREE_OK;
}
