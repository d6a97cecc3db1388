/* The kinds of element that a batch of queries may hold. */
#pragma once

#include "collision/query/search.h"

/* `range` is the greatest coordinate. An element need not be aligned. */
typedef struct query_form {
    const char *name;
    query_kind kind;
    scree_status (*check)(const void *element, float range, scree_error *error);
    void (*read)(const void *element, float range, query_request *query);
} query_form;

extern const query_form RAY_FORM, CAST_FORM, POINT_FORM, BOX_FORM, OVERLAP_FORM;
