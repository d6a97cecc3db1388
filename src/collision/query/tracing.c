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

void trace_scene(const query_scene *scene, tracer *const *tracers, uint32_t count)
{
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
