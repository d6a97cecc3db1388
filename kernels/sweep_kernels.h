/* The kernels that find which swept shapes can meet. Each shape is the disc that holds it, on a
 * straight path, so every test has a closed form. */
#pragma once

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

    /* The discs that no face keeps clear of the piece. */
    uint32_t (*cross_faces)(const disc_block *block, uint32_t mask, const swept_faces *piece);

    /* The discs that touch `disc` after time `from`, with more of their relative travel still to go
     * than both allowances, and than `least`. */
    uint32_t (*meet)(const disc_block *block, uint32_t mask, const swept_disc *disc, float from,
                     float least);
} sweep_kernels;

extern const sweep_kernels sweep_kernels_baseline, sweep_kernels_avx2;
