/* Many pairs of convex shapes with no world. */
#include "api/convex.h"

#include <scree/convex_set.h>

#include "api/machine.h"
#include "collision/narrow/convex_set.h"
#include "kernels.h"

enum { MAX_SET_SHAPES = 1 << 24 };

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

/* A check that was given no name leaves a dot before the field, and fail_within adds its own. */
static scree_status fail_in_field(scree_error *error, const char *array, uint32_t index)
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
            return fail_in_field(error, "shapes", i);
    }
    return SCREE_OK;
}

scree_status scree_convex_set_create(const scree_convex_set_def *def, scree_convex_set **set,
                                     scree_error *error)
{
    ENTER_FLOAT_MODE();
    TRY(check_present(error, "def", def));
    TRY(check_present(error, "set", set));
    scree_convex_set_def ours = DEFAULTS;
    TRY(def_read(&ours, sizeof ours, def, 0, error));
    TRY(check_set(&ours, error));

    scree_convex_set *made = convex_set_allocate(ours.allocator, kernels_for(ours.isa), ours.count);
    if (!made)
        return fail_no_memory(error);
    for (uint32_t i = 0; i < ours.count; i++) {
        scree_convex shape;
        read_element(&shape, sizeof shape, ours.shapes, ours.shape_stride, i);
        convex_set_put(made, i, &shape);
    }
    *set = made;
    return SCREE_OK;
}

void scree_convex_set_destroy(scree_convex_set *set)
{
    if (set)
        convex_set_free(set);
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
        if (batch_shape(batch, i) >= set->count) {
            error_describe(error, SCREE_INVALID, " is %u, but the set has %u shapes",
                           batch_shape(batch, i), set->count);
            return fail_within(error, SCREE_INVALID, "shapes", i);
        }
    }
    for (uint32_t i = set->kernels->sets->count_valid_transforms(
             batch->transforms, batch->transform_stride, objects, MAX_LENGTH, UNIT_SLACK);
         i < objects; i++) {
        scree_transform at;
        read_element(&at, sizeof at, batch->transforms, batch->transform_stride, i);
        if (check_transform(error, "", at))
            return fail_in_field(error, "transforms", i);
    }
    for (uint32_t i = 0; i < batch->pair_count; i++) {
        scree_pair pair = batch_pair(batch, i);
        if (pair.a >= objects || pair.b >= objects) {
            error_describe(error, SCREE_INVALID, " is (%u, %u), but there are %u objects", pair.a,
                           pair.b, objects);
            return fail_within(error, SCREE_INVALID, "pairs", i);
        }
    }
    return SCREE_OK;
}

scree_status scree_convex_set_collide(const scree_convex_set *set,
                                      const scree_pair_batch_def *batch,
                                      scree_collision *collisions, uint32_t collision_stride,
                                      scree_error *error)
{
    ENTER_FLOAT_MODE();
    TRY(check_present(error, "set", set));
    TRY(check_present(error, "batch", batch));
    scree_pair_batch_def ours = BATCH_DEFAULTS;
    TRY(def_read(&ours, sizeof ours, batch, 0, error));
    TRY(check_output(error, "collisions", collisions, ours.pair_count, collision_stride,
                     sizeof *collisions));
    TRY(check_batch(set, &ours, error));
    convex_set_collide(set, &ours, collisions, collision_stride);
    return SCREE_OK;
}
