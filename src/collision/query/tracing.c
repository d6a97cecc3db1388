#include "collision/query/tracing.h"

#include "kernels.h"

static void trace_pending(const query_scene *scene, tracer *tracer)
{
    const pending_item *pending = scene->index->recent.pending.data;
    for (uint32_t i = 0; i < scene->index->recent.pending_count && tracer->limit >= 0; i++)
        if (aabb_overlaps(tracer_sweep(tracer, tracer->limit), pending[i].box))
            tracer->visit(tracer, pending[i].id);
}

/* Whether their paths are close enough to be traced as a packet, like the beams of one scan. */
static bool are_coherent(tracer *const tracers[BUNDLE])
{
    const tracer *first = tracers[0];
    float length = vec2_taxicab(first->translation);
    for (uint32_t k = 1; k < BUNDLE; k++) {
        vec2 translation = tracers[k]->translation;
        float apart = vec2_taxicab(vec2_sub(tracers[k]->origin, first->origin)) +
                      vec2_taxicab(vec2_sub(translation, first->translation));
        if (apart >= length / 4 ||
            runs_backwards(translation.x) != runs_backwards(first->translation.x) ||
            runs_backwards(translation.y) != runs_backwards(first->translation.y))
            return false;
    }
    return true;
}

/* The children whose boxes the path overlaps, and which are not wholly to one side of its line. */
static uint32_t crosses_node(const void *context, const box_node *node)
{
    const tracer *path = context;
    uint32_t bits = path->limit < 0 ? 0 : node_overlaps(node, tracer_sweep(path, path->limit));
    vec2 along = path->translation;
    for (uint32_t left = bits; left; left &= left - 1) {
        int k = __builtin_ctz(left);
        vec2 low = vec2_sub((vec2){node->min_x[k], node->min_y[k]}, path->origin);
        vec2 high = vec2_sub((vec2){node->max_x[k], node->max_y[k]}, path->origin);
        vec2 half = vec2_add(vec2_scale(vec2_sub(high, low), 0.5F), path->half);
        float aside = fabsf(vec2_cross(along, vec2_scale(vec2_add(low, high), 0.5F)));
        if (aside > 1.001F * (fabsf(along.x) * half.y + fabsf(along.y) * half.x))
            bits &= ~(1U << k);
    }
    return bits;
}

static void visit_traced(void *context, uint32_t slot)
{
    tracer *path = context;
    if (path->limit >= 0)
        path->visit(path, slot);
}

/* A copy has few pieces that can be awake, and each is tried that its body's disc may hold. */
static void trace_copy(const query_scene *scene, tracer *path)
{
    const shapes *shapes = scene->shapes;
    const copy_trees *trees = &scene->idle->copies;
    copy_trees_search(trees, scene->copy, crosses_node, path, visit_traced, path);
    for (uint32_t leaf = trees->layout->statics; leaf < trees->layout->leaves; leaf++) {
        uint32_t slot = scene->copy << trees->piece_bits | trees->layout->slot_of_leaf[leaf];
        uint32_t row = shapes->table.row_of_slot[slot];
        if (row >= shapes->awake)
            continue;
        uint32_t body = shape_body_row(shapes, scene->bodies, row);
        /* A body's reach leaves out its sensors. */
        float reach =
            shapes->role[row] & ROLE_SENSOR ? INFINITY : scene->bodies->traits[body].reach;
        aabb around =
            aabb_grown(aabb_of_point(scene->bodies->pose[body].center), reach + scene->skin);
        if (aabb_overlaps(around, tracer_sweep(path, path->limit)))
            visit_traced(path, slot);
    }
}

void trace_scene(const query_scene *scene, tracer *const *tracers, uint32_t count)
{
    if (scene->shapes->copies.count) {
        for (uint32_t k = 0; k < count; k++)
            trace_copy(scene, tracers[k]);
        return;
    }
    bool together = count == BUNDLE && are_coherent(tracers);
    const query_index *index = scene->index;
    for (const labelled_tree *tree = index->trees; tree < index->trees + index->tree_count;
         tree++) {
        if (together) {
            scene->kernels->trace_bundle(tree, tracers);
            continue;
        }
        for (uint32_t k = 0; k < count; k++)
            if (tree->classes & tracers[k]->classes)
                scene->kernels->trace(tree, tracers[k]);
    }
    for (uint32_t k = 0; k < count; k++)
        trace_pending(scene, tracers[k]);
}
