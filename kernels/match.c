/* A shape owns a few pairs, and how many is never the same twice. So there is one flat loop over
 * the pairs, and a run is searched by one comparison of eight keys: neither has a branch to miss.
 */
#include "isa.h"
#include "lanes.h"
#include "pair_kernels.h"

#include <string.h>

enum { BLOCK = 512 };

static const impulse_cache NOTHING = {0};

/* Starts where the last search of a long run ended, which is nearly always the place. That keeps a
 * plank with thousands of pairs from costing their square. */
static const impulse_cache *match_long(const pair_list *old, span run, uint32_t key, uint32_t *from)
{
    uint32_t p = *from > run.begin && *from < run.end ? *from : run.begin;
    for (uint32_t left = run.end - run.begin; left > 0;) {
        uint32_t count = run.end - p < 8 ? run.end - p : 8;
        uint32_t found = mask_bits(same_bits(load(old->partner + p), splat_bits(key)));
        if (found & ((1U << count) - 1)) {
            *from = p + (uint32_t)__builtin_ctz(found);
            return &old->impulses[*from];
        }
        left -= count < left ? count : left;
        p = p + count == run.end ? run.begin : p + count;
    }
    return &NOTHING;
}

INLINE const impulse_cache *match(const pair_list *old, span run, uint32_t key, uint32_t *from)
{
    uint32_t count = run.end - run.begin;
    if (__builtin_expect(count > 8, 0))
        return match_long(old, run, key, from);
    uint32_t found = mask_bits(same_bits(load(old->partner + run.begin), splat_bits(key)));
    uint32_t place = (uint32_t)__builtin_ctz(found | 1U << 8);
    const impulse_cache *const choices[2] = {&NOTHING, &old->impulses[run.begin + place]};
    return choices[place < count];
}

/* Apart from match_impulses, since together they need more registers than there are. */
INLINE void describe_pairs(const match_input *in, span pairs, const uint32_t *owner)
{
    const pair_shapes *shapes = &in->shapes;
    for (size_t p = pairs.begin; p < pairs.end; p++) {
        uint32_t a = *owner++;
        uint32_t b = in->partner[p];
        in->new.ends[p] = (pair_ends){a, b, shapes->body_row[a], shapes->body_row[b]};
        in->new.pairing[p] = pairing_of(shapes->kind, shapes->role, a, b);
    }
}

INLINE void match_impulses(const match_input *in, span pairs, const uint32_t *owner)
{
    uint32_t from = 0;
    for (size_t p = pairs.begin; p < pairs.end; p++)
        in->new.impulses[p] = *match(&in->old, in->shapes.run[*owner++], in->partner[p], &from);
}

void KERNEL(match_pairs)(const match_input *input, span owners)
{
    const match_input in = *input;
    uint32_t owner[BLOCK + 8];
    uint32_t a = owners.begin;
    uint32_t end = in.first[owners.end];
    for (uint32_t begin = in.first[a]; begin < end; begin += BLOCK) {
        span pairs = {begin, end - begin < BLOCK ? end : begin + BLOCK};
        /* Each owner writes its row eight times, and the next overwrites what is not its own. */
        for (uint32_t p = begin; p < pairs.end;) {
            store(owner + (p - begin), splat_bits(a));
            uint32_t run_end = in.first[a + 1];
            uint32_t next = p + 8 < pairs.end ? p + 8 : pairs.end;
            a += run_end <= next;
            p = run_end < next ? run_end : next;
        }
        describe_pairs(&in, pairs, owner);
        if (in.renumbered)
            memset(in.new.impulses + pairs.begin, 0,
                   (pairs.end - pairs.begin) * sizeof(impulse_cache));
        else
            match_impulses(&in, pairs, owner);
    }
}
