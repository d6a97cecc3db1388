#include "narrow/narrow.h"

/* Splits off the pairs of one pairing, and returns how many they are. Most tiles are nearly all of
 * one, and this is several times quicker than sorting. */
static uint32_t sift(const uint8_t *pairing, uint8_t wanted, const uint32_t *list, uint32_t count,
                     uint32_t *alike, uint32_t *others)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t pair = list[i];
        alike[kept] = others[i - kept] = pair;
        kept += pairing[pair] == wanted;
    }
    return (uint32_t)kept;
}

/* Sorts the list by pairing, and sets where each ends. */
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

static uint32_t collide(const kernels *kernels, const collide_input *input, uint32_t pairing,
                        const uint32_t *list, uint32_t count, manifold *out)
{
    if (count == 0)
        return 0;
    return kernels->collide(input, pairing / KIND_COUNT % KIND_COUNT, pairing % KIND_COUNT, list,
                            count, out);
}

/* The lanes of a batch must all run the same test. */
narrow_result narrow_collide(const kernels *kernels, const collide_input *input,
                             const uint8_t *pairing, const uint32_t *list, uint32_t count,
                             uint32_t *spare, manifold *out)
{
    narrow_result found = {0, 0};
    if (count == 0)
        return found;
    uint8_t common = pairing[list[count / 2]] % ROLE_ANY;
    uint32_t *others = spare + count;
    uint32_t *sorted = others + count;
    uint32_t alike = sift(pairing, common, list, count, spare, others);
    uint32_t end[PAIRING_COUNT] = {0};
    bucket(pairing, others, count - alike, sorted, end);
    for (uint32_t k = 0, begin = 0; k < PAIRING_NONE; begin = end[k++]) {
        if (k == ROLE_ANY)
            found.plain = found.all;
        found.all += collide(kernels, input, k, k == common ? spare : sorted + begin,
                             k == common ? alike : end[k] - begin, out + found.all);
    }
    return found;
}
