/* A block of swept discs goes down a quadtree, and meets what it would by trying every box. */
#include "fixture.h"

#include "collision/broad/quadtree.h"
#include "kernels.h"

#include <criterion/criterion.h>

enum { BOXES = 3000 };

static aabb box[BOXES];

typedef struct tally {
    hit_list list;
    uint32_t discs[BOXES], total;
} tally;

static bool count_crossings(hit_list *list)
{
    tally *t = (tally *)list;
    for (uint32_t i = 0; i < list->count; i++) {
        cr_assert(list->b[i] != 0 && t->discs[list->a[i]] == 0);
        t->discs[list->a[i]] = list->b[i];
    }
    t->total += list->count;
    list->count = 0;
    return true;
}

/* Each path runs from one box a share of the way to another. */
static disc_block paths_among_boxes(float share)
{
    disc_block block = {0};
    for (size_t i = 0; i < SWEEP_BLOCK; i++) {
        aabb from = box[90 * i], to = box[BOXES - 1 - 70 * i];
        block.x[i] = from.min_x;
        block.y[i] = from.max_y;
        block.shift_x[i] = share * (to.min_x - from.min_x);
        block.shift_y[i] = share * (to.min_y - from.max_y);
        block.radius[i] = 0.1F * (float)(i % 5 + 1);
    }
    return block;
}

static uint32_t check_descent(const sweep_kernels *kernels, const quadtree *tree, float share,
                              uint32_t mask)
{
    const disc_block block = paths_among_boxes(share);
    tally found = {.list.drain = count_crossings};
    kernels->cross_tree(&block, mask, tree, &found.list);
    count_crossings(&found.list);
    uint32_t wrong = 0;
    for (uint32_t i = 0; i < BOXES; i++)
        wrong += found.discs[i] != kernels->cross_box(&block, mask, &box[i]);
    cr_assert_eq(wrong, 0);
    return found.total;
}

Test(path_descent, it_lists_each_crossed_box_once_with_all_its_discs)
{
    uint64_t seed = 1;
    uint32_t most = 0;
    for (uint32_t variant = 0; variant < RIG_VARIANTS * SPREADS; variant++) {
        for (uint32_t i = 0; i < BOXES; i++)
            box[i] = random_box(&seed, (spread)(variant / RIG_VARIANTS), i, BOXES);
        rig rig;
        rig_open(&rig, variant % RIG_VARIANTS);
        quadtree tree;
        cr_assert(quadtree_build((quad_source){box, NULL, BOXES, QUADTREE_LEAF_SIZE}, &rig.context,
                                 &tree));
        const sweep_kernels *kernels = rig.context.kernels->sweep;
        cr_assert_gt(check_descent(kernels, &tree, 0.01F, 0x80F10006), 0);
        uint32_t crossed = check_descent(kernels, &tree, 1, UINT32_MAX);
        most = crossed > most ? crossed : most;
        rig_close(&rig);
    }
    cr_assert_gt(most, HIT_ROOM);
}
