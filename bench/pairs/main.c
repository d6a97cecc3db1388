/* Times each test of a pair of shapes on the same pairs, beside Box2D's where that is installed. */
#include "scene/random.h"
#include "support.h"

#include <math.h>
#include <stdlib.h>

#ifdef HAVE_BOX2D
#include <box2d/collision.h>
#endif

/* Every pair has two objects of its own, so no check or transform is shared between pairs. */
enum { PAIRS = 4096, OBJECTS = 2 * PAIRS, ROUNDS = 150 };

static struct {
    scree_convex shapes[OBJECTS];
    scree_transform at[OBJECTS];
    scree_aabb boxes[OBJECTS];
    scree_disc discs[OBJECTS];
    scree_pair pairs[PAIRS];
    scree_collision found[PAIRS];
    scree_convex_set *widest, *baseline;
    scree_error error;
} data;

static void must(scree_status status)
{
    if (status != SCREE_OK)
        die(EXIT_FAILURE, "%s", data.error.message);
}

/* Each of these tests every pair, and returns how many overlap. */

static uint32_t by_boxes(void)
{
    uint32_t hits = 0;
    for (uint32_t i = 0; i < OBJECTS; i += 2)
        hits += scree_aabbs_overlap(data.boxes[i], data.boxes[i + 1]);
    return hits;
}

static uint32_t by_discs(void)
{
    uint32_t hits = 0;
    for (uint32_t i = 0; i < OBJECTS; i += 2)
        hits += scree_discs_overlap(data.discs[i], data.discs[i + 1]);
    return hits;
}

static uint32_t count_found(void)
{
    uint32_t hits = 0;
    for (uint32_t i = 0; i < PAIRS; i++)
        hits += data.found[i].point_count > 0;
    return hits;
}

static uint32_t by_sat(void)
{
    for (uint32_t i = 0; i < OBJECTS; i += 2)
        must(scree_convex_collide(&data.shapes[i], data.at[i], &data.shapes[i + 1], data.at[i + 1],
                                  &data.found[i / 2], &data.error));
    return count_found();
}

static uint32_t by_gjk(void)
{
    uint32_t hits = 0;
    for (uint32_t i = 0; i < OBJECTS; i += 2) {
        scree_closest closest;
        must(scree_convex_distance(&data.shapes[i], data.at[i], &data.shapes[i + 1], data.at[i + 1],
                                   &closest, &data.error));
        hits += closest.distance == 0;
    }
    return hits;
}

static uint32_t by_set(const scree_convex_set *set)
{
    scree_pair_batch_def batch;
    scree_pair_batch_def_init(&batch, sizeof batch);
    batch.object_count = OBJECTS;
    batch.transforms = data.at;
    batch.pair_count = PAIRS;
    batch.pairs = data.pairs;
    must(scree_convex_set_collide(set, &batch, data.found, sizeof *data.found, &data.error));
    return count_found();
}

static uint32_t by_widest(void)
{
    return by_set(data.widest);
}

static uint32_t by_baseline(void)
{
    return by_set(data.baseline);
}

#ifdef HAVE_BOX2D
static b2Polygon polygons[OBJECTS];
static b2Transform relative[PAIRS];

static b2Transform transform_of(scree_transform at)
{
    return (b2Transform){{at.position.x, at.position.y}, {at.rotation.x, at.rotation.y}};
}

/* Box2D wants b's transform relative to a, which is worked out for it before the clock starts. */
static void prepare_box2d(void)
{
    for (uint32_t i = 0; i < OBJECTS; i++) {
        const scree_convex *shape = &data.shapes[i];
        b2Hull hull = {.count = (int)shape->count};
        for (uint32_t k = 0; k < shape->count; k++)
            hull.points[k] = (b2Vec2){shape->vertices[k].x, shape->vertices[k].y};
        polygons[i] = b2MakePolygon(&hull, 0);
    }
    for (uint32_t i = 0; i < OBJECTS; i += 2)
        relative[i / 2] =
            b2InvMulTransforms(transform_of(data.at[i]), transform_of(data.at[i + 1]));
}

