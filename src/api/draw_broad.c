/* The broad phase's boxes, pairs and cells, for debug drawing. */
#include "api/draw_view.h"

#include "collision/broad/cells.h"
#include "world/invalidate.h"

static bool has_box(const shapes *shapes, uint32_t row)
{
    return shapes->box[row].min_x <= shapes->box[row].max_x;
}

static void draw_box(const scree_world *world, uint32_t row, listing *list)
{
    const shapes *shapes = &world->shapes;
    if (has_box(shapes, row) && aabb_overlaps(shapes->box[row], list->view))
        listing_add(list, &shapes->box[row], sizeof(aabb));
}

static void draw_idle_box(const scree_world *world, uint32_t row, listing *list)
{
    if (row >= world->shapes.awake)
        draw_box(world, row, list);
}

scree_status scree_world_draw_boxes(const scree_world *world, const scree_aabb *view,
                                    scree_aabb *boxes, uint32_t size, uint32_t capacity,
                                    uint32_t *count, scree_error *error)
{
    ENTER_FLOAT_MODE();
    listing list = {.records = (char *)boxes, .size = size, .capacity = capacity};
    TRY(listing_open(&list, world, "boxes", view, error));
    /* An awake piece may be far from the box that its step began with. */
    for (uint32_t row = 0; row < world->shapes.awake; row++)
        draw_box(world, row, &list);
    draw_in_view(world, &list, view != NULL, draw_idle_box);
    return listing_close(&list, count);
}

static bool list_pairs(scree_world *world, listing *list)
{
    const shapes *shapes = &world->shapes;
    const pair_list *pairs = &world->pairs.now;
    /* A stale list names rows that other pieces may hold by now. */
    if (!pairs->count || (world->stale & STALE_PAIRS))
        return true;
    uint32_t *position = ARENA_ARRAY(&world->arena, uint32_t, shapes->present);
    if (!position)
        return false;
    const table *table = &shapes->table;
    for (uint32_t slot = 0, drawn = 0; slot < table->slots; slot++)
        if (slot_is_live(table, slot) && table->row_of_slot[slot] < shapes->present)
            position[table->row_of_slot[slot]] = drawn++;
    for (uint32_t i = 0; i < pairs->count; i++) {
        uint32_t a = position[pairs->ends[i].shape_a];
        uint32_t b = position[pairs->ends[i].shape_b];
        scree_pair pair = {a < b ? a : b, a < b ? b : a};
        listing_add(list, &pair, sizeof pair);
    }
    return true;
}

scree_status scree_world_draw_pairs(scree_world *world, scree_pair *pairs, uint32_t size,
                                    uint32_t capacity, uint32_t *count, scree_error *error)
{
    ENTER_FLOAT_MODE();
    listing list = {.records = (char *)pairs, .size = size, .capacity = capacity};
    TRY(listing_open(&list, world, "pairs", NULL, error));
    bool had_memory = list_pairs(world, &list);
    arena_rewind(&world->arena, 0);
    return had_memory ? listing_close(&list, count) : fail_no_memory(error);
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
