/* The world. Only this layer and the API see it: stages are handed the parts that they need. */
#pragma once

#include <scree/scree.h>

#include "base/error.h"
#include "collision/broad/broad.h"
#include "collision/broad/idle_pairs.h"
#include "collision/contacts/index.h"
#include "collision/events/events.h"
#include "collision/pairs/pairs.h"
#include "collision/query/index.h"
#include "dynamics/sort_history.h"
#include "world/schedule/schedule.h"

/* In metres, for bodies of 1 m; see step_settings. */
#define SPECULATIVE_DISTANCE 0.02F
#define CONTACT_TOLERANCE 0.0005F

struct scree_world {
    scree_world_def def;
    heap heap;
    arena arena;
    team team;
    const struct kernels *kernels;

    /* State. A snapshot holds these, and a result depends on nothing else. */
    geometries geometries;
    bodies bodies;
    shapes shapes;
    joints joints;
    contact_store contacts;
    events events;
    list passing;        /* see one_way.h */
    list running_masses; /* see mass.h */
    tiling tiling;       /* but for its pairs */
    sort_history sorting;
    solver_totals totals; /* of the last step */
    uint64_t steps;
    float unevenness; /* see step_pace */

    /* Derived from the state; see invalidate.h. */
    uint32_t stale;
    features features;
    idle_index idle, idle_sensors;
    idle_index sleepers; /* kept once a kinematic body has had to search for them */
    idle_pairs idle_pairs;
    pair_store pairs;
    joint_plan joint_plan;
    list next_passing; /* of the step in progress */

    /* Derived on demand, by const calls. */
    locked_heap shared;
    query_index queries;
    contact_index contact_index;
    surface_cache surfaces;
    _Atomic bool has_unplaced_pieces;

    broad_phase broad;
    batch_forecast forecast;
    uint64_t wakes_expected_until; /* a step; see step_expects_wakes */
    stopwatch watch;
    buffer island_labels;        /* for drawing */
    bool is_listed;              /* only while scree_worlds_step looks for repeats */
    struct scree_world *staging; /* where a snapshot is read and checked before it is adopted */
};

/* An empty world, with no heap or settings. */
void world_init(scree_world *world);

/* An empty world on the definition's allocator, or null. The definition must have been checked. */
scree_world *world_create(const scree_world_def *def);
void world_destroy(scree_world *world); /* null is allowed */

/* Frees all that a world holds, but for its staging world. Most of it came from `heap`. */
void world_free_contents(scree_world *world, heap *heap);
void world_free_staging(scree_world *world);

/* The definition must have been checked. */
void world_adopt_def(scree_world *world, const scree_world_def *def);

/* See copies.h. */
static inline bool is_shard(const scree_world *world)
{
    return world->shapes.copies.count;
}

static inline step_history world_history(const scree_world *world, uint32_t copy)
{
    return is_shard(world) ? world->shapes.copies.history[copy]
                           : (step_history){world->steps, world->contacts.h, world->unevenness};
}

static inline stage_context world_context(scree_world *world)
{
    return (stage_context){world->kernels, &world->heap, &world->arena, &world->team};
}

/* A length or speed that is the same for bodies of any size, such as a range, in world units. */
static inline float world_units(const scree_world *world, float meters)
{
    return meters * world->def.units_per_meter;
}

/* The y of the unit vector that points up. */
static inline float world_up(const scree_world *world)
{
    return world->def.y_down ? -1 : 1;
}

/* Each of these takes a number that suits bodies of 1 m, and gives the one that suits this world's,
 * in its units. Under the same gravity, a scene L times as large moves in the same way if its times
 * and speeds are sqrt(L) times as large. */
static inline float scaled_length(const scree_world *world, float meters)
{
    return world_units(world, meters) * world->def.body_size;
}

static inline float scaled_speed(const scree_world *world, float meters_per_second)
{
    return world_units(world, meters_per_second) * sqrtf(world->def.body_size);
}

static inline float scaled_time(const scree_world *world, float seconds)
{
    return seconds * sqrtf(world->def.body_size);
}

static inline float scaled_frequency(const scree_world *world, float hertz)
{
    return hertz / sqrtf(world->def.body_size);
}

/* With the world's own pairs, which hold during a step. */
static inline narrow_input world_narrow_input(const scree_world *world, const step_settings *step)
{
    return (narrow_input){.kernels = world->kernels,
                          .step = step,
                          .shapes = &world->shapes,
                          .bodies = &world->bodies,
                          .geometries = &world->geometries,
                          .joints = &world->joints,
                          .pairs = world->pairs.now,
                          .idle = &world->idle,
                          .surfaces = (surface_cache *)&world->surfaces,
                          .passing = world->next_passing};
}

/* See scree_world_hash. Of the bodies in these slots. */
uint64_t world_hash(const scree_world *world, span slots);

/* A shape row in world coordinates. */
scree_convex world_outline(const scree_world *world, uint32_t shape_row);
