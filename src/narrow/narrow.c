#include "narrow/narrow.h"

/* Sorts the list by pairing, so that the lanes of a batch run the same test. Sets where each
 * pairing ends. */
static void bucket(const uint8_t *pairing, const uint32_t *list, uint32_t count, uint32_t *sorted,
                   uint32_t end[PAIRING_COUNT])
{
    for (uint32_t i = 0; i < count; i++)
        end[pairing[list[i]]]++;
    for (uint32_t k = 0, total = 0; k < PAIRING_COUNT; k++) {
        total += end[k];
        end[k] = total - end[k];
    }
    for (uint32_t i = 0; i < count; i++)
        sorted[end[pairing[list[i]]]++] = list[i];
}

static bool all_alike(const uint8_t *pairing, const uint32_t *list, uint32_t count)
{
    for (uint32_t i = 1; i < count; i++)
        if (pairing[list[i]] != pairing[list[0]])
            return false;
    return true;
}

uint32_t narrow_collide(const kernels *kernels, const collide_input *input, const uint8_t *pairing,
                        const uint32_t *list, uint32_t count, uint32_t *spare, manifold *out)
{
    if (count == 0)
        return 0;
    if (all_alike(pairing, list, count))
        return kernels->collide(input, pairing[list[0]] / KIND_COUNT, pairing[list[0]] % KIND_COUNT,
                                list, count, out);
    uint32_t end[PAIRING_COUNT] = {0};
    bucket(pairing, list, count, spare, end);
    uint32_t touching = 0;
    for (uint32_t k = 0, begin = 0; k < PAIRING_COUNT; begin = end[k++])
        if (end[k] > begin)
            touching += kernels->collide(input, k / KIND_COUNT, k % KIND_COUNT, spare + begin,
                                         end[k] - begin, out + touching);
    return touching;
}
