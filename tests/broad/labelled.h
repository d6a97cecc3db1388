/* A labelled tree whose classes follow from the boxes, so that a test can work them out again. */
#pragma once

#include "fixture.h"

#include "collision/broad/quadtree.h"

#include <criterion/criterion.h>

/* Classes lie in stripes, so that some quadrants are pure and others mixed. */
static inline uint32_t plain_class(aabb box)
{
    return 1U << (uint32_t)fabsf(box.min_x / 4 + 100) % 32;
}

/* Item i has id i, and is on body i / 3. It is all in the arena. */
static inline labelled_tree plain_labelled_tree(rig *rig, const aabb *box, uint32_t count,
                                                uint32_t leaf_size)
{
    labelled_tree made = {0};
    cr_assert(
        quadtree_build((quad_source){box, NULL, count, leaf_size}, &rig->context, &made.tree));
    uint32_t quadrants = QUADRANTS * made.tree.branch_count;
    made.quadrant_classes = ARENA_ARRAY(&rig->arena, uint32_t, quadrants);
    made.item_class = ARENA_ARRAY(&rig->arena, uint32_t, count);
    made.body = ARENA_ARRAY(&rig->arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        made.item_class[i] = plain_class(box[made.tree.items.tag[i]]);
        made.body[i] = made.tree.items.tag[i] / 3;
    }
    for (uint32_t name = 0; name < quadrants; name++) {
        const uint32_t *edge = leaf_edges(&made.tree, name);
        made.quadrant_classes[name] = 0;
        for (uint32_t i = edge[0]; i < edge[1]; i++)
            made.quadrant_classes[name] |= made.item_class[i];
    }
    return made;
}
