#include "collision/pairs/buckets.h"

/* Closes up the pairs of one pairing, and returns how many they are. Most tiles are nearly all of
 * one, and this is several times quicker than sorting. */
static uint32_t sift(const uint8_t *pairing, uint8_t wanted, uint32_t *list, uint32_t count,
                     uint32_t *others)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t pair = list[i];
        list[kept] = others[i - kept] = pair;
        kept += pairing[pair] == wanted;
    }
    return (uint32_t)kept;
}

void buckets_fill(pair_buckets *buckets, const uint8_t *pairing, uint32_t *list, uint32_t count,
                  uint32_t *spare)
{
    uint8_t common = count ? pairing[list[count / 2]] : 0;
    uint32_t alike = sift(pairing, common, list, count, spare);
    uint32_t size[PAIRING_COUNT] = {0};
    for (uint32_t i = 0; i < count - alike; i++)
        size[pairing[spare[i]]]++;
    for (uint32_t k = 0, at = alike; k < PAIRING_COUNT; at += size[k++])
        buckets->of[k] = (span){at, at};
    for (uint32_t i = 0; i < count - alike; i++)
        list[buckets->of[pairing[spare[i]]].end++] = spare[i];
    buckets->of[common] = (span){0, alike};
}
