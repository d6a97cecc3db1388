#include "labelled.h"

#include <criterion/criterion.h>

enum { BOXES = 700 };

typedef struct tally {
    tracer tracer;
    uint8_t visits[BOXES];
} tally;

static void count_visit(tracer *tracer, uint32_t id)
{
    ((tally *)tracer)->visits[id]++;
}

/* By separating axes: x, y, and the one across the path. */
static double plain_gap(const tracer *t, aabb box)
{
    vec2 way = vec2_scale(t->translation, t->limit / 2);
    vec2 half = {(box.max_x - box.min_x) / 2, (box.max_y - box.min_y) / 2};
    vec2 apart = vec2_sub((vec2){box.min_x + half.x, box.min_y + half.y}, vec2_add(t->origin, way));
    half = vec2_add(half, t->half);
    float across = fabsf(vec2_cross(way, apart)) - half.x * fabsf(way.y) - half.y * fabsf(way.x);
    return (double)fmaxf(
        fmaxf(fabsf(apart.x) - half.x - fabsf(way.x), fabsf(apart.y) - half.y - fabsf(way.y)),
        across / vec2_length(way));
}

static uint32_t faults(const tally *t, const aabb *box)
{
    uint32_t wrong = 0;
    for (uint32_t i = 0; i < BOXES; i++) {
        if (!(plain_class(box[i]) & t->tracer.classes)) {
            wrong += t->visits[i];
            continue;
        }
        double gap = plain_gap(&t->tracer, box[i]);
        wrong += fabs(gap) > 1e-4 && t->visits[i] != (gap < 0);
    }
    return wrong;
}

static uint32_t bundle_faults(const rig *rig, const labelled_tree *tree, const aabb *box,
                              tracer first)
{
    tally tallies[BUNDLE];
    tracer *tracers[BUNDLE];
    for (int k = 0; k < BUNDLE; k++) {
        tallies[k] = (tally){.tracer = first};
        tracers[k] = &tallies[k].tracer;
        first.origin.y += 0.3F;
        first.classes = ~first.classes;
        first.translation.x *= 1.1F;
    }
    rig->context.kernels->trace_bundle(tree, tracers);
    uint32_t wrong = 0;
    for (int k = 0; k < BUNDLE; k++)
        wrong += faults(&tallies[k], box);
    return wrong;
}

Test(trace, visits_once_each_box_in_the_way)
{
    for (uint32_t variant = 0; variant < RIG_VARIANTS; variant++) {
        rig rig;
        rig_open(&rig, variant);
        uint64_t seed = 5;
        aabb box[BOXES];
        for (uint32_t i = 0; i < BOXES; i++) {
            float x = random_between(&seed, -20, 20);
            float y = random_between(&seed, -20, 20);
            box[i] = (aabb){x, y, x + random_between(&seed, 0, 2), y + 1};
        }
        labelled_tree tree = plain_labelled_tree(&rig, box, BOXES, 3 + 5 * variant);
        for (uint32_t k = 0; k < 200; k++) {
            float r[4];
            for (int i = 0; i < 4; i++)
                r[i] = random_between(&seed, -20, 20);
            tally t = {.tracer = {{r[0], r[1]},
                                  {k % 5 ? r[2] : 0, k % 7 ? r[3] : 0},
                                  {(float)(k % 2), (float)(k % 3)},
                                  k % 4 ? 1 : 0.5F,
                                  count_visit,
                                  k % 3 ? random_below(&seed, UINT32_MAX) : UINT32_MAX}};
            rig.context.kernels->trace(&tree, &t.tracer);
            cr_assert_eq(faults(&t, box), 0);
            cr_assert_eq(bundle_faults(&rig, &tree, box, t.tracer), 0);
        }
        arena_rewind(&rig.arena, 0);
        rig_close(&rig);
    }
}
