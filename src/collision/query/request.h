/* One query, with its arguments checked and read. */
#pragma once

#include "base/vec2.h"

#include <scree/query.h>
#include <stdbool.h>

typedef enum query_kind { QUERY_RAY, QUERY_CAST, QUERY_OVERLAP } query_kind;

typedef struct query_request {
    query_kind kind;
    vec2 origin, translation;
    scree_convex convex; /* measured from the origin; a ray has none */
    bool is_box;         /* the convex is square to the axes, and starts at its lower left */
    scree_query_filter filter;
    char *hits; /* need not be aligned */
    uint32_t capacity;
    uint32_t count; /* of the hits found */
} query_request;
