/* A tree over the pieces that were awake when it was built. It follows a step by fitting the same
 * branches to the new boxes, which costs a fraction of building but lets the quadrants spread. */
#pragma once

#include "collision/query/labels.h"

/* A zeroed one is empty. */
typedef struct awake_tree {
    labelled_tree labelled;
    tree_labels labels;
    buffer memory;
    buffer item_of_slot; /* true only where that item has the slot as its id */
    uint32_t slots, dead;
    float built_spread;
} awake_tree;

/* False if there is no memory, after which it must be built again before any other use. */
bool awake_tree_build(awake_tree *awake, const query_scene *scene, label_summary *summary,
                      const stage_context *context);

/* Does nothing if the piece is absent. */
void awake_tree_remove(awake_tree *awake, uint32_t slot);

/* Returns by what share the quadrants are larger than when it was built. Some piece must be awake.
 */
float awake_tree_refit(const awake_tree *awake, const query_scene *scene, team *team);

void awake_tree_free(awake_tree *awake, heap *heap);
