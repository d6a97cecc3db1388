/* Queries that test bounds alone, and list handles or tags. */
#include "api/listing.h"

#include "api/query_forms.h"
#include "collision/query/region.h"
#include "kernels.h"
#include "world/queries.h"

enum { BOXES_PER_TASK = 16 };

static const scree_bounds_def DEFAULTS = {.size = sizeof DEFAULTS,
                                          .found_stride = sizeof(uint64_t),
                                          .count_stride = sizeof(uint32_t),
                                          .capacity = 1};

void scree_bounds_def_init(scree_bounds_def *def, uint32_t size)
{
    def_write(def, size, &DEFAULTS, sizeof DEFAULTS);
}

typedef struct bounds_batch {
    const scree_aabb *boxes;
    uint32_t stride, count;
    scree_bounds_def def;
    query_scene scene;
} bounds_batch;

/* One query's part of the caller's array. */
typedef struct found_list {
    const bounds_batch *batch;
    char *entries;
    uint32_t room, count;
} found_list;

static bool lists_bodies(scree_bounds_output output)
{
    return output == SCREE_BOUNDS_BODIES || output == SCREE_BOUNDS_BODY_TAGS;
}

static void write_tags(const table *table, const uint64_t *tags, uint32_t tag_stride,
                       const uint32_t *slots, uint32_t count, char *entries)
{
    const uint32_t *row_of_slot = table->row_of_slot;
    for (size_t i = 0; i < count; i++)
        read_element(entries + i * sizeof *tags, sizeof *tags, tags, tag_stride,
                     row_of_slot[slots[i]]);
}

static void take_slots(void *context, const uint32_t *slots, uint32_t count)
{
    found_list *list = context;
    const query_scene *scene = &list->batch->scene;
    scree_bounds_output output = list->batch->def.output;
    const table *table = lists_bodies(output) ? &scene->bodies->table : &scene->shapes->table;
    list->count += count;
    count = count < list->room ? count : list->room;
    if (!count)
        return;
    if (output == SCREE_BOUNDS_BODY_TAGS)
        write_tags(table, &scene->bodies->detail->tag, sizeof(body_detail), slots, count,
                   list->entries);
    else if (output == SCREE_BOUNDS_SHAPE_TAGS)
        write_tags(table, &scene->shapes->detail->tag, sizeof(shape_detail), slots, count,
                   list->entries);
    else
        scene->kernels->region->write_handles(slots, count, table->generation, list->entries);
    list->entries += count * sizeof(uint64_t);
    list->room -= count;
}

/* The caller's array is seldom in cache, and a list is about as long as the last. */
static void prefetch_entries(const found_list *list, uint32_t count)
{
    size_t bytes = (count < list->room ? count : list->room) * sizeof(uint64_t);
    for (size_t at = 0; at < bytes; at += CACHE_LINE)
        __builtin_prefetch(list->entries + at, 1);
}

static void run_chunk(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    const bounds_batch *batch = context;
    const scree_bounds_def *def = &batch->def;
    span run = chunk_span(batch->count, BOXES_PER_TASK, chunk);
    uint32_t expected = 0;
    for (uint32_t i = run.begin; i < run.end; i++) {
        scree_aabb box;
        read_element(&box, sizeof box, batch->boxes, batch->stride, i);
        scree_query_filter filter = filter_at(def->filters, def->filter_stride, i);
        found_list list = {.batch = batch};
        if (def->found) {
            list.entries = (char *)def->found + (size_t)i * def->found_stride;
            list.room = def->capacity;
            prefetch_entries(&list, expected);
        }
        region_owner owner = lists_bodies(def->output) ? OWNER_BODY : OWNER_SHAPE;
        region_list(&batch->scene,
                    &(region_query){box_from_public(box), &filter, owner, take_slots, &list});
        expected = list.count;
        if (def->counts)
            write_element(def->counts, def->count_stride, i, &list.count, sizeof list.count);
    }
}

static scree_status check_batch(const scree_world *world, const bounds_batch *batch,
                                scree_error *error)
{
    const scree_bounds_def *def = &batch->def;
    TRY(check_count(error, "output", def->output, SCREE_BOUNDS_SHAPES, SCREE_BOUNDS_BODY_TAGS));
    TRY(check_input(error, "boxes", batch->boxes, batch->count));
    if (def->found)
        TRY(check_output(error, "found", def->found, batch->count, def->found_stride,
                         def->capacity * sizeof *def->found));
    if (def->counts)
        TRY(check_output(error, "counts", def->counts, batch->count, def->count_stride,
                         sizeof *def->counts));
    return check_queries(&BOX_FORM, world, batch->boxes, batch->stride, batch->count, def->filters,
                         def->filter_stride, error);
}

scree_status scree_world_overlap_bounds(const scree_world *world, const scree_bounds_def *def,
                                        const scree_aabb *boxes, uint32_t stride, uint32_t count,
                                        scree_error *error)
{
    ENTER_FLOAT_MODE();
    TRY(check_present(error, "world", world));
    TRY(check_present(error, "def", def));
    bounds_batch batch = {.boxes = boxes, .stride = stride, .count = count, .def = DEFAULTS};
    TRY(def_read(&batch.def, sizeof batch.def, def, 0, error));
    TRY(check_batch(world, &batch, error));
    const query_tasks tasks = {run_chunk, &batch, chunk_count(count, BOXES_PER_TASK)};
    return !count || world_run_queries(world, &batch.scene, tasks, tasks.count > 1)
               ? SCREE_OK
               : fail_no_memory(error);
}

scree_status scree_world_overlap_box_bounds(const scree_world *world, scree_aabb box,
                                            const scree_query_filter *filter,
                                            scree_bounds_output output, uint64_t *found,
                                            uint32_t capacity, uint32_t *count, scree_error *error)
{
    TRY(check_input(error, "found", found, capacity));
    const scree_bounds_def def = {.size = sizeof def,
                                  .output = output,
                                  .filters = filter,
                                  .found = found,
                                  .counts = count,
                                  .capacity = capacity};
    return scree_world_overlap_bounds(world, &def, &box, 0, 1, error);
}
