/* What a world says about itself. */
#include "api/check.h"

#include "kernels.h"

static const char *const STAGE_NAMES[STAGE_COUNT] = {
    [STAGE_ORDER] = "order",   [STAGE_BOUNDS] = "bounds", [STAGE_BROAD] = "broad",
    [STAGE_PAIRS] = "pairs",   [STAGE_NARROW] = "narrow", [STAGE_PACK] = "pack",
    [STAGE_SOLVE] = "solve",   [STAGE_COMMIT] = "commit", [STAGE_CONTINUOUS] = "continuous",
    [STAGE_EVENTS] = "events", [STAGE_SLEEP] = "sleep",
};

static double stage_ms(const scree_world *world, uint32_t stage)
{
    return (double)world->watch.spent[stage] * 1e-6;
}

void scree_world_get_stats(const scree_world *world, scree_stats *stats, uint32_t size)
{
    ENTER_FLOAT_MODE();
    scree_stats ours = {0};
    if (world)
        ours =
            (scree_stats){.steps = world->steps,
                          .memory_bytes = world->heap.held + world->shared.held,
                          .peak_memory_bytes = world->heap.peak + world->shared.held,
                          .bodies = world->bodies.table.count,
                          .awake = world->bodies.awake + world->bodies.counts[ACTIVATION_PENDING],
                          .asleep = world->bodies.counts[ACTIVATION_ASLEEP],
                          .lost = world->bodies.counts[ACTIVATION_LOST],
                          .joints = world->joints.table.count,
                          .shapes = world->shapes.whole_count,
                          .pairs = world->pairs.now.count,
                          .contacts = world->totals.contacts,
                          .seams = world->totals.boundary_contacts,
                          .tiles = world->tiling.count,
                          .workers = world->team.workers,
                          .isa = world->kernels->isa,
                          .broadphase = world->def.broadphase,
                          .grid_cell = world->broad.grid_cell};
    for (uint32_t stage = 0; world && stage < STAGE_COUNT; stage++)
        ours.step_ms += stage_ms(world, stage);
    if (world)
        ours.serial_ms = ours.step_ms - (double)world->team.shared_ns * 1e-6;
    record_write(stats, size, &ours, sizeof ours);
}

uint32_t scree_world_get_stages(const scree_world *world, scree_stage *stages, uint32_t size,
                                uint32_t capacity)
{
    ENTER_FLOAT_MODE();
    for (uint32_t i = 0; stages && i < STAGE_COUNT && i < capacity; i++) {
        scree_stage stage = {STAGE_NAMES[i], world ? stage_ms(world, i) : 0};
        record_write((char *)stages + (size_t)i * size, size, &stage, sizeof stage);
    }
    return STAGE_COUNT;
}

uint64_t scree_world_hash(const scree_world *world)
{
    ENTER_FLOAT_MODE();
    return world ? world_hash(world, (span){0, world->bodies.table.slots}) : 1;
}