static uint32_t by_box2d(void)
{
    uint32_t hits = 0;
    for (uint32_t i = 0; i < OBJECTS; i += 2) {
        b2LocalManifold m = b2CollidePolygons(&polygons[i], &polygons[i + 1], relative[i / 2]);
        hits += (m.pointCount > 0) & ((m.points[0].separation < 0) | (m.points[1].separation < 0));
    }
    return hits;
}
#endif

static const struct {
    const char *name;
    uint32_t (*run)(void);
} tests[] = {
    {"bounding box", by_boxes},
    {"bounding circle", by_discs},
    {"SAT, one at a time", by_sat},
    {"SAT, batched", by_widest},
    {"SAT, batched, baseline", by_baseline},
    {"GJK distance", by_gjk},
#ifdef HAVE_BOX2D
    {"Box2D b2CollidePolygons", by_box2d},
#endif
};

enum { TESTS = sizeof tests / sizeof *tests };

/* Boxes, for 4 `sides`, or regular polygons, at any angle. Centres are within `spread` each way. */
static void prepare(uint32_t sides, double spread)
{
    scene_random random;
    random_seed(&random, 1);
    for (uint32_t i = 0; i < OBJECTS; i++) {
        float width = (float)random_uniform(&random, 0.8, 1.2);
        float height = (float)random_uniform(&random, 0.8, 1.2);
        must(sides == 4
                 ? scree_convex_make_box(width, height, &data.shapes[i], &data.error)
                 : scree_convex_make_regular(sides, 0.6F * width, &data.shapes[i], &data.error));
        scree_pose pose = {.angle = (float)random_uniform(&random, -M_PI, M_PI)};
        if (i % 2) {
            pose.position.x = (float)random_uniform(&random, -spread, spread);
            pose.position.y = (float)random_uniform(&random, -spread, spread);
            data.pairs[i / 2] = (scree_pair){i - 1, i};
        }
        data.at[i] = scree_pose_to_transform(pose);
        must(scree_convex_get_bounds(&data.shapes[i], data.at[i], &data.boxes[i], &data.discs[i],
                                     &data.error));
    }
    scree_convex_set_def def;
    scree_convex_set_def_init(&def, sizeof def);
    def.count = OBJECTS;
    def.shapes = data.shapes;
    must(scree_convex_set_create(&def, &data.widest, &data.error));
    def.isa = SCREE_ISA_BASELINE;
    must(scree_convex_set_create(&def, &data.baseline, &data.error));
#ifdef HAVE_BOX2D
    prepare_box2d();
#endif
}

/* The tests take turns, and each keeps its best round. */
static void report(const char *title, uint32_t sides, double spread)
{
    prepare(sides, spread);
    double ms[TESTS][ROUNDS];
    uint32_t hits[TESTS];
    for (int round = 0; round < ROUNDS; round++) {
        for (int t = 0; t < TESTS; t++) {
            double start = now_ms();
            hits[t] = tests[t].run();
            ms[t][round] = now_ms() - start;
        }
    }
    printf("%-26s%12s%14s\n", title, "ns per pair", "overlapping");
    for (int t = 0; t < TESTS; t++)
        printf("  %-24s%12.1f%13.1f%%\n", tests[t].name, quantile(ms[t], ROUNDS, 0) * 1e6 / PAIRS,
               100.0 * hits[t] / PAIRS);
    scree_convex_set_destroy(data.widest);
    scree_convex_set_destroy(data.baseline);
}

static void report_boxes(void)
{
    report("Boxes, near", 4, 1.4);
    report("Boxes, overlapping", 4, 0.5);
    report("Boxes, mostly apart", 4, 5);
}

static void report_octagons(void)
{
    report("Octagons, near", 8, 1.4);
}

int main(int argc, char **argv)
{
    static const bench_part parts[] = {{"boxes", report_boxes}, {"octagons", report_octagons}, {0}};
    return run_parts(parts, argc, argv);
}
