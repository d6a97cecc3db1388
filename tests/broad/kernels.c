/* Each kernel against plain C, on each instruction set. */
#include "fixture.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

enum { BOXES = 203, ROUNDS = 2 * SPREADS };

static aabb box[BOXES];
static uint32_t words[COLUMN_ARRAYS * (BOXES + COLUMN_PADDING)];
static uint8_t seen[BOXES][BOXES];
static uint8_t expected[BOXES][BOXES];

static const broad_kernels *start_round(uint32_t round, uint64_t *seed)
{
    for (uint32_t i = 0; i < BOXES; i++)
        box[i] = random_box(seed, round / 2, i, BOXES);
    memset(seen, 0, sizeof seen);
    memset(expected, 0, sizeof expected);
    return kernels_for(round % 2 ? SCREE_ISA_BASELINE : SCREE_ISA_AUTO)->broad;
}

static bool tally(hit_list *hits)
{
    for (uint32_t i = 0; i < hits->count; i++)
        seen[hits->a[i] & TAG_ROW][hits->b[i] & TAG_ROW]++;
    hits->count = 0;
    return true;
}

/* The rows backwards, with random flags. */
static box_columns make_columns(const broad_kernels *kernels, uint32_t count, uint64_t *seed)
{
    box_columns columns = columns_in(words, count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t flags = random_below(seed, 2) ? random_below(seed, 16) * TAG_STILL : 0;
        columns.tag[i] = (count - 1 - i) | flags;
    }
    kernels->fill_columns(&columns, box);
    return columns;
}

static void expect_pairs(const box_columns *columns, uint32_t begin, uint32_t end)
{
    for (uint32_t i = begin; i < end; i++)
        for (uint32_t j = i + 1; j < columns->count; j++) {
            uint32_t a = columns->tag[i];
            uint32_t b = columns->tag[j];
            expected[a & TAG_ROW][b & TAG_ROW] =
                !(a & b & ~TAG_ROW) && aabb_overlaps(box[a & TAG_ROW], box[b & TAG_ROW]);
        }
}

static int32_t plain_step(float coordinate, float steps_per_unit)
{
    return (int32_t)(fmaxf(fminf(coordinate, 1e6F), -1e6F) * steps_per_unit);
}

static uint32_t plain_footprint(aabb b)
{
    int32_t band = plain_step(b.min_y, 0.75F);
    int32_t top = plain_step(b.max_y, 0.75F);
    int32_t cells = plain_step(b.max_x, 3) - plain_step(b.min_x, 3);
    uint32_t column = (uint32_t)fmaxf(fminf((b.min_x + 4) * 0.5F, 7), 0);
    uint32_t right = (uint32_t)fmaxf(fminf((b.max_x + 4) * 0.5F, 7), 0);
    if (top - band > 3 || right - column > MOST_EXTRA_COLUMNS || cells > MOST_EXTRA_CELLS)
        return 64 << FOOTPRINT_STRIP_SHIFT;
    return ((uint32_t)band * 8 + column) % 64 << FOOTPRINT_STRIP_SHIFT |
           (right - column) << FOOTPRINT_COLUMN_SHIFT | (uint32_t)(top - band);
}

Test(kernels, locate_gives_each_box_its_strips)
{
    const strip_layout layout = {.bands = {0.75F, 1e6F},
                                 .columns_per_unit = 0.5F,
                                 .cells = {3, 1e6F},
                                 .left = -4,
                                 .column_bits = 3,
                                 .strips = 64,
                                 .most_extra_bands = 3};
    uint64_t seed = 1;
    for (uint32_t round = 0; round < ROUNDS; round++) {
        const broad_kernels *kernels = start_round(round, &seed);
        uint32_t footprint[2][BOXES] = {0};
        for (uint32_t row = 3; row < BOXES - round; row++)
            footprint[0][row] = plain_footprint(box[row]);
        kernels->locate(&layout, box, 3, BOXES - round, footprint[1]);
        cr_assert(!memcmp(footprint[0], footprint[1], sizeof footprint[0]), "round %u", round);
    }
}

