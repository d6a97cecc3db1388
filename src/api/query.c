/* Batches of queries: checked whole, then shared among the threads. */
#include "api/check.h"

#include "api/query_forms.h"
#include "world/queries.h"

enum { QUERIES_PER_TASK = 64 };

static const scree_query_def DEFAULTS = {.size = sizeof DEFAULTS,
                                         .hit_stride = sizeof(scree_query_hit),
                                         .count_stride = sizeof(uint32_t),
                                         .capacity = 1};

void scree_query_def_init(scree_query_def *def, uint32_t size)
{
    def_write(def, size, &DEFAULTS, sizeof DEFAULTS);
}

typedef struct batch {
    const query_form *form;
    const char *elements;
    uint32_t stride, count;
    const scree_world *world;
    scree_query_def def;
    query_scene scene;
} batch;

static scree_status check_batch(const batch *batch, scree_error *error)
{
    const scree_query_def *def = &batch->def;
    TRY(check_count(error, "mode", def->mode, SCREE_QUERY_MODE_CLOSEST, SCREE_QUERY_MODE_ALL));
    TRY(check_input(error, batch->form->name, batch->elements, batch->count));
    if (def->hits && def->mode != SCREE_QUERY_MODE_ANY)
        TRY(check_output(error, "hits", def->hits, batch->count, def->hit_stride,
                         (def->mode == SCREE_QUERY_MODE_ALL ? def->capacity : 1) *
                             sizeof *def->hits));
    if (def->counts)
        TRY(check_output(error, "counts", def->counts, batch->count, def->count_stride,
                         sizeof *def->counts));
    return check_queries(batch->form, batch->world, batch->elements, batch->stride, batch->count,
                         def->filters, def->filter_stride, error);
}

static void read_request(const batch *batch, uint32_t i, query_request *query)
{
    const scree_query_def *def = &batch->def;
    query->kind = batch->form->kind;
    query->translation = (vec2){0, 0};
    query->is_box = false;
    query->filter = filter_at(def->filters, def->filter_stride, i);
    query->hits = def->hits ? (char *)def->hits + (size_t)i * def->hit_stride : NULL;
    query->capacity = def->hits ? def->capacity : 0;
    batch->form->read(batch->elements + (size_t)i * batch->stride,
                      world_units(batch->world, MAX_COORDINATE), query);
}

static void run_chunk(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    const batch *batch = context;
    const scree_query_def *def = &batch->def;
    span run = chunk_span(batch->count, QUERIES_PER_TASK, chunk);
    for (uint32_t first = run.begin, count = 0; first < run.end; first += count) {
        query_request queries[BUNDLE];
        for (count = 0; count < BUNDLE && first + count < run.end; count++)
            read_request(batch, first + count, &queries[count]);
        query_run(&batch->scene, def->mode, queries, count);
        for (uint32_t k = 0; def->counts && k < count; k++)
            write_element(def->counts, def->count_stride, first + k, &queries[k].count,
                          sizeof(uint32_t));
    }
}

static scree_status ask(const query_form *form, const scree_world *world,
                        const scree_query_def *def, const void *elements, uint32_t stride,
                        uint32_t count, scree_error *error)
{
    ENTER_FLOAT_MODE();
    TRY(check_present(error, "world", world));
    TRY(check_present(error, "def", def));
    batch batch = {form, elements, stride, count, .world = world, .def = DEFAULTS};
    TRY(def_read(&batch.def, sizeof batch.def, def, 0, error));
    TRY(check_batch(&batch, error));
    if (!count)
        return SCREE_OK;
    const query_tasks tasks = {run_chunk, &batch, chunk_count(count, QUERIES_PER_TASK)};
    return world_run_queries(world, &batch.scene, tasks, tasks.count > 1) ? SCREE_OK
                                                                          : fail_no_memory(error);
}

scree_status scree_world_prepare_queries(const scree_world *world, scree_error *error)
{
    ENTER_FLOAT_MODE();
    TRY(check_present(error, "world", world));
    query_scene scene;
    return world_run_queries(world, &scene, (query_tasks){0}, world->bodies.awake > TILE_BODIES)
               ? SCREE_OK
               : fail_no_memory(error);
}

scree_status scree_world_cast_rays(const scree_world *world, const scree_query_def *def,
                                   const scree_ray *rays, uint32_t stride, uint32_t count,
                                   scree_error *error)
{
    return ask(&RAY_FORM, world, def, rays, stride, count, error);
}

scree_status scree_world_cast_probes(const scree_world *world, const scree_query_def *def,
                                     const scree_probe *probes, uint32_t stride, uint32_t count,
                                     scree_error *error)
{
    return ask(&CAST_FORM, world, def, probes, stride, count, error);
}

scree_status scree_world_overlap_points(const scree_world *world, const scree_query_def *def,
                                        const scree_vec2 *points, uint32_t stride, uint32_t count,
                                        scree_error *error)
{
    return ask(&POINT_FORM, world, def, points, stride, count, error);
}

scree_status scree_world_overlap_boxes(const scree_world *world, const scree_query_def *def,
                                       const scree_aabb *boxes, uint32_t stride, uint32_t count,
                                       scree_error *error)
{
    return ask(&BOX_FORM, world, def, boxes, stride, count, error);
}

scree_status scree_world_overlap_probes(const scree_world *world, const scree_query_def *def,
                                        const scree_probe *probes, uint32_t stride, uint32_t count,
                                        scree_error *error)
{
    return ask(&OVERLAP_FORM, world, def, probes, stride, count, error);
}
