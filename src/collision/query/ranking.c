#include "collision/query/ranking.h"

#include <stdbool.h>
#include <string.h>

static scree_query_hit get(const ranking *ranking, size_t i)
{
    scree_query_hit hit;
    memcpy(&hit, ranking->hits + i * sizeof hit, sizeof hit);
    return hit;
}

static void put(const ranking *ranking, size_t i, scree_query_hit hit)
{
    memcpy(ranking->hits + i * sizeof hit, &hit, sizeof hit);
}

static bool precedes(scree_query_hit a, scree_query_hit b)
{
    return a.fraction != b.fraction ? a.fraction < b.fraction : a.shape.id < b.shape.id;
}

/* Puts a hit in the place of the root, which is the last in order, of a heap of `size`. */
static void replace_last(const ranking *ranking, size_t size, scree_query_hit hit)
{
    size_t at = 0;
    for (size_t child = 1; child < size; at = child, child = 2 * at + 1) {
        child += child + 1 < size && precedes(get(ranking, child), get(ranking, child + 1));
        if (!precedes(hit, get(ranking, child)))
            break;
        put(ranking, at, get(ranking, child));
    }
    put(ranking, at, hit);
}

void ranking_offer(ranking *ranking, const scree_query_hit *hit)
{
    size_t at = ranking->count++;
    if (at < ranking->capacity) {
        for (; at > 0 && precedes(get(ranking, (at - 1) / 2), *hit); at = (at - 1) / 2)
            put(ranking, at, get(ranking, (at - 1) / 2));
        put(ranking, at, *hit);
    } else if (ranking->capacity && precedes(*hit, get(ranking, 0))) {
        replace_last(ranking, ranking->capacity, *hit);
    }
}

void ranking_finish(const ranking *ranking)
{
    size_t size = ranking->count < ranking->capacity ? ranking->count : ranking->capacity;
    while (size-- > 1) {
        scree_query_hit displaced = get(ranking, size);
        put(ranking, size, get(ranking, 0));
        replace_last(ranking, size, displaced);
    }
}
