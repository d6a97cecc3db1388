#include "collision/query/labels.h"

void labels_note_reach(label_summary *summary, const query_scene *scene, uint32_t row, aabb box)
{
    vec2 center = scene->bodies->pose[shape_body_row(scene->shapes, scene->bodies, row)].center;
    vec2 farthest = {larger(box.max_x - center.x, center.x - box.min_x),
                     larger(box.max_y - center.y, center.y - box.min_y)};
    summary->reach = larger(summary->reach, farthest.x + farthest.y +
                                                vec2_taxicab(scene->shapes->core[row].origin));
}

static void label_items(const labelled_tree *out, uint32_t first, const query_scene *scene,
                        label_summary *summary)
{
    const shapes *shapes = scene->shapes;
    const box_columns *items = &out->tree.items;
    for (uint32_t i = first; i < items->count + COLUMN_PADDING; i++) {
        if (i >= items->count || items->min_x[i] > items->max_x[i]) {
            out->item_class[i] = out->shape[i] = out->body[i] = 0;
            continue;
        }
        uint32_t row = shapes->table.row_of_slot[items->tag[i]];
        piece_sort sort = {shapes->filter[row], piece_traits(shapes, scene->bodies, row)};
        out->item_class[i] = classes_enter(&summary->classes, sort);
        out->shape[i] = shapes->role[row] & ROLE_PIECE ? shapes->detail[row].whole : items->tag[i];
        out->body[i] = shapes->body[row];
        labels_note_reach(summary, scene, row, quadtree_item(&out->tree, i));
    }
}

static uint32_t union_of(const uint32_t *sets, uint32_t begin, uint32_t end)
{
    uint32_t all = 0;
    for (uint32_t i = begin; i < end; i++)
        all |= sets[i];
    return all;
}

/* Returns the classes under a branch. Of the branches before `first_new`, only those that join the
 * pages of a gradual tree can have gained any. */
static uint32_t label_branch(const labelled_tree *out, uint32_t at, uint32_t first_new)
{
    const quad_branch *branch = &out->tree.branches[at];
    uint32_t *classes = out->quadrant_classes + QUADRANTS * at;
    for (uint32_t q = 0; (at >= first_new || !branch->edge[QUADRANTS]) && q < QUADRANTS; q++)
        classes[q] = branch->leaves >> q & 1
                         ? union_of(out->item_class, branch->edge[q], branch->edge[q + 1])
                         : label_branch(out, branch->child[q], first_new);
    return union_of(classes, 0, QUADRANTS);
}

static bool reserve_words(buffer *words, heap *heap, size_t count, size_t kept)
{
    return buffer_reserve(words, heap, (count + COLUMN_PADDING) * sizeof(uint32_t),
                          kept * sizeof(uint32_t));
}

bool labels_extend(tree_labels *labels, const quadtree *tree, const query_scene *scene,
                   label_summary *summary, heap *heap, labelled_tree *out)
{
    uint32_t items = tree->items.count;
    size_t quadrants = (size_t)QUADRANTS * tree->branch_count;
    bool has_grown = labels->items < items;
    if (has_grown &&
        !(reserve_words(&labels->quadrant_classes, heap, quadrants, QUADRANTS * labels->branches) &&
          reserve_words(&labels->item_class, heap, items, labels->items) &&
          reserve_words(&labels->shape, heap, items, labels->items) &&
          reserve_words(&labels->body, heap, items, labels->items))) {
        labels_forget(labels);
        return false;
    }
    *out = (labelled_tree){.tree = *tree,
                           .quadrant_classes = labels->quadrant_classes.data,
                           .item_class = labels->item_class.data,
                           .shape = labels->shape.data,
                           .body = labels->body.data};
    if (has_grown) {
        label_items(out, labels->items, scene, summary);
        label_branch(out, 0, labels->branches);
        memset(out->quadrant_classes + quadrants, 0, COLUMN_PADDING * sizeof(uint32_t));
        labels->items = items;
        labels->branches = tree->branch_count;
    }
    out->classes = union_of(out->quadrant_classes, 0, QUADRANTS);
    return true;
}

void labels_free(tree_labels *labels, heap *heap)
{
    buffer_free(&labels->quadrant_classes, heap);
    buffer_free(&labels->item_class, heap);
    buffer_free(&labels->shape, heap);
    buffer_free(&labels->body, heap);
}
