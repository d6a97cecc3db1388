/* Seeded boxes, and a stage context whose allocator can be made to refuse. */
#pragma once

#include "base/context.h"
#include "data/aabb.h"
#include "kernels.h"

typedef struct rig {
    heap heap;
    arena arena;
    team team;
    stage_context context;
    uint32_t allocations; /* asked for so far */
    uint32_t refuse;      /* the one to refuse, counting from 1 */
} rig;

/* Every instruction set that this CPU has, on 1 and on 3 threads. */
enum { RIG_VARIANTS = 4 };
void rig_open(rig *rig, uint32_t variant);
/* Fails the test if memory is still held. */
void rig_close(rig *rig);

uint32_t random_below(uint64_t *seed, uint32_t bound);
float random_between(uint64_t *seed, float low, float high);

typedef enum spread {
    SCATTERED,
    TOUCHING_TILES,
    FAR_CLUSTERS,
    WIDE_SIZES,
    WITH_GIANTS,
    WITH_OUTLIERS,
    NEEDLES,
    COLUMN,
    ROW,
    CROSS,
    POINTS,
    HALVING,
    EXTREMES,
    SPREADS
} spread;

/* Box i of `count`. */
aabb random_box(uint64_t *seed, spread spread, uint32_t i, uint32_t count);
