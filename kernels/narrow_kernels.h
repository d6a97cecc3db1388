/* The kernels that bound shapes and make the manifolds of pairs. */
#pragma once

#include "base/team.h"
#include "data/aabb.h"
#include "data/batches.h"
#include "data/pairs.h"
#include "isa.h"
#include "quad_nodes.h"

typedef struct shape_view {
    const piece_core *core; /* by shape row */
    const uint8_t *kind;
    const hull *hull;
    const body_pose *pose; /* by body row */
    const pose_residue *residue;
} shape_view;

typedef struct refit_input {
    shape_view shapes;
    const uint32_t *body_row;
    const body_velocity *velocity;
    float skin;   /* a box holds everything this near its shape */
    float margin; /* and is made larger by this much */
    float dt;
    float lookahead_time; /* unless 0, a box that may not last this many seconds is renewed too */
} refit_input;

/* Renews the box of each shape that has left its own, sets its `moved` to 1, and returns how many
 * of the rows are marked. */
typedef uint32_t refit_kernel(const refit_input *input, span rows, aabb *box, uint8_t *moved);

typedef struct refit_items_input {
    shape_view shapes;                          /* with at least one shape */
    const uint32_t *row_of_piece, *row_of_body; /* by slot */
    float skin;
} refit_items_input;

/* Fits each of those items to the piece whose slot is its tag, with no margin. The dead get NO_BOX.
 * The span is rounded up to whole lanes. */
typedef void refit_items_kernel(const refit_items_input *input, const labelled_tree *tree,
                                span items);

typedef struct collide_input {
    shape_view shapes;
    const pair_ends *ends;
    float speculative; /* the largest separation that makes a contact */
    /* How much more a's face must separate than b's to be the reference face, so that the choice
     * does not flicker. If either shape is fixed it is b, whose faces are steady. */
    float tolerance;
    /* By body row: what tells two bodies at one point apart, once masked. Null means the row. */
    const uint32_t *body_slot;
    uint32_t slot_mask;
} collide_input;

/* Tests `count` listed pairs whose shapes are of kinds `a` and `b`. Writes a manifold for each that
 * touches, in order, and returns how many. `out` has room for one more than `count`. */
typedef uint32_t collide_kernel(const collide_input *input, piece_kind a, piece_kind b,
                                const uint32_t *list, uint32_t count, manifold *out);

/* A pair is too slow for a near miss to matter if, in a step, it closes by no more than this many
 * tolerances and neither body turns by more than this many radians. */
#define NEAR_MISS_TOLERANCES 2
#define NEAR_MISS_TURN 0.03F

typedef struct near_miss_input {
    const step_settings *step;
    shape_view shapes;
    const pair_ends *ends;
    const body_velocity *velocity;
    const body_traits *traits;
} near_miss_input;

/* Drops the manifolds of pairs that pass without touching. All are of kinds `a` and `b`. Keeps the
 * order of the rest, and returns how many they are. */
typedef uint32_t near_miss_kernel(const near_miss_input *input, piece_kind a, piece_kind b,
                                  manifold *contacts, uint32_t count);

near_miss_kernel EIGHT_LANE_KERNEL(drop_near_misses);
refit_kernel KERNEL(refit);
refit_items_kernel KERNEL(refit_items);
collide_kernel KERNEL(collide);