Test(kernels, fill_columns_copies_the_tagged_boxes_and_pads_them)
{
    uint64_t seed = 2;
    for (uint32_t round = 0; round < ROUNDS; round++) {
        box_columns columns = make_columns(start_round(round, &seed), round, &seed);
        for (uint32_t i = 0; i < round + 8; i++) {
            aabb right = i < round ? box[round - 1 - i] : NO_BOX;
            cr_assert(columns.min_x[i] == right.min_x && columns.min_y[i] == right.min_y &&
                      columns.max_x[i] == right.max_x && columns.max_y[i] == right.max_y);
        }
    }
}

Test(kernels, find_suffix_min_gives_the_least_edge_from_each_box_on)
{
    uint64_t seed = 9;
    for (uint32_t round = 0; round < ROUNDS; round++) {
        const broad_kernels *kernels = start_round(round, &seed);
        box_columns columns = make_columns(kernels, 1 + 3 * round, &seed);
        float suffix_min[BOXES + COLUMN_PADDING];
        kernels->find_suffix_min(&columns, suffix_min);
        float least = INFINITY;
        for (uint32_t j = columns.count + COLUMN_PADDING; j-- > 0;) {
            least = j < columns.count ? fminf(least, columns.min_x[j]) : least;
            cr_assert_eq(suffix_min[j], least, "round %u, box %u", round, j);
        }
    }
}

Test(kernels, rank_roughly_gives_each_box_its_share_of_the_range)
{
    enum { COUNT = BOXES / 8 * 8 };
    uint64_t seed = 10;
    for (uint32_t round = 0; round < ROUNDS; round++) {
        const broad_kernels *kernels = start_round(round, &seed);
        box_columns columns = make_columns(kernels, COUNT, &seed);
        aabb corners = NO_BOX;
        for (uint32_t i = 0; i < COUNT; i++)
            corners = enclose_both(corners, (aabb){.min_x = box[i].min_x, .max_x = box[i].min_x});
        uint32_t slot[COUNT];
        kernels->rank_roughly(box, columns.tag, COUNT, slot);
        float scale = (COUNT - 1) / (corners.max_x - corners.min_x);
        for (uint32_t i = 0; i < COUNT; i++)
            cr_assert_eq(slot[i],
                         (uint32_t)fminf((columns.min_x[i] - corners.min_x) * scale, COUNT - 1));
    }
}

static int rightmost_first(const void *a, const void *b)
{
    float left = ((const aabb *)a)->min_x;
    float right = ((const aabb *)b)->min_x;
    return (left < right) - (left > right);
}

Test(kernels, sweep_finds_every_pair_sorted_or_not)
{
    uint64_t seed = 3;
    for (uint32_t round = 0; round < 2 * ROUNDS; round++) {
        const broad_kernels *kernels = start_round(round % ROUNDS, &seed);
        uint32_t count = BOXES - round;
        if (round < ROUNDS)
            qsort(box, count, sizeof *box, rightmost_first);
        box_columns columns = make_columns(kernels, count, &seed);
        float suffix_min[BOXES + COLUMN_PADDING];
        kernels->find_suffix_min(&columns, suffix_min);
        hit_list hits = {.drain = tally};
        kernels->sweep(&columns, suffix_min, round % 3, count,
                       &(prefetch_list){box, columns.tag, 9}, &hits);
        tally(&hits);
        expect_pairs(&columns, round % 3, count);
        cr_assert(!memcmp(seen, expected, sizeof seen), "round %u", round);
    }
}

Test(kernels, locate_cells_gives_each_box_its_buckets)
{
    uint64_t seed = 7;
    for (uint32_t round = 0; round < ROUNDS; round++) {
        const broad_kernels *kernels = start_round(round, &seed);
        box_columns columns = make_columns(kernels, BOXES - round, &seed);
        uint32_t cell_range[BOXES + 8];
        kernels->locate_cells((axis_grid){1.5F, 1e6F}, 32, box, columns.tag, columns.count,
                              cell_range);
        for (uint32_t i = 0; i < columns.count; i++) {
            uint32_t cell = (uint32_t)plain_step(columns.min_x[i], 1.5F);
            uint32_t extra = (uint32_t)plain_step(columns.max_x[i], 1.5F) - cell;
            cr_assert_eq(cell_range[i], cell % 32 << CELL_RANGE_BUCKET_SHIFT | extra);
        }
    }
}

