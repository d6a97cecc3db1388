#include "collision/narrow/narrow.h"

narrow_result narrow_collide(const kernels *kernels, const collide_input *input,
                             const uint32_t *list, const pair_buckets *buckets, manifold *out)
{
    narrow_result found = {0, 0};
    for (uint32_t k = 0; k < PAIRING_NONE; k++) {
        span bucket = buckets->of[k];
        if (k == ROLE_ANY)
            found.plain = found.all;
        if (bucket.end > bucket.begin)
            found.all +=
                kernels->collide(input, k / KIND_COUNT % KIND_COUNT, k % KIND_COUNT,
                                 list + bucket.begin, bucket.end - bucket.begin, out + found.all);
    }
    return found;
}
