#include "collision/query/awake_tree.h"

#include "kernels.h"

enum { CHUNK = 1024 };

static shape_view view_of(const query_scene *scene)
{
    return (shape_view){scene->shapes->core, scene->shapes->kind, scene->geometries->hulls.hull,
                        scene->bodies->pose, scene->bodies->residue};
}

/* The sum of the quadrants' widths and heights, which the cost of a search follows. */
static float spread_of(const quadtree *tree)
{
    four_floats sum = {0};
    for (const quad_branch *b = tree->branches; b < tree->branches + tree->branch_count; b++) {
        four_floats size = *(const four_floats *)b->max_x - *(const four_floats *)b->min_x +
                           (*(const four_floats *)b->max_y - *(const four_floats *)b->min_y);
        sum += (four_floats)((four_integers)size & (size > 0));
    }
    return sum[0] + sum[1] + sum[2] + sum[3];
}

typedef struct row_fitting {
    const query_scene *scene;
    aabb *box;
    uint32_t *body_row;
    uint8_t *moved;
} row_fitting;

/* The step's own boxes are left alone: they decide its pairs, and so its bits. */
static void fit_rows(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    const row_fitting job = *(row_fitting *)context;
    const query_scene *scene = job.scene;
    span rows = chunk_span(scene->shapes->awake, CHUNK, chunk);
    for (uint32_t row = rows.begin; row < rows.end; row++) {
        job.box[row] = NO_BOX;
        job.body_row[row] = shape_body_row(scene->shapes, scene->bodies, row);
        job.moved[row] = 0;
    }
    const refit_input input = {.shapes = view_of(scene),
                               .body_row = job.body_row,
                               .velocity = scene->bodies->velocity,
                               .skin = scene->skin};
    scene->kernels->refit(&input, rows, job.box, job.moved);
}

static bool place_items(awake_tree *awake, uint32_t slots, heap *heap)
{
    buffer *places = &awake->item_of_slot;
    if (slots > awake->slots) {
        size_t known = awake->slots * sizeof(uint32_t);
        if (!buffer_reserve(places, heap, slots * sizeof(uint32_t), known))
            return false;
        memset((char *)places->data + known, 0, slots * sizeof(uint32_t) - known);
        awake->slots = slots;
    }
    const box_columns *items = &awake->labelled.tree.items;
    for (uint32_t i = 0; i < items->count; i++)
        ((uint32_t *)places->data)[items->tag[i]] = i;
    return true;
}

bool awake_tree_build(awake_tree *awake, const query_scene *scene, label_summary *summary,
                      const stage_context *context)
{
    const shapes *shapes = scene->shapes;
    awake->labelled = (labelled_tree){0};
    awake->dead = 0;
    labels_forget(&awake->labels);
    if (!shapes->awake)
        return true;
    row_fitting job = {scene, ARENA_ARRAY(context->arena, aabb, shapes->awake),
                       ARENA_ARRAY(context->arena, uint32_t, shapes->awake),
                       ARENA_ARRAY(context->arena, uint8_t, shapes->awake)};
    if (context->arena->failed)
        return false;
    team_for(context->team, chunk_count(shapes->awake, CHUNK), fit_rows, &job);
    quad_source source = {job.box, shapes->table.slot_of_row, shapes->awake, QUADTREE_LEAF_SIZE};
    quad_plan plan;
    if (!quad_plan_make(source, 0, context, &plan) ||
        !buffer_reserve(&awake->memory, context->heap, quadtree_bytes(&plan), 0))
        return false;
    quadtree tree = quadtree_build_in(awake->memory.data, &plan);
    arena_rewind(context->arena, 0);
    awake->built_spread = spread_of(&tree);
    return labels_extend(&awake->labels, &tree, scene, summary, context->heap, &awake->labelled) &&
           place_items(awake, shapes->table.slots, context->heap);
}

void awake_tree_remove(awake_tree *awake, uint32_t slot)
{
    const box_columns *items = &awake->labelled.tree.items;
    uint32_t i = slot < awake->slots ? ((const uint32_t *)awake->item_of_slot.data)[slot] : NO_SLOT;
    if (i >= items->count || items->tag[i] != slot || !awake->labelled.item_class[i])
        return;
    awake->labelled.item_class[i] = 0;
    awake->dead++;
}

typedef struct item_fitting {
    refit_items_input input;
    refit_items_kernel *refit;
    const labelled_tree *labelled;
} item_fitting;

static void fit_items(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    const item_fitting *job = context;
    job->refit(&job->input, job->labelled,
               chunk_span(job->labelled->tree.items.count, CHUNK, chunk));
}

float awake_tree_refit(const awake_tree *awake, const query_scene *scene, team *team)
{
    const quadtree *tree = &awake->labelled.tree;
    item_fitting job = {{view_of(scene), scene->shapes->table.row_of_slot,
                         scene->bodies->table.row_of_slot, scene->skin},
                        scene->kernels->refit_items,
                        &awake->labelled};
    team_for(team, chunk_count(tree->items.count, CHUNK), fit_items, &job);
    scene->kernels->tree->fit_branches(tree, 0, tree->branch_count);
    return larger(spread_of(tree) / (awake->built_spread + scene->skin) - 1, 0);
}

void awake_tree_free(awake_tree *awake, heap *heap)
{
    labels_free(&awake->labels, heap);
    buffer_free(&awake->memory, heap);
    buffer_free(&awake->item_of_slot, heap);
}
