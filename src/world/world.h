/* The world. Only this folder sees it: stages are handed the parts that they need. */
#pragma once

#include <scree/scree.h>

#include "base/error.h"
#include "collision/broad/broad.h"
#include "collision/events/events.h"
#include "collision/pairs/dormant.h"
#include "collision/query/index.h"
#include "world/schedule/schedule.h"

/* In metres. */
#define SPECULATIVE_DISTANCE 0.02F

/* What decides when the bodies are next sorted. */
typedef struct sort_history {
    uint32_t age;       /* steps since the last sort */
    uint32_t displaced; /* rows added or moved since */
    uint32_t boundary;  /* in the first step after it */
    uint32_t blind;     /* it knew too few contacts to see the islands */
} sort_history;

struct scree_world {
    scree_world_def def;
    heap heap;
    arena arena;
    team team;
    const struct kernels *kernels;

    geometries geometries;
    bodies bodies;
    shapes shapes;
    joints joints;
    joint_plan joint_plan;
    idle_index idle;
    broad_phase broad;
    pair_store pairs;
    dormant_pool dormant;
    tiling tiling;
    schedule_state schedule;
    sort_history sorting;
    events events;
    query_index queries;
    buffer island_labels; /* for drawing */

    uint32_t counts[ACTIVATION_COUNT]; /* of bodies */
    bool has_woken;                    /* some awake shapes may have dormant pairs */

    /* What the next step must redo. Each implies those below it. */
    bool rows_stale;   /* rows were added, removed or moved */
    bool pairs_stale;  /* the pair list names old rows, or an idle box has changed */
    bool plan_stale;   /* the pair list has changed */
    bool joints_stale; /* apart from those: the joints need a new plan */

    bool is_listed;              /* only while scree_worlds_step looks for repeats */
    struct scree_world *staging; /* where a snapshot is read and checked before it is adopted */

    uint64_t steps;
    float last_h;
    stopwatch watch;
};

static inline stage_context world_context(scree_world *world)
{
    return (stage_context){world->kernels, &world->heap, &world->arena, &world->team};
}

static inline float world_length(const scree_world *world, float meters)
{
    return meters * world->def.units_per_meter;
}

/* Notes that `count` awake rows have come, gone or moved. */
static inline void world_disturb(scree_world *world, uint32_t count)
{
    world->rows_stale = true;
    if (world->sorting.displaced < MAX_BODIES)
        world->sorting.displaced += count;
}

/* An empty world, with no heap or settings. */
void world_init(scree_world *world);

/* These two are for arguments that have been checked. */
void world_adopt_def(scree_world *world, const scree_world_def *def);
scree_status world_step(scree_world *world, float dt, uint32_t threads, scree_error *error);

/* A shape row in world coordinates. */
scree_convex world_outline(const scree_world *world, uint32_t shape_row);
