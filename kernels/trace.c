/* The slab test (Kay and Kajiya), on the four quadrants of a branch or eight items of a leaf. */
#include "trace.h"

#include "isa.h"
#include "lane_boxes.h"

/* Along one axis, the box reaches a slab at (its near side - lead) * rate, and leaves it at (its
 * far side - tail) * rate. */
typedef struct axis {
    lanes lead, tail, rate;
    bool backwards;
} axis;

INLINE axis axis_of(lanes origin, lanes translation, lanes half)
{
    /* A finite rate keeps 0 * infinity out of the sums. */
    lanes least = splat(1e-30F);
    lanes rate = divide(splat(1), pick(greater(absolute(translation), least), translation, least));
    lanes ahead = flip_sign(half, rate);
    return (axis){add(origin, ahead), sub(origin, ahead), rate, mask_bits(rate) & 1};
}

INLINE lanes time_in(axis axis, lanes near_side)
{
    return mul(sub(near_side, axis.lead), axis.rate);
}

INLINE lanes time_out(axis axis, lanes far_side)
{
    return mul(sub(far_side, axis.tail), axis.rate);
}

INLINE lanes halves_exchanged(lanes a)
{
    return join(high_half(a), low_half(a));
}

/* A branch keeps four sides in x next to four in y, so one pass serves both axes. */
typedef struct both_axes {
    axis axis;
    lanes backwards;
} both_axes;

INLINE both_axes side_by_side(axis x, axis y)
{
    lanes rate = join(low_half(x.rate), low_half(y.rate));
    return (both_axes){{join(low_half(x.lead), low_half(y.lead)),
                        join(low_half(x.tail), low_half(y.tail)), rate, false},
                       less(rate, zero())};
}

/* Bit q says whether quadrant q is hit, and entry[q] when. */
INLINE uint32_t trace_quadrants(const quad_branch *branch, both_axes xy, float limit, float *entry)
{
    lanes low = load(branch->min_x);
    lanes high = load(branch->max_x);
    lanes in = max(time_in(xy.axis, pick(xy.backwards, high, low)), zero());
    lanes out = min(time_out(xy.axis, pick(xy.backwards, low, high)), splat(limit));
    lanes latest = max(in, halves_exchanged(in));
    store_record(entry, latest);
    uint32_t hit_bits = mask_bits(at_most(latest, out));
    return hit_bits & hit_bits >> QUADRANTS;
}

INLINE void trace_leaf(const labelled_tree *tree, uint32_t leaf, axis x, axis y, tracer *tracer)
{
    const box_columns *items = &tree->tree.items;
    const uint32_t *edge = leaf_edges(&tree->tree, leaf);
    for (uint32_t i = edge[0]; i < edge[1]; i += 8) {
        lanes in = max(time_in(x, load((x.backwards ? items->max_x : items->min_x) + i)),
                       time_in(y, load((y.backwards ? items->max_y : items->min_y) + i)));
        lanes out = min(time_out(x, load((x.backwards ? items->min_x : items->max_x) + i)),
                        time_out(y, load((y.backwards ? items->min_y : items->max_y) + i)));
        in = max(in, zero());
        float entry[8];
        store(entry, in);
        uint32_t present = items_before(i, edge[1]) &
                           in_classes(tree->item_class + i, splat_bits(tracer->classes));
        uint32_t hit_bits = mask_bits(at_most(in, min(out, splat(tracer->limit)))) & present;
        for (; hit_bits; hit_bits &= hit_bits - 1)
            if (entry[__builtin_ctz(hit_bits)] <= tracer->limit)
                tracer->visit(tracer, items->tag[i + (uint32_t)__builtin_ctz(hit_bits)]);
    }
}

void KERNEL(trace)(const labelled_tree *labelled, tracer *tracer)
{
    const quadtree *tree = &labelled->tree;
    const lanes classes = splat_bits(tracer->classes);
    const axis x =
        axis_of(splat(tracer->origin.x), splat(tracer->translation.x), splat(tracer->half.x));
    const axis y =
        axis_of(splat(tracer->origin.y), splat(tracer->translation.y), splat(tracer->half.y));
    const both_axes xy = side_by_side(x, y);
    /* Quadrants are in Morton order, so the direction alone says which comes first. */
    const uint32_t nearest = (uint32_t)x.backwards | (uint32_t)y.backwards << 1;

    /* A place is a child, above a bit that says whether it is a leaf. */
    uint32_t place[QUADRANTS * QUAD_MAX_DEPTH];
    float reached[QUADRANTS * QUAD_MAX_DEPTH];
    place[0] = 0;
    reached[0] = 0;
    for (size_t count = tree->items.count > 0; count > 0;) {
        uint32_t next = place[--count];
        if (reached[count] > tracer->limit)
            continue;
        if (next & 1) {
            trace_leaf(labelled, next >> 1, x, y, tracer);
            continue;
        }
        const quad_branch *branch = &tree->branches[next >> 1];
        float entry[QUADRANTS];
        uint32_t hit_bits =
            trace_quadrants(branch, xy, tracer->limit, entry) &
            in_classes(labelled->quadrant_classes + QUADRANTS * (next >> 1), classes);
        UNROLLED
        for (uint32_t k = 0; k < QUADRANTS; k++) {
            uint32_t q = (QUADRANTS - 1 - k) ^ nearest;
            place[count] = branch->child[q] << 1 | (branch->leaves >> q & 1);
            reached[count] = entry[q];
            count += hit_bits >> q & 1;
        }
    }
}

