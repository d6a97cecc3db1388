/* Many pairs of convex shapes with no world: checking them, and dealing them to the kernels. */
#include "api/convex.h"

#include <scree/convex_set.h>

#include "api/machine.h"
#include "base/float_mode.h"
#include "geometry/convex.h"
#include "kernels.h"

enum { MAX_SET_SHAPES = 1 << 24 };

/* One block holds this and its arrays. */
struct scree_convex_set {
    heap heap;
    size_t bytes;
    const kernels *kernels;
    uint32_t count;
    uint32_t kinds; /* a bit for each that occurs */
    hull *hull;
    piece_core *core, *box;
    uint8_t *kind;
};

static const scree_convex_set_def DEFAULTS = {.size = sizeof DEFAULTS,
                                              .shape_stride = sizeof(scree_convex)};

static const scree_pair_batch_def BATCH_DEFAULTS = {.size = sizeof BATCH_DEFAULTS,
                                                    .transform_stride = sizeof(scree_transform),
                                                    .shape_stride = sizeof(uint32_t),
                                                    .pair_stride = sizeof(scree_pair)};

void scree_convex_set_def_init(scree_convex_set_def *def, uint32_t size)
{
    def_write(def, size, &DEFAULTS, sizeof DEFAULTS);
}

void scree_pair_batch_def_init(scree_pair_batch_def *def, uint32_t size)
{
    def_write(def, size, &BATCH_DEFAULTS, sizeof BATCH_DEFAULTS);
}

static piece_kind kind_of(const scree_convex *shape, aabb bounds)
{
    if (shape->count == 1)
        return KIND_CIRCLE;
    uint32_t corners = 0;
    for (const vec2 *at = shape->vertices; at < shape->vertices + shape->count; at++)
        corners += (at->x == bounds.min_x || at->x == bounds.max_x) &&
                   (at->y == bounds.min_y || at->y == bounds.max_y);
    if (shape->count == 4 && corners == 4 && shape->radius == 0)
        return KIND_BOX;
    return shape->count <= 4 ? KIND_QUAD : KIND_OCT;
}

static void lay_out(scree_convex_set *set, uint32_t i, const scree_convex *shape)
{
    aabb bounds = convex_bounds(*shape);
    vec2 low = {bounds.min_x / 2, bounds.min_y / 2};
    vec2 high = {bounds.max_x / 2, bounds.max_y / 2};
    set->kind[i] = (uint8_t)kind_of(shape, bounds);
    set->kinds |= 1U << set->kind[i];
    set->box[i] = (piece_core){vec2_add(low, high), .half = vec2_sub(high, low)};
    set->core[i] = (piece_core){.radius = shape->radius, .hull = i};
    if (shape->count == 1)
        set->core[i].origin = shape->vertices[0];
    else
        set->hull[i] = hull_of(shape);
}

/* A check that was given no name leaves a dot before the field, and fail_within adds its own. */
static scree_status blame_field(scree_error *error, const char *array, uint32_t index)
{
    if (error)
        memmove(error->message, error->message + 1, strlen(error->message));
    return fail_within(error, SCREE_INVALID, array, index);
}

static scree_status check_set(const scree_convex_set_def *def, scree_error *error)
{
    TRY(check_isa(def->isa, error));
    TRY(check_allocator(def->allocator, error));
    if (def->count > MAX_SET_SHAPES)
        return FAIL(error, SCREE_LIMIT, "count is %u; the limit is %d", def->count, MAX_SET_SHAPES);
    TRY(check_input(error, "shapes", def->shapes, def->count));
    for (uint32_t i = 0; i < def->count; i++) {
        scree_convex shape;
        read_element(&shape, sizeof shape, def->shapes, def->shape_stride, i);
        if (check_convex(error, "", &shape))
            return blame_field(error, "shapes", i);
    }
    return SCREE_OK;
}

scree_status scree_convex_set_create(const scree_convex_set_def *def, scree_convex_set **set,
                                     scree_error *error)
{
    TRY(check_present(error, "def", def));
    TRY(check_present(error, "set", set));
    scree_convex_set_def ours = DEFAULTS;
    TRY(def_read(&ours, sizeof ours, def, 0, error));
    TRY(check_set(&ours, error));

    size_t head = whole_lines(sizeof(scree_convex_set));
    size_t bytes = whole_lines(head + ours.count * (sizeof(hull) + 2 * sizeof(piece_core) + 1));
    heap heap = heap_make(ours.allocator);
    scree_convex_set *made = heap_allocate(&heap, bytes);
    if (!made)
        return fail_no_memory(error);
    *made = (scree_convex_set){heap, bytes, kernels_for(ours.isa), .count = ours.count};
    made->hull = (hull *)((char *)made + head);
    made->core = (piece_core *)(made->hull + ours.count);
    made->box = made->core + ours.count;
    made->kind = (uint8_t *)(made->box + ours.count);
    float_mode saved = float_mode_enter();
    for (uint32_t i = 0; i < ours.count; i++) {
        scree_convex shape;
        read_element(&shape, sizeof shape, ours.shapes, ours.shape_stride, i);
        lay_out(made, i, &shape);
    }
    float_mode_leave(saved);
    *set = made;
    return SCREE_OK;
}

void scree_convex_set_destroy(scree_convex_set *set)
{
    if (!set)
        return;
    heap heap = set->heap;
    heap_release(&heap, set, set->bytes);
}

static uint32_t shape_of(const scree_pair_batch_def *batch, uint32_t object)
{
    uint32_t shape = object;
    if (batch->shapes)
        read_element(&shape, sizeof shape, batch->shapes, batch->shape_stride, object);
    return shape;
}