Test(kernels, scan_buckets_finds_the_pairs_within_each_bucket)
{
    static const uint32_t first[] = {5, 5, 6, 8, 16, 25, 42, 42, 105, 200};
    enum { BUCKETS = sizeof first / sizeof *first - 1 };
    uint64_t seed = 8;
    for (uint32_t round = 0; round < ROUNDS; round++) {
        const broad_kernels *kernels = start_round(round, &seed);
        box_columns columns = make_columns(kernels, BOXES, &seed);
        for (uint32_t b = 0; b < BUCKETS; b++) {
            box_columns so_far = columns;
            so_far.count = first[b + 1] - first[0];
            for (uint32_t i = first[b] - first[0]; i < so_far.count; i++)
                columns.tag[i] = (columns.tag[i] & ~TAG_SETTLED) |
                                 (i + round % 7 < so_far.count ? 0 : TAG_SETTLED);
            expect_pairs(&so_far, first[b] - first[0], so_far.count);
        }
        hit_list hits = {.drain = tally};
        kernels->scan_buckets(&columns, first, BUCKETS, TAG_SETTLED, &(prefetch_list){0}, &hits);
        tally(&hits);
        cr_assert(!memcmp(seen, expected, sizeof seen), "round %u", round);
    }
}

Test(kernels, scan_finds_the_pairs_of_the_boxes_asked_for)
{
    uint64_t seed = 4;
    for (uint32_t round = 0; round < ROUNDS; round++) {
        const broad_kernels *kernels = start_round(round, &seed);
        box_columns columns = make_columns(kernels, BOXES - round, &seed);
        hit_list hits = {.drain = tally};
        kernels->scan(&columns, round, 150, &hits);
        tally(&hits);
        expect_pairs(&columns, round, 150);
        cr_assert(!memcmp(seen, expected, sizeof seen), "round %u", round);
    }
}

Test(kernels, overlap_neighbours_tests_each_box_against_its_own_list)
{
    static neighbourhood near[BOXES];
    uint64_t seed = 9;
    for (uint32_t round = 0; round < ROUNDS; round++) {
        start_round(round, &seed);
        for (uint32_t row = 3; row < BOXES; row++) {
            near[row].count = random_below(&seed, MOST_NEIGHBOURS + 1);
            box_columns list = neighbours_in(&near[row]);
            for (uint32_t k = 0; k < MOST_NEIGHBOURS; k++) {
                uint32_t other = list.tag[k] = (row + k) % BOXES;
                put_in_columns(&list, k, box[other]);
                expected[row][other] = k < list.count && aabb_overlaps(box[row], box[other]);
            }
        }
        hit_list hits = {.drain = tally};
        kernels_for(round % 2 ? SCREE_ISA_BASELINE : SCREE_ISA_AUTO)
            ->tree->overlap_neighbours(near, box, 3, BOXES, &hits);
        tally(&hits);
        cr_assert(!memcmp(seen, expected, sizeof seen), "round %u", round);
    }
}

static int ascending(const void *a, const void *b)
{
    return (*(const uint32_t *)a > *(const uint32_t *)b) -
           (*(const uint32_t *)a < *(const uint32_t *)b);
}

Test(kernels, sort_runs_orders_the_short_runs_and_writes_nothing_past_them)
{
    enum { RUNS = 50, ROOM = RUNS * (SHORT_RUN + 16) };
    uint64_t seed = 6;
    for (uint32_t round = 0; round < ROUNDS; round++) {
        const broad_kernels *kernels = start_round(round, &seed);
        uint32_t start[RUNS + 1] = {0};
        for (uint32_t r = 0; r < RUNS; r++)
            start[r + 1] = start[r] + 1 + random_below(&seed, 3 + round / 2 * 6);
        uint32_t from[ROOM];
        uint32_t to[ROOM] = {0};
        /* An odd multiplier gives distinct rows over the whole range. */
        for (uint32_t i = 0; i < ROOM; i++)
            from[i] = i * 0x9E3779B9U & TAG_ROW;
        bool all = kernels->sort_runs(from, start, RUNS, to);
        bool all_short = true;
        for (uint32_t r = 0; r < RUNS; r++) {
            uint32_t length = start[r + 1] - start[r];
            all_short &= length <= SHORT_RUN;
            qsort(from + start[r], length, sizeof *from, ascending);
            cr_assert(length > SHORT_RUN ||
                      !memcmp(from + start[r], to + start[r], length * sizeof *to));
        }
        cr_assert_eq(all, all_short);
        cr_assert_eq(to[start[RUNS]], 0);
    }
}
