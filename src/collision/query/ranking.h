/* Keeps the nearest hits, in whatever order they arrive, in the caller's array. That becomes a heap
 * if it overflows. */
#pragma once

#include <scree/query.h>

typedef struct ranking {
    char *hits; /* need not be aligned */
    uint32_t capacity;
    uint32_t count; /* of all that were offered */
} ranking;

void ranking_offer(ranking *ranking, const scree_query_hit *hit);

/* Leaves the hits sorted. */
void ranking_finish(const ranking *ranking);
