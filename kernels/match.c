/* A shape owns a few pairs, and how many is never the same twice. So there is one flat loop over
 * the pairs, and a run is searched by one comparison of eight keys: neither has a branch to miss.
 */
#include "gather.h"
#include "isa.h"
#include "pair_kernels.h"

#include <string.h>

enum { BLOCK = 256 };

/* Together these loops need more registers than there are. */
#define APART static __attribute__((noinline))

#define UNMATCHED UINT32_MAX

/* Starts where the last search of a long run ended, which is nearly always the place. That keeps a
 * plank with thousands of pairs from costing their square. */
static uint32_t match_long(const uint32_t *old, span run, uint32_t key, uint32_t from)
{
    uint32_t p = from > run.begin && from < run.end ? from : run.begin;
    for (uint32_t left = run.end - run.begin; left > 0;) {
        uint32_t count = run.end - p < 8 ? run.end - p : 8;
        uint32_t found = mask_bits(same_bits(load(old + p), splat_bits(key)));
        if (found & ((1U << count) - 1))
            return p + (uint32_t)__builtin_ctz(found);
        left -= count < left ? count : left;
        p = p + count == run.end ? run.begin : p + count;
    }
    return UNMATCHED;
}

/* Sets each pair's place in the old list. */
APART void find_old_places(const match_input *in, span pairs, const uint32_t *owner,
                           uint32_t *place)
{
    const uint32_t *old = in->old.partner;
    const uint32_t *partner = in->partner + pairs.begin;
    const span *runs = in->shapes.run;
    uint32_t from = 0;
    for (size_t i = 0, count = pairs.end - pairs.begin; i < count; i++) {
        span run = runs[owner[i]];
        uint32_t found = mask_bits(same_bits(load(old + run.begin), splat_bits(partner[i])));
        uint32_t at = run.begin + (uint32_t)__builtin_ctz(found | 1U << 8);
        if (__builtin_expect(run.end - run.begin > 8, 0) && !found) {
            at = match_long(old, run, partner[i], from);
            from = at == UNMATCHED ? from : at;
        }
        place[i] = at < run.end ? at : UNMATCHED;
    }
}

APART void copy_impulses(const match_input *in, span pairs, const uint32_t *place)
{
    const impulse_cache *old = in->old.impulses;
    impulse_cache *new = in->new.impulses + pairs.begin;
    for (size_t i = 0, count = pairs.end - pairs.begin; i < count; i++) {
        /* An unmatched pair loads the first old one, and masks it away. */
        uint32_t matched = -(uint32_t)(place[i] != UNMATCHED);
        lanes record = load_record(old + (place[i] & matched));
        simde_mm_storeu_ps((float *)(new + i), low_half(when(splat_bits(matched), record)));
    }
}

APART void describe_pairs(const match_input *in, span pairs, const uint32_t *owner)
{
    const pair_shapes shapes = in->shapes;
    const uint32_t *partner = in->partner + pairs.begin;
    pair_ends *ends = in->new.ends + pairs.begin;
    uint8_t *pairing = in->new.pairing + pairs.begin;
    for (size_t i = 0, count = pairs.end - pairs.begin; i < count; i++) {
        uint32_t a = owner[i];
        uint32_t b = partner[i];
        uint32_t body_b = __builtin_expect(b < shapes.awake, 1)
                              ? shapes.body_row[b]
                              : shapes.row_of_body[shapes.body[b]];
        ends[i] = (pair_ends){a, b, shapes.body_row[a], body_b};
        pairing[i] = solid_pairing_of(shapes.kind, shapes.role, a, b);
    }
}

/* By masks, since whether a pair is jointed or new is a branch that would be missed. */
APART void keep_exclusions(const match_input *in, span pairs, const uint32_t *place)
{
    _Static_assert((PAIRING_NONE & (PAIRING_NONE - 1)) == 0, "no other pairing has its bit");
    const uint8_t *old = in->old.pairing;
    uint8_t *pairing = in->new.pairing + pairs.begin;
    for (size_t i = 0, count = pairs.end - pairs.begin; i < count; i++) {
        uint32_t matched = -(uint32_t)(place[i] != UNMATCHED);
        uint32_t none = old[place[i] & matched] & matched & PAIRING_NONE;
        pairing[i] = (uint8_t)((pairing[i] & (none / PAIRING_NONE - 1)) | none |
                               (~matched & PAIRING_UNCHECKED));
    }
}

/* Each owner writes its row eight times, and the next overwrites what is not its own. Returns the
 * owner that the next block starts from. */
APART uint32_t list_owners(const uint32_t *first, uint32_t a, span pairs, uint32_t *owner)
{
    for (uint32_t p = pairs.begin;; a++) {
        uint32_t end = first[a + 1];
        store(owner + (p - pairs.begin), splat_bits(a));
        if (__builtin_expect(end - p > 8, 0))
            for (p += 8; p < end && p < pairs.end; p += 8)
                store(owner + (p - pairs.begin), splat_bits(a));
        if (end >= pairs.end)
            return a;
        p = end;
    }
}

static void start_afresh(const match_input *in, span pairs)
{
    memset(in->new.impulses + pairs.begin, 0, (pairs.end - pairs.begin) * sizeof(impulse_cache));
    for (uint32_t p = pairs.begin; p < pairs.end && in->has_joints; p++)
        in->new.pairing[p] |= PAIRING_UNCHECKED;
}

void KERNEL(match_pairs)(const match_input *in, span owners)
{
    uint32_t owner[BLOCK + 8];
    uint32_t place[BLOCK];
    uint32_t a = owners.begin;
    uint32_t end = in->first[owners.end];
    for (uint32_t begin = in->first[a]; begin < end; begin += BLOCK) {
        span pairs = {begin, end - begin < BLOCK ? end : begin + BLOCK};
        a = list_owners(in->first, a, pairs, owner);
        describe_pairs(in, pairs, owner);
        if (in->renumbered || !in->old.count) {
            start_afresh(in, pairs);
            continue;
        }
        find_old_places(in, pairs, owner, place);
        copy_impulses(in, pairs, place);
        if (in->has_joints)
            keep_exclusions(in, pairs, place);
    }
}
