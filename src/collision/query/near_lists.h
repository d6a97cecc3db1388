/* The pieces near each of several small boxes. One such search is a chain of cache misses with
 * little work between them, so these go down the trees together and their misses overlap. */
#pragma once

#include "collision/query/index.h"

enum { MOST_NEAR_LISTS = 32, MOST_NEAR_ROWS = 48 };

typedef struct near_list {
    aabb box; /* finite */
    uint64_t mask;
    uint32_t count; /* above MOST_NEAR_ROWS if the list is not whole, and is not to be read */
    uint32_t rows[MOST_NEAR_ROWS];
} near_list;

/* Lists what query_visit_near would visit for each box and mask, and maybe other categories. */
void query_list_near(const query_scene *scene, near_list *lists, uint32_t count);

static inline bool near_list_is_whole(const near_list *list)
{
    return list->count <= MOST_NEAR_ROWS;
}
