/* Listing what has bounds in a box, in the order of slots. It allocates nothing. */
#pragma once

#include "collision/query/index.h"

typedef enum region_owner { OWNER_PIECE, OWNER_SHAPE, OWNER_BODY } region_owner;

typedef struct region_query {
    aabb box; /* may be infinite */
    /* With a filter, the pieces are those that pass it and whose tight bounds touch the box. With
     * none, they are all that touch it, and maybe others near it. */
    const scree_query_filter *filter;
    region_owner owner; /* whose slots are listed for them */
    /* Takes the next part of the list, which is ascending and has no repeats. */
    void (*take)(void *context, const uint32_t *slots, uint32_t count);
    void *context;
} region_query;

void region_list(const query_scene *scene, const region_query *query);
