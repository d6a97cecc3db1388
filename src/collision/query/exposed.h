/* What a query can hit: the shapes that pass its filter, and the edges that they leave exposed. */
#pragma once

#include "collision/query/index.h"
#include "collision/query/request.h"

static inline bool passes_filter(const query_scene *scene, const scree_query_filter *filter,
                                 uint32_t row)
{
    const shapes *shapes = scene->shapes;
    const bodies *bodies = scene->bodies;
    if (!filters_collide((collision_filter){filter->category, filter->mask}, shapes->filter[row]))
        return false;
    if (filter->ignored.id && filter->ignored.id == table_handle(&bodies->table, shapes->body[row]))
        return false;
    if (!(filter->flags & SKIP_TYPES))
        return !(shapes->role[row] & ROLE_SENSOR) || (filter->flags & SCREE_QUERY_SENSORS);
    return !(piece_traits(shapes, bodies, row) & traits_excluded(filter));
}

static inline precise_pose pose_of_row(const query_scene *scene, uint32_t row)
{
    return body_pose_now(scene->bodies, shape_body_row(scene->shapes, scene->bodies, row));
}

static inline float uncertainty_of_row(const query_scene *scene, uint32_t row)
{
    return scene->bodies->residue[shape_body_row(scene->shapes, scene->bodies, row)].uncertainty;
}

/* Whether a piece can hide the edges of other shapes, and have its own hidden by them. */
static inline bool joins_neighbours(const shapes *shapes, uint32_t row)
{
    return (shapes->role[row] & (ROLE_FIXED | ROLE_SENSOR)) == ROLE_FIXED &&
           shapes->kind[row] != KIND_CIRCLE;
}

static inline bool may_have_hidden_edges(const shapes *shapes, uint32_t row)
{
    return (shapes->role[row] & (ROLE_FIXED | ROLE_PIECE | ROLE_LINK)) &&
           shapes->kind[row] != KIND_CIRCLE;
}

/* Null if the piece stands alone. The list may lie in `room`. Pieces within `slack` are flush. */
const surface_edge *exposed_edges(const query_scene *scene, const query_request *query,
                                  uint32_t row, float slack, surface_edge room[MAX_EDGES]);
