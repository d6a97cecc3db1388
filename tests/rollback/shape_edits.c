#include "edits.h"

enum { MOST_SHAPES = 128 };

shape_batch choose_shapes(host *h)
{
    body_batch bodies = choose_bodies(h);
    shape_batch chosen = {0};
    for (uint32_t i = 0; i < bodies.count; i++) {
        scree_shape own[MOST_SHAPES];
        uint32_t count = 0;
        (void)scree_body_get_shapes(h->world, bodies.at[i], own, MOST_SHAPES, &count, NULL);
        if (count)
            chosen.at[chosen.count++] = own[below(&h->dice, count) % MOST_SHAPES];
    }
    if (h->flaw == STALE_HANDLE)
        chosen.at[chosen.count++] = h->gone_shape;
    return chosen;
}

static scree_status create(host *h)
{
    body_batch chosen = choose_bodies(h);
    scree_shape_def defs[BATCH];
    for (uint32_t i = 0; i < chosen.count; i++)
        defs[i] = some_shape(h);
    spoil(h, &defs[chosen.count - 1].friction);
    return scree_shapes_create(h->world, chosen.at, sizeof *chosen.at, defs, chosen.count, NULL, 0,
                               &h->error);
}

static scree_status destroy(host *h)
{
    shape_batch chosen = choose_shapes(h);
    scree_status status = scree_shapes_destroy(h->world, HANDLES(chosen), &h->error);
    if (status == SCREE_OK)
        h->gone_shape = chosen.at[0];
    return status;
}

static scree_status set_materials(host *h)
{
    shape_batch chosen = choose_shapes(h);
    scree_material material = some_material(h);
    spoil(h, &material.density);
    return scree_shapes_set_materials(h->world, HANDLES(chosen), &material, 0, &h->error);
}

static scree_status set_filters(host *h)
{
    shape_batch chosen = choose_shapes(h);
    scree_filter filter = some_filter(h);
    return scree_shapes_set_filters(h->world, HANDLES(chosen), &filter, 0, &h->error);
}

static scree_status set_flags(host *h)
{
    shape_batch chosen = choose_shapes(h);
    uint32_t flags = h->flaw == BAD_VALUE ? UINT32_MAX : some_shape_flags(h);
    return scree_shapes_set_flags(h->world, HANDLES(chosen), &flags, 0, &h->error);
}

static scree_status set_tags(host *h)
{
    shape_batch chosen = choose_shapes(h);
    uint64_t tag = below(&h->dice, 1000);
    return scree_shapes_set_tags(h->world, HANDLES(chosen), &tag, 0, &h->error);
}

static scree_status write_back(host *h)
{
    shape_batch chosen = choose_shapes(h);
    scree_shape_state states[BATCH + 1];
    scree_world *world = h->world;
    uint32_t size = sizeof *states;
    scree_status status = scree_shapes_get_states(world, HANDLES(chosen), states, size, &h->error);
    if (status == SCREE_OK)
        status =
            scree_shapes_set_materials(world, HANDLES(chosen), &states->material, size, &h->error);
    if (status == SCREE_OK)
        status = scree_shapes_set_filters(world, HANDLES(chosen), &states->filter, size, &h->error);
    return status;
}

static scree_status replace_geometry(host *h)
{
    uint32_t index = below(&h->dice, GEOMETRIES);
    scree_geometry geometry = h->flaw == STALE_HANDLE ? (scree_geometry){0} : h->geometries[index];
    scree_status status = scree_geometry_release(h->world, geometry, &h->error);
    return status ? status : make_geometry(h, index);
}

const edit SHAPE_EDITS[] = {
    {"create shapes", create, 3},
    {"destroy shapes", destroy, 3},
    {"set materials", set_materials, 3},
    {"set filters", set_filters, 3},
    {"set shape flags", set_flags, 4},
    {"set shape tags", set_tags, 1},
    {"write shapes back", write_back, 1},
    {"replace a geometry", replace_geometry, 2},
    {0},
};
