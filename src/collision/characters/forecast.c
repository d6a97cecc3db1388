#include "collision/characters/forecast.h"

#include "collision/broad/idle_batch.h"

static void add_slot(void *context, uint32_t slot)
{
    forecast *list = context;
    if (list->count < FORECAST_SLOTS)
        list->slots[list->count] = slot;
    list->count++;
}

static void add_overlaps(void *context, const uint32_t *slot, const uint32_t *list, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        add_slot((forecast *)context + list[i], slot[i]);
}

void forecast_begin(const character_scene *scene, const figure *figure,
                    const scree_character *character, forecast *list)
{
    const vec2 ride = upright(scene, vec2_scale(character->carried, scene->dt));
    const vec2 own = upright(scene, vec2_scale(character->velocity, scene->dt));
    const aabb box = likely_region(figure, ride, own, character->flags & SCREE_CHARACTER_GROUNDED);
    const float slack = 1.5F * figure->stride + uncertainty_of(character->position);
    list->box =
        region_in_world(scene, figure, aabb_grown(box, slack), position_of(character->position));
    list->count = 0;
    awake_grid_visit(&scene->awake, list->box, add_slot, list);
}

/* gcc drops a call to a function that only prefetches, unless it is inlined. */
static inline __attribute__((always_inline)) void fetch_piece(const shapes *shapes, uint32_t row)
{
    __builtin_prefetch(&shapes->body[row]);
    __builtin_prefetch(&shapes->role[row]);
    __builtin_prefetch(&shapes->filter[row]);
    __builtin_prefetch(&shapes->kind[row]);
    __builtin_prefetch(&shapes->core[row]);
    __builtin_prefetch(&shapes->detail[row]);
}

static inline __attribute__((always_inline)) void fetch_body(const shapes *shapes,
                                                             const bodies *bodies, uint32_t row)
{
    const uint32_t body_row = shape_body_row(shapes, bodies, row);
    __builtin_prefetch(&bodies->pose[body_row]);
    __builtin_prefetch(&bodies->residue[body_row]);
    __builtin_prefetch(&bodies->velocity[body_row]);
    if (shapes->role[row] & ROLE_FIXED) {
        __builtin_prefetch(&shapes->texture[row]);
        __builtin_prefetch(&shapes->table.generation[shapes->detail[row].whole]);
        __builtin_prefetch(&bodies->table.generation[shapes->body[row]]);
    } else {
        __builtin_prefetch(&bodies->traits[body_row]);
    }
}

void forecast_finish(const character_scene *scene, forecast *lists, uint32_t count)
{
    const piece_tables *pieces = &scene->pieces;
    aabb boxes[MOST_FORECASTS] = {{0}};
    for (uint32_t i = 0; i < count; i++)
        boxes[i] = lists[i].box;
    idle_index_query_batch(pieces->idle, scene->kernels, boxes, count, add_overlaps, lists);
    const uint32_t *row_of_slot = pieces->shapes->table.row_of_slot;
    for (const forecast *list = lists; list < lists + count; list++)
        for (uint32_t k = 0; k < list->count && k < FORECAST_SLOTS; k++)
            fetch_piece(pieces->shapes, row_of_slot[list->slots[k]]);
    for (const forecast *list = lists; list < lists + count; list++)
        for (uint32_t k = 0; k < list->count && k < FORECAST_SLOTS; k++)
            fetch_body(pieces->shapes, pieces->bodies, row_of_slot[list->slots[k]]);
}
