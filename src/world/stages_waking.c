/* The stages that find which sleepers are touched. */
#include "world/stages.h"

#include "dynamics/wake_test.h"
#include "world/waking.h"

enum { STEPS_OF_EXPECTED_WAKES = 4 }; /* from each step in which a sleeper is touched */

/* Those just woken may touch more sleepers, in a long chain. Another round for each link would take
 * quadratic time, so the chain is followed to its end, unless they are enough to pay for a round.
 */
static scree_status wake_touched(stepper *step, const narrow_input *input, wake_pairs which)
{
    scree_world *world = step->world;
    const uint32_t *counts = world->bodies.counts;
    uint32_t *queue = ARENA_ARRAY(&world->arena, uint32_t, counts[ACTIVATION_ASLEEP]);
    if (!queue || !wake_test_pairs(input, which, &step->context, wake_in_world, world))
        return end_stage(step, STAGE_SLEEP, false);
    if (which == SOLID_PAIRS)
        stage_wake_ahead(step);
    step->has_woken_all =
        counts[ACTIVATION_PENDING] <= world->bodies.awake / 2 || is_small_world(&world->bodies);
    if (counts[ACTIVATION_PENDING] && !is_shard(world))
        world->wakes_expected_until = world->steps + STEPS_OF_EXPECTED_WAKES;
    if (step->has_woken_all)
        world_spread_wakes(world, &step->settings, queue);
    return end_stage(step, STAGE_SLEEP, true);
}

static scree_status wake_touched_by_solids(stepper *step, pair_list pairs)
{
    narrow_input input = world_narrow_input(step->world, &step->settings);
    input.pairs = pairs;
    input.surfaces = NULL;
    input.passing = (list){0};
    return wake_touched(step, &input, SOLID_PAIRS);
}

scree_status stage_wake_test(stepper *step)
{
    if (step->has_woken_all || !has_sleepers(step->world))
        return SCREE_OK;
    return wake_touched_by_solids(step, step->world->pairs.now);
}

scree_status stage_early_wake_test(stepper *step)
{
    scree_world *world = step->world;
    if (step->has_woken_all || !has_sleepers(world))
        return SCREE_OK;
    scree_status status = update_idle_pairs(step);
    lap(&world->watch, STAGE_BROAD);
    if (status != SCREE_OK)
        return end_stage(step, STAGE_SLEEP, status == SCREE_LIMIT);
    const narrow_input input = world_narrow_input(world, &step->settings);
    pair_list pairs = list_sleeper_pairs(&input, &world->idle_pairs, &world->arena);
    return world->arena.failed ? end_stage(step, STAGE_SLEEP, false)
                               : wake_touched_by_solids(step, pairs);
}

scree_status stage_one_way_wake_test(stepper *step)
{
    if (!has_sleepers(step->world) || !(step->world->features.roles & ROLE_ONE_WAY))
        return SCREE_OK;
    const narrow_input input = world_narrow_input(step->world, &step->settings);
    return wake_touched(step, &input, ONE_WAY_PAIRS);
}
