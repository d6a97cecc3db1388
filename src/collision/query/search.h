/* Queries, from the index down to their hits. They allocate nothing and write only their
 * results. */
#pragma once

#include "collision/query/tracing.h"

#include <scree/query.h>

typedef enum query_kind { QUERY_RAY, QUERY_CAST, QUERY_OVERLAP } query_kind;

typedef struct query_request {
    query_kind kind;
    vec2 origin, translation;
    scree_convex convex; /* measured from the origin; a ray has none */
    scree_query_filter filter;
    char *hits; /* need not be aligned */
    uint32_t capacity;
    uint32_t count; /* of the hits found */
} query_request;

/* Sets the hits and counts of up to BUNDLE queries, as scree_query_mode says. */
void query_run(const query_scene *scene, scree_query_mode mode, query_request *queries,
               uint32_t count);
