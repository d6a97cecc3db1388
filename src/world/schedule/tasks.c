#include "world/schedule/tasks.h"

static uint32_t pairs_of_group(const tiling *tiling, uint32_t level, uint32_t group)
{
    uint32_t pairs = 0;
    span tiles = tiles_of_group(tiling->count, level, group);
    for (uint32_t t = tiles.begin; t < tiles.end; t++)
        pairs += tiling->tile[t].cut[level + 1] - tiling->tile[t].cut[level];
    return pairs;
}

static bool is_closed(const tiling *tiling, const joint_plan *plan, uint32_t tile)
{
    return !tiling->tile[tile].open && !(plan->count && plan->opens_tile[tile]);
}

/* A closed tile finds its contacts only when nothing may fail, so it has room for every pair. */
size_t most_contacts(const tiling *tiling, const joint_plan *plan, size_t lanes)
{
    size_t most = lanes;
    for (uint32_t t = 0; t < tiling->count; t++)
        most += is_closed(tiling, plan, t) ? pairs_of_group(tiling, 0, t) : 0;
    return most;
}

uint32_t most_contact_runs(const tiling *tiling)
{
    uint32_t groups = 0;
    for (uint32_t level = 0; level < MAX_LEVELS; level++)
        groups += groups_at_level(tiling->count, level);
    return groups;
}

/* Lists the groups that have work, and measures the largest. */
static bool list_groups(schedule *schedule, arena *arena, worker_size *size)
{
    const tiling *tiling = schedule->input.tiling;
    const joint_plan *plan = schedule->input.joint_plan;
    joint_batch *joint_batches = ARENA_ARRAY(arena, joint_batch, plan->count);
    schedule->run_size = ARENA_ARRAY(arena, uint32_t, most_contact_runs(tiling));
    schedule->closed.group = ARENA_ARRAY(arena, group, tiling->count);
    for (uint32_t level = 0, groups = 2; groups > 1; schedule->levels = ++level) {
        groups = groups_at_level(tiling->count, level);
        schedule->open[level].group = ARENA_ARRAY(arena, group, groups);
        if (arena->failed)
            return false;
        for (uint32_t index = 0; index < groups; index++) {
            uint32_t pairs = pairs_of_group(tiling, level, index);
            group_list *list = &schedule->open[level];
            raise_to(&size->pairs, pairs);
            raise_to(&size->tile_pairs, level ? 0 : pairs);
            if (level == 0 && is_closed(tiling, plan, index)) {
                list = &schedule->closed;
                raise_to(&size->closed_pairs, pairs);
                raise_to(&size->closed_bodies,
                         tiling->tile[index].bodies.end - tiling->tile[index].bodies.begin);
            }
            span joints = joint_batches_of(plan, level, index);
            group entry = {.index = index, .run = schedule->runs};
            if (joints.end > joints.begin)
                entry.all.joints =
                    (joint_run){plan->lanes + joints.begin, joint_batches + joints.begin,
                                joints.end - joints.begin};
            if (level > 0 && !pairs && !entry.all.joints.count)
                continue;
            if (level > 0) {
                entry.boundary = ARENA_ARRAY(arena, coloured_contacts, 1);
                coloured_contacts room = coloured_contacts_take(arena, pairs);
                if (arena->failed)
                    return false;
                *entry.boundary = room;
            }
            list->group[list->count++] = entry;
            schedule->run_size[schedule->runs++] = pairs;
        }
    }
    return true;
}

bool tasks_list(schedule *schedule, arena *arena)
{
    worker_size size = {0};
    schedule->workers = ARENA_ARRAY(arena, worker_context, schedule->team->threads);
    if (!list_groups(schedule, arena, &size))
        return false;
    for (uint32_t worker = 0; worker < schedule->team->threads; worker++)
        worker_take(&schedule->workers[worker], size, &schedule->input, &schedule->solver, arena);

    const bodies *bodies = schedule->input.world.bodies;
    uint32_t first = bodies->dynamic;
    if (schedule->open[0].count)
        first = bodies_of(schedule, &schedule->open[0].group[0]).begin;
    schedule->solver.bodies = solver_bodies_take(arena, bodies->awake - first,
                                                 schedule->open[0].count, schedule->input.features);
    schedule->solver.bodies.first = first;
    schedule->solver.bodies.dynamic = bodies->dynamic - first;
    for (uint32_t level = 0; level < schedule->levels; level++)
        schedule->colours_used[level] = ARENA_ARRAY(arena, uint32_t, bodies->dynamic - first);
    return !arena->failed;
}
