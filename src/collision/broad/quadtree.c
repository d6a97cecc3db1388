#include "collision/broad/quadtree.h"

#include "kernels.h"

#include <float.h>
#include <string.h>

enum { ITEMS_PER_TASK = 4096 };

typedef struct builder {
    const quad_plan *plan;
    quadtree tree;
} builder;

static void fill_chunk(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    const builder *job = context;
    const quad_plan *plan = job->plan;
    span run = chunk_span(plan->source.count, ITEMS_PER_TASK, chunk);
    plan->context->kernels->tree->fill_items(&job->tree.items, plan->source.box, plan->source.ids,
                                             plan->order, run.begin, run.end);
}

/* Turns splits into branches. The top of the tree must come after all the subtrees. */
static void build_branches(const builder *job, const quad_subtree *subtree)
{
    const quad_plan *plan = job->plan;
    uint32_t leaf_size = plan->source.leaf_size;
    uint32_t subtree_size = subtree == &plan->top ? SUBTREE_ITEMS : 0;
    const quad_subtree *next_subtree = plan->subtrees;
    uint32_t next_branch = subtree->root + 1;
    for (uint32_t i = 0; i < subtree->count; i++) {
        quad_branch *branch = &job->tree.branches[subtree->root + i];
        const uint32_t *edge = subtree->splits[i].edge;
        memcpy(branch->edge, edge, sizeof branch->edge);
        branch->leaves = 0;
        for (uint32_t q = 0; q < QUADRANTS; q++) {
            uint32_t items = edge[q + 1] - edge[q];
            uint32_t is_leaf = items <= leaf_size;
            if (items <= subtree_size && !is_leaf) {
                branch->child[q] = next_subtree++->root;
                continue;
            }
            branch->leaves |= is_leaf << q;
            branch->child[q] = is_leaf ? QUADRANTS * (subtree->root + i) + q : next_branch;
            next_branch += 1 - is_leaf;
        }
    }
    plan->context->kernels->tree->fit_branches(&job->tree, subtree->root,
                                               subtree->root + subtree->count);
}

static void build_subtree(void *context, uint32_t index, uint32_t worker)
{
    (void)worker;
    const builder *job = context;
    build_branches(job, &job->plan->subtrees[index]);
}

static size_t branch_bytes(const quad_plan *plan)
{
    return whole_lines(plan->branch_count * sizeof(quad_branch));
}

size_t quadtree_bytes(const quad_plan *plan)
{
    return branch_bytes(plan) +
           COLUMN_ARRAYS * ((size_t)plan->source.count + COLUMN_PADDING) * sizeof(uint32_t);
}

quadtree quadtree_build_in(void *memory, const quad_plan *plan)
{
    box_columns items = columns_in((char *)memory + branch_bytes(plan), plan->source.count);
    builder job = {plan, {items, memory, plan->branch_count}};
    team *team = plan->context->team;
    team_for(team, chunk_count(items.count, ITEMS_PER_TASK), fill_chunk, &job);
    team_for(team, plan->subtree_count, build_subtree, &job);
    build_branches(&job, &plan->top);
    return job.tree;
}

bool quadtree_build_below(quad_source source, uint32_t depth, const stage_context *context,
                          quadtree *tree)
{
    quad_plan plan;
    if (!quad_plan_make(source, depth, context, &plan))
        return false;
    void *memory = arena_take(context->arena, quadtree_bytes(&plan), 1);
    if (memory)
        *tree = quadtree_build_in(memory, &plan);
    return memory;
}

bool quadtree_build(quad_source source, const stage_context *context, quadtree *tree)
{
    return quadtree_build_below(source, 0, context, tree);
}

static void visit_leaf(const box_columns *items, const uint32_t *edge, aabb box,
                       quadtree_visitor *visit, void *context)
{
    for (uint32_t first = edge[0]; first < edge[1]; first += 8) {
        uint32_t left = edge[1] - first;
        uint32_t hit_bits = four_overlaps(items, first, box) | four_overlaps(items, first + 4, box)
                                                                   << 4;
        for (hit_bits &= (1U << (left < 8 ? left : 8)) - 1; hit_bits; hit_bits &= hit_bits - 1)
            visit(context, items->tag[first + (uint32_t)__builtin_ctz(hit_bits)]);
    }
}

void quadtree_visit(const quadtree *tree, aabb box, quadtree_visitor *visit, void *context)
{
    /* An infinite box would overlap even NO_BOX. */
    box.max_x = box.max_x < FLT_MAX ? box.max_x : FLT_MAX;
    uint32_t waiting[QUADRANTS * QUAD_MAX_DEPTH];
    waiting[0] = 0;
    for (uint32_t count = tree->items.count > 0; count > 0;) {
        quad_branch *branch = &tree->branches[waiting[--count]];
        box_columns bounds = {branch->min_x, branch->min_y, branch->max_x, branch->max_y, NULL, 0};
        uint32_t hit_bits = four_overlaps(&bounds, 0, box);
        for (uint32_t deeper = hit_bits & ~branch->leaves; deeper; deeper &= deeper - 1)
            waiting[count++] = branch->child[__builtin_ctz(deeper)];
        for (hit_bits &= branch->leaves; hit_bits; hit_bits &= hit_bits - 1)
            visit_leaf(&tree->items, branch->edge + __builtin_ctz(hit_bits), box, visit, context);
    }
}
