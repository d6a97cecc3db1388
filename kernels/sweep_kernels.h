/* The kernels that find which swept shapes can meet. Each shape is the disc that holds it, on a
 * straight path, so every test has a closed form. */
#pragma once

#include "isa.h"
#include "quad_nodes.h"
#include "swept_discs.h"

/* Those that take a mask test only its discs, and return the ones that pass. */
typedef struct sweep_kernels {
    /* Fills a block from its first `count` rows. */
    void (*fill)(const disc_source *source, uint32_t count, disc_block *block);

    sweep_bounds (*bound)(const disc_block *block, uint32_t mask);

    /* The entries that can need a sweep against `other`. */
    uint32_t (*overlap)(const bounds_block *block, const sweep_bounds *other);

    /* The discs that cross a box. */
    uint32_t (*cross_box)(const disc_block *block, uint32_t mask, const aabb *box);

    /* Lists each item whose box any of them cross: its id in `a`, and those discs in `b`. */
    void (*cross_tree)(const disc_block *block, uint32_t mask, const quadtree *tree,
                       hit_list *crossings);

    /* The discs that no face keeps clear of the piece. */
    uint32_t (*cross_faces)(const disc_block *block, uint32_t mask, const swept_faces *piece);

    /* The discs that touch `disc` after time `from`, with more of their relative travel still to go
     * than both allowances, and than `least`. */
    uint32_t (*meet)(const disc_block *block, uint32_t mask, const swept_disc *disc, float from,
                     float least);

    /* The same from time 0 for each disc of `own`, against those of `other`, where either is fast.
     * Returns the discs that meet any, and sets `met` for those alone. If the two are one block,
     * a disc meets only those before it. */
    uint32_t (*meet_blocks)(const disc_block *own, const sweep_bounds *own_bounds,
                            const disc_block *other, const sweep_bounds *other_bounds, float least,
                            uint32_t met[SWEEP_BLOCK]);
} sweep_kernels;

extern const sweep_kernels EIGHT_LANE_KERNEL(sweep_kernels);
