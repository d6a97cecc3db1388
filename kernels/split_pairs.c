/* Most of a tile's pairs often have one pairing, and setting those aside costs far less than
 * sorting them. */
#include "gather.h"
#include "integer_lanes.h"
#include "isa.h"
#include "pair_kernels.h"

/* The keys of eight pairs. Sets the lanes of `outside` whose body b is awake and not in the tile.
 */
INLINE lanes keys_of(const split_input *in, uint32_t first, uint32_t count, const uint32_t *lane,
                     lanes *outside)
{
    lanes body_b = gather(in->ends + first, sizeof *in->ends, lane).w;
    lanes within = greater_integers(splat_bits(in->group_end[0]), body_b);
    lanes dynamic = greater_integers(splat_bits(in->dynamic), body_b);
    *outside = either(*outside, unless(within, greater_integers(splat_bits(in->awake), body_b)));
    /* A mask that holds is -1. */
    lanes level_key = splat_bits(LEVEL_KEY + in->levels);
    for (uint32_t level = 1; level < in->levels; level++)
        level_key =
            add_integers(level_key, greater_integers(splat_bits(in->group_end[level]), body_b));
    return pick(unless(within, dynamic), level_key,
                widen_bytes(load_bytes(in->pairing + first, count)));
}

split_counts KERNEL(split_pairs)(const split_input *input, span pairs, uint32_t *common,
                                 uint32_t *other, uint32_t *other_key)
{
    static const uint32_t in_order[8] = {0, 1, 2, 3, 4, 5, 6, 7};
    const split_input in = *input;
    lanes outside = zero();
    uint32_t alike = 0;
    uint32_t others = 0;
    uint32_t p = pairs.begin;
    for (; p + 8 <= pairs.end; p += 8) {
        lanes key = keys_of(&in, p, 8, in_order, &outside);
        uint32_t is_common = mask_bits(same_bits(key, splat_bits(in.common)));
        alike += store_chosen(common + alike, count_from(p), is_common);
        store_chosen(other_key + others, key, is_common ^ 0xFF);
        others += store_chosen(other + others, count_from(p), is_common ^ 0xFF);
    }
    if (p < pairs.end) {
        uint32_t tail[8];
        consecutive_rows(tail, 0, pairs.end - p);
        store(tail, keys_of(&in, p, pairs.end - p, tail, &outside));
        for (uint32_t i = 0; p + i < pairs.end; i++) {
            common[alike] = other[others] = p + i;
            other_key[others] = tail[i];
            alike += tail[i] == in.common;
            others += tail[i] != in.common;
        }
    }
    return (split_counts){alike, others, mask_bits(outside) != 0};
}