static scree_pair pair_at(const scree_pair_batch_def *batch, uint32_t i)
{
    scree_pair pair;
    read_element(&pair, sizeof pair, batch->pairs, batch->pair_stride, i);
    return pair;
}

static scree_status check_batch(const scree_convex_set *set, const scree_pair_batch_def *batch,
                                scree_error *error)
{
    uint32_t objects = batch->object_count;
    TRY(check_input(error, "transforms", batch->transforms, objects));
    TRY(check_input(error, "pairs", batch->pairs, batch->pair_count));
    if (!batch->shapes && objects > set->count)
        return FAIL(error, SCREE_INVALID, "shapes is null, but there are %u objects and %u shapes",
                    objects, set->count);
    for (uint32_t i = 0; batch->shapes && i < objects; i++) {
        if (shape_of(batch, i) >= set->count) {
            error_describe(error, SCREE_INVALID, " is %u, but the set has %u shapes",
                           shape_of(batch, i), set->count);
            return fail_within(error, SCREE_INVALID, "shapes", i);
        }
    }
    for (uint32_t i = set->kernels->sets->sound_transforms(
             batch->transforms, batch->transform_stride, objects, MAX_LENGTH, UNIT_SLACK);
         i < objects; i++) {
        scree_transform at;
        read_element(&at, sizeof at, batch->transforms, batch->transform_stride, i);
        if (check_transform(error, "", at))
            return blame_field(error, "transforms", i);
    }
    for (uint32_t i = 0; i < batch->pair_count; i++) {
        scree_pair pair = pair_at(batch, i);
        if (pair.a >= objects || pair.b >= objects) {
            error_describe(error, SCREE_INVALID, " is (%u, %u), but there are %u objects", pair.a,
                           pair.b, objects);
            return fail_within(error, SCREE_INVALID, "pairs", i);
        }
    }
    return SCREE_OK;
}

static const uint8_t TEST_FOR[KIND_COUNT][KIND_COUNT] = {
    [KIND_CIRCLE] = {TEST_CIRCLES, TEST_CIRCLE_HULL, TEST_CIRCLE_HULL, TEST_CIRCLE_HULL},
    [KIND_BOX] = {TEST_HULL_CIRCLE, TEST_BOXES, TEST_QUADS, TEST_HULLS},
    [KIND_QUAD] = {TEST_HULL_CIRCLE, TEST_QUADS, TEST_QUADS, TEST_HULLS},
    [KIND_OCT] = {TEST_HULL_CIRCLE, TEST_HULLS, TEST_HULLS, TEST_HULLS}};

static inline void seat(pair_tray *tray, uint32_t at, const scree_pair_batch_def *batch, uint32_t i)
{
    scree_pair pair = pair_at(batch, i);
    tray->pair[at] = i;
    tray->object[0][at] = pair.a;
    tray->object[1][at] = pair.b;
    tray->shape[0][at] = shape_of(batch, pair.a);
    tray->shape[1][at] = shape_of(batch, pair.b);
}

/* Each test has a tray, which goes to its kernel when full. */
static void deal_mixed(const scree_convex_set *set, scree_pair_batch_def batch, const set_job *job)
{
    pair_tray trays[TEST_COUNT];
    uint32_t filled[TEST_COUNT] = {0};
    for (uint32_t i = 0; i < batch.pair_count; i++) {
        scree_pair pair = pair_at(&batch, i);
        set_test test =
            TEST_FOR[set->kind[shape_of(&batch, pair.a)]][set->kind[shape_of(&batch, pair.b)]];
        seat(&trays[test], filled[test]++, &batch, i);
        if (filled[test] == TRAY_PAIRS) {
            set->kernels->sets->collide(job, test, &trays[test], TRAY_PAIRS);
            filled[test] = 0;
        }
    }
    for (set_test test = 0; test < TEST_COUNT; test++)
        set->kernels->sets->collide(job, test, &trays[test], filled[test]);
}

/* A set of one kind needs no sorting. */
static void deal_alike(const scree_convex_set *set, scree_pair_batch_def batch, const set_job *job)
{
    pair_tray tray;
    for (uint32_t first = 0, count = 0; first < batch.pair_count; first += count) {
        count = batch.pair_count - first < TRAY_PAIRS ? batch.pair_count - first : TRAY_PAIRS;
        for (uint32_t i = 0; i < count; i++)
            seat(&tray, i, &batch, first + i);
        set->kernels->sets->collide(job, TEST_FOR[set->kind[0]][set->kind[0]], &tray, count);
    }
}

scree_status scree_convex_set_collide(const scree_convex_set *set,
                                      const scree_pair_batch_def *batch,
                                      scree_collision *collisions, uint32_t collision_stride,
                                      scree_error *error)
{
    TRY(check_present(error, "set", set));
    TRY(check_present(error, "batch", batch));
    scree_pair_batch_def ours = BATCH_DEFAULTS;
    TRY(def_read(&ours, sizeof ours, batch, 0, error));
    TRY(check_output(error, "collisions", collisions, ours.pair_count, collision_stride,
                     sizeof *collisions));
    TRY(check_batch(set, &ours, error));
    set_job job = {.shapes = {.core = set->core, .hull = set->hull},
                   .box = set->box,
                   .transforms = ours.transforms,
                   .transform_stride = ours.transform_stride,
                   .collisions = collisions,
                   .collision_stride = collision_stride};
    float_mode saved = float_mode_enter();
    if (set->kinds & (set->kinds - 1))
        deal_mixed(set, ours, &job);
    else
        deal_alike(set, ours, &job);
    float_mode_leave(saved);
    return SCREE_OK;
}
