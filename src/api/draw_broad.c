/* The broad phase's boxes and cells, for debug drawing. */
#include "api/listing.h"

#include "collision/broad/cells.h"

static bool has_box(const shapes *shapes, uint32_t row)
{
    return shapes->box[row].min_x <= shapes->box[row].max_x;
}

scree_status scree_world_draw_boxes(const scree_world *world, const scree_aabb *view,
                                    scree_aabb *boxes, uint32_t size, uint32_t capacity,
                                    uint32_t *count, scree_error *error)
{
    ENTER_FLOAT_MODE();
    listing list = {.records = (char *)boxes, .size = size, .capacity = capacity};
    TRY(listing_open(&list, world, "boxes", view, error));
    const shapes *shapes = &world->shapes;
    for (uint32_t row = 0; row < shapes->present; row++)
        if (has_box(shapes, row) && aabb_overlaps(shapes->box[row], list.view))
            listing_add(&list, &shapes->box[row], sizeof(aabb));
    return listing_close(&list, count);
}

static void take_cell(void *context, aabb box, scree_cell_kind kind, uint32_t depth)
{
    listing *list = context;
    scree_drawn_cell cell = {{{box.min_x, box.min_y}, {box.max_x, box.max_y}}, kind, depth};
    if (aabb_overlaps(box, list->view))
        listing_add(list, &cell, sizeof cell);
}

static bool list_cells(scree_world *world, listing *list)
{
    const shapes *shapes = &world->shapes;
    stage_context context = world_context(world);
    aabb *box = ARENA_ARRAY(context.arena, aabb, shapes->present);
    if (!box)
        return false;
    broad_input input = {.box = box, .idle = &world->idle};
    for (uint32_t row = 0; row < shapes->present; row++) {
        if (!has_box(shapes, row))
            continue;
        box[input.count++] = shapes->box[row];
        input.active += row < shapes->awake;
    }
    return idle_index_refresh(&world->idle, &context) &&
           broad_list_cells(&world->broad, &input, &context, (cell_sink){take_cell, list});
}

scree_status scree_world_draw_cells(scree_world *world, const scree_aabb *view,
                                    scree_drawn_cell *cells, uint32_t size, uint32_t capacity,
                                    uint32_t *count, scree_error *error)
{
    ENTER_FLOAT_MODE();
    listing list = {.records = (char *)cells, .size = size, .capacity = capacity};
    TRY(listing_open(&list, world, "cells", view, error));
    bool had_memory = list_cells(world, &list);
    arena_rewind(&world->arena, 0);
    return had_memory ? listing_close(&list, count) : fail_no_memory(error);
}