/* Eight tracers, one to a lane, against one box at a time (Wald et al.'s ray packets). */
typedef struct bundle {
    axis x, y;
    lanes limit, classes;
} bundle;

/* The field at that offset in each tracer. */
INLINE lanes field_of(tracer *const tracers[BUNDLE], size_t offset)
{
    float f[BUNDLE];
    UNROLLED for (int k = 0; k < BUNDLE; k++)
        __builtin_memcpy(&f[k], (const char *)tracers[k] + offset, sizeof f[k]);
    return join(simde_mm_setr_ps(f[0], f[1], f[2], f[3]), simde_mm_setr_ps(f[4], f[5], f[6], f[7]));
}

#define FIELD(tracers, name) field_of(tracers, offsetof(tracer, name))

/* Bit k says whether tracer k hits box i, which holds those classes. */
INLINE uint32_t trace_box(const bundle *bundle, const box_columns *boxes, uint32_t i,
                          uint32_t classes)
{
    axis x = bundle->x;
    axis y = bundle->y;
    lanes in = max(time_in(x, splat((x.backwards ? boxes->max_x : boxes->min_x)[i])),
                   time_in(y, splat((y.backwards ? boxes->max_y : boxes->min_y)[i])));
    lanes out = min(time_out(x, splat((x.backwards ? boxes->min_x : boxes->max_x)[i])),
                    time_out(y, splat((y.backwards ? boxes->min_y : boxes->max_y)[i])));
    lanes excluded = same_bits(both(splat_bits(classes), bundle->classes), zero());
    return mask_bits(unless(excluded, at_most(max(in, zero()), min(out, bundle->limit))));
}

INLINE void bundle_leaf(const labelled_tree *tree, const uint32_t *edge, bundle *bundle,
                        tracer *const tracers[BUNDLE])
{
    const box_columns *items = &tree->tree.items;
    for (uint32_t k = edge[0]; k < edge[1]; k++) {
        uint32_t i = bundle->y.backwards ? edge[1] - 1 - (k - edge[0]) : k;
        uint32_t hit_bits = trace_box(bundle, items, i, tree->item_class[i]);
        if (!hit_bits)
            continue;
        for (; hit_bits; hit_bits &= hit_bits - 1)
            tracers[__builtin_ctz(hit_bits)]->visit(tracers[__builtin_ctz(hit_bits)],
                                                    items->tag[i]);
        bundle->limit = FIELD(tracers, limit);
    }
}

void KERNEL(trace_bundle)(const labelled_tree *labelled, tracer *const tracers[BUNDLE])
{
    const quadtree *tree = &labelled->tree;
    bundle bundle = {
        axis_of(FIELD(tracers, origin.x), FIELD(tracers, translation.x), FIELD(tracers, half.x)),
        axis_of(FIELD(tracers, origin.y), FIELD(tracers, translation.y), FIELD(tracers, half.y)),
        FIELD(tracers, limit), FIELD(tracers, classes)};
    const uint32_t nearest = (uint32_t)bundle.x.backwards | (uint32_t)bundle.y.backwards << 1;
    uint32_t waiting[QUADRANTS * QUAD_MAX_DEPTH]; /* quadrants not yet tested */
    for (uint32_t k = 0; k < QUADRANTS; k++)
        waiting[k] = (QUADRANTS - 1 - k) ^ nearest;
    for (size_t count = tree->items.count ? QUADRANTS : 0; count > 0;) {
        uint32_t name = waiting[--count];
        uint32_t q = name % QUADRANTS;
        quad_branch *branch = &tree->branches[name / QUADRANTS];
        const box_columns bounds = {branch->min_x, branch->min_y, branch->max_x,
                                    branch->max_y, NULL,          0};
        if (!trace_box(&bundle, &bounds, q, labelled->quadrant_classes[name]))
            continue;
        if (branch->leaves >> q & 1)
            bundle_leaf(labelled, branch->edge + q, &bundle, tracers);
        else
            for (uint32_t k = 0; k < QUADRANTS; k++)
                waiting[count++] = QUADRANTS * branch->child[q] + ((QUADRANTS - 1 - k) ^ nearest);
    }
}
