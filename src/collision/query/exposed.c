/* The step's cache of edges is not used: queries may overlap, and each has its own filter. */
#include "collision/query/exposed.h"

#include "collision/narrow/exposure.h"
#include "collision/query/tracing.h"
#include "geometry/placed.h"

typedef struct neighbour_search {
    tracer tracer;
    const query_scene *scene;
    const query_request *query;
    uint32_t row;
    neighbour_visitor *visit;
    void *context;
} neighbour_search;

static vec2 start_of(const query_request *query)
{
    if (query->kind == QUERY_RAY)
        return (vec2){0, 0};
    vec2 sum = {0, 0};
    for (uint32_t i = 0; i < query->convex.count; i++)
        sum = vec2_add(sum, query->convex.vertices[i]);
    return vec2_scale(sum, 1 / (float)query->convex.count);
}

/* A kinematic character that looks out from within itself must find the ground that it covers. */
static bool is_asker(const neighbour_search *search, uint32_t row)
{
    const query_scene *scene = search->scene;
    const shapes *shapes = scene->shapes;
    if (scene->bodies->type[shape_body_row(shapes, scene->bodies, row)] != SCREE_BODY_KINEMATIC ||
        shapes->body[row] == shapes->body[search->row])
        return false;
    placed piece;
    place_shape(shapes, scene->geometries, row, pose_of_row(scene, row),
                position_of(search->query->origin), &piece);
    return placed_holds(&piece, start_of(search->query), 0);
}

static void offer_neighbour(tracer *tracer, uint32_t slot)
{
    const neighbour_search *search = (neighbour_search *)tracer;
    const query_scene *scene = search->scene;
    uint32_t row = scene->shapes->table.row_of_slot[slot];
    if (joins_neighbours(scene->shapes, row) && passes_filter(scene, &search->query->filter, row) &&
        !is_asker(search, row))
        search->visit(search->context, row, pose_of_row(scene, row));
}

static void find_neighbours(const void *context, aabb box, neighbour_visitor *visit,
                            void *visit_context)
{
    neighbour_search search = *(const neighbour_search *)context;
    vec2 half = {(box.max_x - box.min_x) / 2, (box.max_y - box.min_y) / 2};
    vec2 middle = {box.min_x + half.x, box.min_y + half.y};
    float rounding = 2 * FLT_EPSILON * vec2_taxicab(middle);
    search.tracer = (tracer){
        .origin = middle,
        .half = {half.x + rounding, half.y + rounding},
        .limit = 1,
        .visit = offer_neighbour,
        .classes =
            classes_admitted(&search.scene->index->summary.classes, &search.query->filter).some &
            search.scene->index->summary.classes.fixed};
    search.visit = visit;
    search.context = visit_context;
    trace_scene(search.scene, &(tracer *){&search.tracer}, 1);
}

const surface_edge *exposed_edges(const query_scene *scene, const query_request *query,
                                  uint32_t row, float slack, surface_edge room[MAX_EDGES])
{
    if (joins_neighbours(scene->shapes, row)) {
        const neighbour_search search = {.scene = scene, .query = query, .row = row};
        const exposure_input input = {scene->shapes,
                                      scene->geometries,
                                      {find_neighbours, &search},
                                      slack,
                                      uncertainty_of_row(scene, row)};
        exposure found = exposure_find(&input, row, pose_of_row(scene, row), room);
        if (found.changed)
            return edges_linked(room, found.count);
    }
    return shape_own_edges(scene->shapes, scene->geometries, row);
}
