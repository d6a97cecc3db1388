/* The impulse cache, against a table of every pair. */
#include "fixture.h"

#include <criterion/criterion.h>
#include <string.h>

enum { SHAPES = 700, AWAKE = 600, MOST = 20000 };

typedef struct listing {
    uint32_t first[SHAPES + 1], partner[MOST];
    pair_ends ends[MOST];
    impulse_cache impulses[MOST];
    uint32_t keys[MOST + 8];
    uint8_t pairing[MOST];
} listing;

/* Most shapes own a few pairs, some none, and a few hundreds. */
static pair_list draw_pairs(listing *l)
{
    uint32_t count = 0;
    for (uint32_t a = 0; a < SHAPES; a++) {
        l->first[a] = count;
        uint32_t reach = a % 150 == 3 ? SHAPES : a % 17;
        for (uint32_t b = a + 1; b < SHAPES && b < a + reach; b++)
            if (!one_in(5))
                l->partner[count++] = b;
    }
    l->first[SHAPES] = count;
    return (pair_list){l->ends, l->impulses, l->keys, l->pairing, count, {0}};
}

static void check_matching(const kernels *kernels, bool renumbered)
{
    static listing old, new;
    static uint32_t stamp_of[SHAPES][SHAPES];
    memset(stamp_of, 0, sizeof stamp_of);
    span run[SHAPES];
    uint32_t body[SHAPES], slot[SHAPES], row_of_slot[SHAPES];
    match_input input = {
        {run, body, (uint8_t[SHAPES]){0}, (uint16_t[SHAPES]){0}, AWAKE, slot, row_of_slot},
        draw_pairs(&old),
        draw_pairs(&new),
        new.first,
        new.partner,
        renumbered,
        true};
    for (uint32_t a = 0; a < SHAPES; a++) {
        run[a] = (span){old.first[a], old.first[a + 1]};
        body[a] = a < AWAKE ? a / 2 : 0;
        slot[a] = SHAPES - 1 - a;
        row_of_slot[slot[a]] = a / 2;
        for (uint32_t p = old.first[a]; p < old.first[a + 1]; p++) {
            old.keys[p] = old.partner[p];
            old.impulses[p] = (impulse_cache){{1, 2}, 3, p + 1};
            old.pairing[p] = (p + 1) % 3 ? 0 : PAIRING_NONE;
            stamp_of[a][old.partner[p]] = renumbered ? 0 : p + 1;
        }
    }
    kernels->match_pairs(&input, (span){0, 300});
    kernels->match_pairs(&input, (span){300, AWAKE});
    for (uint32_t a = 0; a < AWAKE; a++)
        for (uint32_t p = new.first[a]; p < new.first[a + 1]; p++) {
            uint32_t b = new.partner[p];
            cr_assert_arr_eq(&new.ends[p], (&(pair_ends){a, b, a / 2, b / 2}), sizeof(pair_ends));
            cr_assert_eq(new.pairing[p], !stamp_of[a][b]      ? PAIRING_UNCHECKED
                                         : stamp_of[a][b] % 3 ? 0
                                                              : PAIRING_NONE);
            cr_assert(new.impulses[p].stamp == stamp_of[a][b]);
            cr_assert(new.impulses[p].normal[1] == (stamp_of[a][b] ? 2 : 0));
        }
}

Test(match, a_pair_keeps_its_impulses_unless_the_rows_have_changed)
{
    for (int renumbered = 0; renumbered < 2; renumbered++) {
        check_matching(BASELINE, renumbered);
        check_matching(WIDE, renumbered);
    }
}

Test(match, a_tile_sets_aside_its_common_pairs_and_keys_the_rest_by_pairing_or_level)
{
    enum { FIRST = 5, END = 60, COMMON = 9, DYNAMIC = 40, AWAKE_BODIES = 45, GUARD = 12345 };
    static const uint32_t group_end[] = {10, 20, 30};
    for (uint32_t round = 0; round < 2 * (END - FIRST); round++) {
        span pairs = {FIRST, FIRST + round / 2};
        pair_ends ends[END];
        uint8_t pairing[END];
        for (uint32_t p = 0; p < END; p++) {
            pairing[p] = (uint8_t)(one_in(2) ? COMMON : uniform(0, PAIRING_NONE));
            ends[p] = (pair_ends){.body_b = (uint32_t)uniform(0, one_in(3) ? 50 : 9)};
        }
        uint32_t common[END], other[END], key[END], size = pairs.end - FIRST;
        common[size] = other[size] = key[size] = GUARD;
        const split_input input = {ends, pairing, group_end, 3, DYNAMIC, AWAKE_BODIES, COMMON};
        split_counts got =
            (round % 2 ? BASELINE : WIDE)->split_pairs(&input, pairs, common, other, key);
        split_counts seen = {0};
        for (uint32_t p = FIRST; p < pairs.end; p++) {
            uint32_t b = ends[p].body_b;
            uint32_t right = b >= 10 && b < DYNAMIC ? LEVEL_KEY + b / 10 : pairing[p];
            seen.reaches_outside |= b >= 10 && b < AWAKE_BODIES;
            if (right == COMMON)
                cr_assert_eq(common[seen.common++], p);
            else
                cr_assert(other[seen.others] == p && key[seen.others++] == right);
        }
        cr_assert(got.common == seen.common && got.others == seen.others &&
                  got.reaches_outside == seen.reaches_outside);
        cr_assert(common[size] == GUARD && other[size] == GUARD && key[size] == GUARD);
    }
}
