/* The impulse cache, against a table of every pair. */
#include "fixture.h"

#include <criterion/criterion.h>
#include <string.h>

enum { SHAPES = 700, MOST = 20000 };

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

/* Row r holds the shape that was in row was[r], whose key is that old row. */
static void check_recall(const kernels *kernels, const uint32_t *was, bool renumbered)
{
    static listing old, new;
    static uint32_t stamp_of[SHAPES][SHAPES];
    memset(stamp_of, 0, sizeof stamp_of);
    span run[SHAPES];
    uint8_t kind[SHAPES];
    match_input input = {{run, was, was, kind, (uint16_t[SHAPES]){0}},
                         draw_pairs(&old),
                         draw_pairs(&new),
                         new.first,
                         new.partner,
                         renumbered};
    for (uint32_t a = 0; a < SHAPES; a++) {
        run[a] = (span){old.first[was[a]], old.first[was[a] + 1]};
        kind[a] = KIND_BOX;
        for (uint32_t p = old.first[a]; p < old.first[a + 1]; p++) {
            old.keys[p] = old.partner[p];
            old.impulses[p] = (impulse_cache){{1, 2}, 3, p + 1};
            stamp_of[a][old.partner[p]] = stamp_of[old.partner[p]][a] = p + 1;
        }
    }
    kernels->match_pairs(&input, (span){0, 300});
    kernels->match_pairs(&input, (span){300, SHAPES});
    for (uint32_t a = 0; a < SHAPES; a++)
        for (uint32_t p = new.first[a]; p < new.first[a + 1]; p++) {
            uint32_t b = new.partner[p];
            uint32_t stamp = stamp_of[was[a]][was[b]];
            float first_point = was[a] < was[b] ? 1 : 2;
            cr_assert_arr_eq(&new.ends[p], (&(pair_ends){a, b, was[a], was[b]}), sizeof(pair_ends));
            cr_assert(new.keys[p] == was[b] && new.impulses[p].stamp == stamp);
            cr_assert(new.impulses[p].normal[0] == (stamp ? first_point : 0));
        }
}

Test(match, a_pair_keeps_its_impulses_whichever_shape_comes_to_own_it)
{
    uint32_t same[SHAPES];
    uint32_t reversed[SHAPES];
    for (uint32_t row = 0; row < SHAPES; row++) {
        same[row] = row;
        reversed[row] = SHAPES - 1 - row;
    }
    check_recall(BASELINE, same, false);
    check_recall(WIDEST, same, false);
    check_recall(BASELINE, reversed, true);
    check_recall(WIDEST, reversed, true);
}
