/* What every strategy is given, and the form of its result. */
#pragma once

#include "collision/broad/idle_index.h"
#include "data/colliders.h"
#include "data/records.h"
#include "tree_kernels.h"

/* Boxes are finite and named by their rows. Two make a pair when they overlap, at least one is
 * `moved`, their bodies differ, their colliders collide, neither is a sensor and not both are
 * fixed.
 */
typedef struct broad_input {
    const aabb *box;
    const uint8_t *moved;           /* 0 or 1 for each active row */
    const uint32_t *body;           /* below 2^28; null: each box has its own */
    const collision_filter *filter; /* null: all collide */
    const int32_t *group;           /* null: all are 0, as they are with no filters */
    const uint16_t *role;           /* null: none is a sensor, and no active one is fixed */
    bool has_sensors;
    uint32_t kinematic; /* so many of the last active rows are fixed, and no other active ones */
    uint32_t count;     /* up to 2^28 */
    /* Rows from `active` on have not moved, and are exactly the contents of `idle`, refreshed,
     * where id i is row row_of_id[i]. `hybrid` never passes over them. */
    uint32_t active;
    const idle_index *idle;
    const idle_index *sleepers;     /* those of `idle` that are not fixed; null if there are none */
    const struct idle_pairs *known; /* null, or all the pairs with idle rows */
    const uint32_t *row_of_id;
    /* Null, or one for each active row, kept from call to call. All those rows must have moved. */
    neighbourhood *near;
    uint64_t max_pairs;
} broad_input;

/* There must be filters. */
static inline collider collider_of_row(const broad_input *input, uint32_t row)
{
    return (collider){input->filter[row], input->group ? input->group[row] : 0};
}

static inline bool is_sensor_row(const broad_input *input, uint32_t row)
{
    return input->has_sensors && (input->role[row] & ROLE_SENSOR);
}

/* Row a < `active` pairs with rows partner[first[a]] to partner[first[a + 1] - 1], which are
 * above a and ascending. */
typedef struct broad_pairs {
    const uint32_t *first;
    const uint32_t *partner;
    uint32_t count;
    uint64_t refused; /* overlaps that were found and made no pair, which measures wasted work */
} broad_pairs;

/* The strategy's settings, and what it keeps between calls to go faster. That never affects a
 * result, and rows may mean other boxes in each call. A zeroed one is ready. */
typedef struct broad_phase {
    scree_strategy strategy;
    uint32_t quadtree_capacity;
    float grid_cell_size; /* 0: chosen from the boxes */
    scree_vec2 grid_cell; /* the width and height in the last search, or 0 if it had no grid */
    uint32_t pair_room;   /* enough for the most pairs that a call has found */
    bool used_cohorts;    /* in the last search by strips */
} broad_phase;
