/* Turns a hit on one piece into a hit on the surface that the piece is part of, or into a miss.
 *
 * What starts outside a surface meets an outer edge first, so only a hit near a corner can have a
 * hidden normal. What starts inside, and skips that, can meet a hidden edge anywhere. */
#pragma once

#include "collision/query/exposed.h"
#include "collision/query/piece_hit.h"

typedef enum hit_checks {
    CHECK_LATER,   /* as CHECK_CORNERS for a ray; a cast's hits are taken on trust */
    CHECK_CORNERS, /* hits near a corner of their piece */
    CHECK_ALL
} hit_checks;

typedef struct query_pass {
    const query_scene *scene;
    const query_request *query;
    scree_query_mode mode;
    hit_checks checks;
} query_pass;

/* A list of all hits has each shape that is entered, even through a face that a neighbour hides.
 * The cuts within one shape never count. The rest is as for `edges_admit`. */
static inline bool lists_hidden_hit(const query_pass *pass, uint32_t row, vec2 normal, float low,
                                    float high)
{
    return pass->mode == SCREE_QUERY_MODE_ALL &&
           edges_admit(shape_own_edges(pass->scene->shapes, pass->scene->geometries, row), normal,
                       low, high, FIXED_LEEWAY);
}
