#include "sort_runs.h"

#include "gather.h"
#include "integer_lanes.h"
#include "isa.h"

/* A row under the exponent bit of 2.0 is a normal float, and those order as the rows do. SSE2 has
 * min and max for floats only. */
INLINE lanes as_sortable(lanes rows, lanes present)
{
    return pick(present, either(rows, splat(2.0F)), splat(INFINITY));
}

INLINE lanes as_rows(lanes sortable)
{
    return unless(splat(2.0F), sortable);
}

/* Sorts the first eight values of eight runs, one run to a lane, by Batcher's odd-even merge.
 * Eight are written for each; those past a run's end are overwritten by the runs after it. */
INLINE void sort_eight_runs(const uint32_t *from, const uint32_t *start, lanes length, uint32_t *to)
{
    static const uint8_t network[19][2] = {{0, 1}, {2, 3}, {4, 5}, {6, 7}, {0, 2}, {1, 3}, {4, 6},
                                           {5, 7}, {1, 2}, {5, 6}, {0, 4}, {1, 5}, {2, 6}, {3, 7},
                                           {2, 4}, {3, 5}, {1, 2}, {3, 4}, {5, 6}};
    lanes4 head = gather(from, sizeof *from, start);
    lanes4 tail = gather(from + 4, sizeof *from, start);
    lanes v[8] = {head.x, head.y, head.z, head.w, tail.x, tail.y, tail.z, tail.w};
    UNROLLED for (uint32_t k = 0; k < 8; k++)
    {
        v[k] = as_sortable(v[k], greater_integers(length, splat_bits(k)));
    }
#pragma GCC unroll 19
    for (uint32_t k = 0; k < 19; k++) {
        lanes lesser = min(v[network[k][0]], v[network[k][1]]);
        v[network[k][1]] = max(v[network[k][0]], v[network[k][1]]);
        v[network[k][0]] = lesser;
    }
    head = transpose((lanes4){as_rows(v[0]), as_rows(v[1]), as_rows(v[2]), as_rows(v[3])});
    tail = transpose((lanes4){as_rows(v[4]), as_rows(v[5]), as_rows(v[6]), as_rows(v[7])});
    lanes heads[4] = {head.x, head.y, head.z, head.w};
    lanes tails[4] = {tail.x, tail.y, tail.z, tail.w};
    UNROLLED for (uint32_t r = 0; r < 4; r++)
    {
        store(to + start[r], join(low_half(heads[r]), low_half(tails[r])));
    }
    UNROLLED for (uint32_t r = 0; r < 4; r++)
    {
        store(to + start[r + 4], join(high_half(heads[r]), high_half(tails[r])));
    }
}

/* Each value goes to the place given by the number of smaller ones. */
static inline bool sort_by_rank(const uint32_t *from, uint32_t length, uint32_t *to)
{
    if (length > SHORT_RUN)
        return false;
    uint32_t rank[SHORT_RUN];
    for (uint32_t i = 0; i < length; i += 8) {
        lanes values = load(from + i);
        lanes smaller = zero();
        for (uint32_t j = 0; j < length; j++)
            smaller = sub_integers(smaller, greater_integers(values, splat_bits(from[j])));
        store(rank + i, smaller);
    }
    for (uint32_t i = 0; i < length; i++)
        to[rank[i]] = from[i];
    return true;
}

bool KERNEL(sort_runs)(const uint32_t *from, const uint32_t *start, uint32_t runs, uint32_t *to)
{
    bool all = true;
    uint32_t r = 0;
    for (; r + 8 <= runs && start[r + 7] + 8 <= start[runs]; r += 8) {
        lanes length = sub_integers(load(start + r + 1), load(start + r));
        sort_eight_runs(from, start + r, length, to);
        for (uint32_t longer = mask_bits(greater_integers(length, splat_bits(8))); longer;
             longer &= longer - 1) {
            const uint32_t *run = start + r + __builtin_ctz(longer);
            all &= sort_by_rank(from + run[0], run[1] - run[0], to + run[0]);
        }
    }
    for (; r < runs; r++)
        all &= sort_by_rank(from + start[r], start[r + 1] - start[r], to + start[r]);
    return all;
}
