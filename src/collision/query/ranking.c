#include "collision/query/ranking.h"

#include "base/sort.h"

#include <math.h>
#include <string.h>

/* The keys of so many fit on the stack. More are sorted in place, as a heap. */
enum { MOST_BY_KEYS = 2048 };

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

/* Puts a hit in the subtree at `at`, in the place of its root, of a heap whose root is the last in
 * order. */
static void sift_down(const ranking *ranking, size_t size, size_t at, scree_query_hit hit)
{
    for (size_t child = 2 * at + 1; child < size; at = child, child = 2 * at + 1) {
        child += child + 1 < size && precedes(get(ranking, child), get(ranking, child + 1));
        if (!precedes(hit, get(ranking, child)))
            break;
        put(ranking, at, get(ranking, child));
    }
    put(ranking, at, hit);
}

static void make_heap(const ranking *ranking, size_t size)
{
    for (size_t at = size / 2; at-- > 0;)
        sift_down(ranking, size, at, get(ranking, at));
}

void ranking_offer(ranking *ranking, const scree_query_hit *hit)
{
    size_t at = ranking->count++;
    if (at < ranking->capacity) {
        put(ranking, at, *hit);
        return;
    }
    if (at == ranking->capacity)
        make_heap(ranking, at);
    if (ranking->capacity && precedes(*hit, get(ranking, 0)))
        sift_down(ranking, ranking->capacity, 0, *hit);
}

/* Word 0 matters least. A fraction may be -0. */
static uint32_t key_word(scree_query_hit hit, uint32_t word)
{
    return word < 2 ? (uint32_t)(hit.shape.id >> 32 * word) : ascending_bits(fabsf(hit.fraction));
}

static __attribute__((noinline)) void sort_by_keys(const ranking *ranking, uint32_t size)
{
    uint64_t order[MOST_BY_KEYS];
    uint64_t spare[MOST_BY_KEYS];
    for (uint32_t word = 0; word < 3; word++) {
        for (uint32_t i = 0; i < size; i++) {
            uint32_t from = word ? (uint32_t)order[i] : i;
            order[i] = (uint64_t)key_word(get(ranking, from), word) << 32 | from;
        }
        sort_by_high_half_alone(order, size, spare);
    }
    for (uint32_t start = 0; start < size; start++) {
        scree_query_hit held = get(ranking, start);
        for (uint32_t at = start, from; (from = (uint32_t)order[at]) != at; at = from) {
            put(ranking, at, from == start ? held : get(ranking, from));
            order[at] = at;
        }
    }
}

void ranking_finish(const ranking *ranking)
{
    uint32_t size = ranking->count < ranking->capacity ? ranking->count : ranking->capacity;
    if (size > MOST_BY_KEYS) {
        make_heap(ranking, size);
        while (size-- > 1) {
            scree_query_hit displaced = get(ranking, size);
            put(ranking, size, get(ranking, 0));
            sift_down(ranking, size, 0, displaced);
        }
    } else if (size > 1) {
        sort_by_keys(ranking, size);
    }
}
