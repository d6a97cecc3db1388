/* Labelling the items and quadrants of a tree. Queries do this for themselves, so a step pays
 * nothing for it. A piece whose filter changes leaves its tree, so a label never goes wrong. */
#pragma once

#include "collision/query/classes.h"
#include "collision/query/scene.h"

/* What the labelling of all trees has found. A zeroed one is ready. */
typedef struct label_summary {
    piece_classes classes;
    float reach; /* no length that went into a piece's box is much greater, but for its position */
} label_summary;

/* A zeroed one has no labels. */
typedef struct tree_labels {
    buffer quadrant_classes, item_class, shape, body;
    uint32_t items, branches; /* that are labelled */
    uint64_t begun;           /* of the idle tier that they describe */
} tree_labels;

static inline void labels_forget(tree_labels *labels)
{
    labels->items = labels->branches = 0;
}

/* Labels what has been added to a tree that is not empty, and whose ids are the slots of pieces.
 * False if there is no memory. */
bool labels_extend(tree_labels *labels, const quadtree *tree, const query_scene *scene,
                   label_summary *summary, heap *heap, labelled_tree *out);

/* Takes a piece that is in no tree into the summary's reach. */
void labels_note_reach(label_summary *summary, const query_scene *scene, uint32_t row, aabb box);

void labels_free(tree_labels *labels, heap *heap);
