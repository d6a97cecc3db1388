/* The kinds of element that a batch of queries may hold. */
#pragma once

#include "api/check.h"
#include "collision/query/search.h"

/* `range` is the greatest coordinate. An element need not be aligned. */
typedef struct query_form {
    const char *name;
    query_kind kind;
    scree_status (*check)(const void *element, float range, scree_error *error);
    void (*read)(const void *element, float range, query_request *query);
} query_form;

extern const query_form RAY_FORM, CAST_FORM, POINT_FORM, BOX_FORM, OVERLAP_FORM;

/* Checks each element of a batch, and its filter unless `filters` is null. */
scree_status check_queries(const query_form *form, const scree_world *world, const void *elements,
                           uint32_t stride, uint32_t count, const scree_query_filter *filters,
                           uint32_t filter_stride, scree_error *error);

static inline scree_query_filter filter_at(const scree_query_filter *filters, uint32_t stride,
                                           uint32_t i)
{
    scree_query_filter filter = {.category = UINT64_MAX, .mask = UINT64_MAX};
    if (filters)
        read_element(&filter, sizeof filter, filters, stride, i);
    return filter;
}

scree_status check_filter(scree_query_filter filter, scree_error *error);
