/* Swept shapes in memory, as the kernels make and test them. */
#pragma once

#include "data/outcomes.h"
#include "narrow_kernels.h"

/* A mask has a bit for each entry of a block. */
enum { SWEEP_BLOCK = 32 };

/* The allowance of a bullet, which outweighs any other. */
#define NO_ALLOWANCE (-1e30F)

/* How far a body may move against another that does not move and still be left to the solver. The
 * sum for two is under that of their inner radii, so neither gets to the other's middle. */
static inline float allowance_of(float safe_travel, float speculative)
{
    return safe_travel + (safe_travel - speculative / 2) / 2;
}

/* At time t of the step, from 0 to 1, its centre is at center + t * shift. */
typedef struct swept_disc {
    vec2 center, shift;
    float radius;
    float swing; /* how far rotation moves any point of the shape */
    float allowance;
    uint32_t group; /* two discs of one group never meet */
} swept_disc;

typedef struct disc_block {
    alignas(64) float x[SWEEP_BLOCK];
    float y[SWEEP_BLOCK], shift_x[SWEEP_BLOCK], shift_y[SWEEP_BLOCK];
    float radius[SWEEP_BLOCK], swing[SWEEP_BLOCK], allowance[SWEEP_BLOCK];
    uint32_t group[SWEEP_BLOCK];
    uint32_t row[SWEEP_BLOCK]; /* of the shape; spare entries repeat another */
    uint32_t solid, fast;      /* masks: those that take part, and those of them that are fast */
} disc_block;

static inline swept_disc disc_in(const disc_block *block, uint32_t i)
{
    return (swept_disc){{block->x[i], block->y[i]}, {block->shift_x[i], block->shift_y[i]},
                        block->radius[i],           block->swing[i],
                        block->allowance[i],        block->group[i]};
}

/* Of some discs. For each, the length of its shift less `shift`, plus its swing, exceeds its
 * allowance by at most `excess`, which is mostly negative. Two sets can need a sweep only if their
 * paths overlap, and the distance between their shifts plus both excesses is positive. So bodies
 * that move together are rejected together. */
typedef struct sweep_bounds {
    aabb paths;
    vec2 shift;
    float excess;
} sweep_bounds;

#define NO_SWEEP_BOUNDS ((sweep_bounds){NO_BOX, {0, 0}, -INFINITY})

typedef struct bounds_block {
    float min_x[SWEEP_BLOCK], min_y[SWEEP_BLOCK], max_x[SWEEP_BLOCK], max_y[SWEEP_BLOCK];
    float shift_x[SWEEP_BLOCK], shift_y[SWEEP_BLOCK], excess[SWEEP_BLOCK];
} bounds_block;

static inline sweep_bounds bounds_in(const bounds_block *level, uint32_t entry)
{
    const bounds_block *block = &level[entry / SWEEP_BLOCK];
    uint32_t i = entry % SWEEP_BLOCK;
    return (sweep_bounds){{block->min_x[i], block->min_y[i], block->max_x[i], block->max_y[i]},
                          {block->shift_x[i], block->shift_y[i]},
                          block->excess[i]};
}

typedef struct disc_source {
    shape_view shapes; /* with the poses that the step ends with */
    const body_pose *start;
    const uint32_t *body_row;
    const uint16_t *role;
    const body_traits *traits;
    const body_activity *activity;
    const uint32_t *piece_count; /* of body i, at 2 * i */
    body_outcomes outcomes;
    uint32_t dynamic; /* rows from here on are kinematic, and make one group */
    float speculative;
    const pose_residue *start_residue;
} disc_source;

/* A convex piece whose vertices are measured from `origin`, and which moves by `shift`. */
typedef struct swept_faces {
    const vec2 *vertex, *normal;
    uint32_t count;
    float radius;
    vec2 origin, shift;
    float graze; /* a disc may enter it this far, or by a quarter of its own radius if less */
} swept_faces;
