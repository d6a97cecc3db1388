#include "broad_kernels.h"

#include "isa.h"
#include "lane_boxes.h"

#include <string.h>

INLINE lanes step_of(lanes coordinate, axis_grid grid)
{
    lanes farthest = splat(grid.farthest);
    return to_integers(
        mul(clamp(coordinate, negate(farthest), farthest), splat(grid.steps_per_unit)));
}

INLINE lanes extra_steps(lanes low, lanes high, axis_grid grid)
{
    return sub_integers(step_of(high, grid), step_of(low, grid));
}

INLINE lanes column_of(const strip_layout *layout, lanes x)
{
    lanes column = mul(sub(x, splat(layout->left)), splat(layout->columns_per_unit));
    return to_integers(clamp(column, zero(), splat((float)((1U << layout->column_bits) - 1))));
}

INLINE lanes footprint_of(const strip_layout *layout, lane_aabb boxes)
{
    lanes band = step_of(boxes.min_y, layout->bands);
    lanes column = column_of(layout, boxes.min_x);
    lanes extra_bands = extra_steps(boxes.min_y, boxes.max_y, layout->bands);
    lanes extra_columns = sub_integers(column_of(layout, boxes.max_x), column);
    lanes oversized = either(greater_integers(extra_bands, splat_bits(layout->most_extra_bands)),
                             greater_integers(extra_columns, splat_bits(MOST_EXTRA_COLUMNS)));
    if (layout->cells.steps_per_unit > 0) {
        lanes extra_cells = extra_steps(boxes.min_x, boxes.max_x, layout->cells);
        oversized = either(oversized, greater_integers(extra_cells, splat_bits(MOST_EXTRA_CELLS)));
    }
    lanes strip =
        both(either(shift_left(band, layout->column_bits), column), splat_bits(layout->strips - 1));
    lanes reach = either(shift_left(extra_columns, FOOTPRINT_COLUMN_SHIFT), extra_bands);
    return pick(oversized, splat_bits(layout->strips << FOOTPRINT_STRIP_SHIFT),
                either(shift_left(strip, FOOTPRINT_STRIP_SHIFT), reach));
}

static void locate(const strip_layout *shared, const aabb *box, uint32_t begin, uint32_t end,
                   uint32_t *footprint)
{
    static const uint32_t in_order[8] = {0, 1, 2, 3, 4, 5, 6, 7};
    const strip_layout layout = *shared;
    uint32_t row = begin;
    for (; row + 8 <= end; row += 8) {
        /* The hardware's prefetcher does not keep up when the boxes come from main memory. */
        const aabb *upcoming = box + (end - row > 136 ? row + 128 : row);
        __builtin_prefetch(upcoming);
        __builtin_prefetch(upcoming + 4);
        store(footprint + row, footprint_of(&layout, gather_boxes(box + row, in_order)));
    }
    if (row == end)
        return;
    uint32_t tail[8];
    consecutive_rows(tail, row, end);
    store(tail, footprint_of(&layout, gather_boxes(box, tail)));
    memcpy(footprint + row, tail, (end - row) * sizeof *tail);
}

INLINE uint32_t any_bits(lanes a, uint32_t bits)
{
    return mask_bits(greater_integers(both(a, splat_bits(bits)), zero()));
}

/* Apart from the lists, so that they can stay in registers. */
typedef struct entry_counts {
    uint32_t entries, sprawlers;
} entry_counts;

/* `count` is 8 but for a tail, whose other lanes are zero. */
INLINE void list_eight(const strip_layout *layout, lanes footprint, uint64_t states, uint32_t row,
                       uint32_t count, strip_entries *out, entry_counts *listed)
{
    lanes flags = differ(widen_bytes(states), splat_bits(ROW_MOVED));
    lanes tag = either(count_from(row), shift_left(flags, (uint32_t)__builtin_ctz(TAG_STILL)));
    lanes home = shift_right(footprint, FOOTPRINT_STRIP_SHIFT);
    lanes above = both(add_integers(home, splat_bits(1U << layout->column_bits)),
                       splat_bits(layout->strips - 1));
    uint32_t rising = any_bits(footprint, MOST_EXTRA_BANDS);
    uint32_t sprawling = any_bits(footprint, (1U << FOOTPRINT_STRIP_SHIFT) - 2);
    uint32_t at = listed->entries;
    store(out->strip + at, home);
    store(out->tag + at, tag);
    at += count;
    store_chosen(out->strip + at, above, rising);
    listed->entries =
        at + store_chosen(out->tag + at, either(tag, splat_bits(TAG_FROM_BELOW)), rising);
    listed->sprawlers +=
        store_chosen(out->sprawler + listed->sprawlers, count_from(row), sprawling);
}

static void list_entries(const strip_layout *shared, const uint32_t *footprint,
                         const uint8_t *state, uint32_t begin, uint32_t end, strip_entries *entries)
{
    const strip_layout layout = *shared;
    entry_counts listed = {0, 0};
    uint32_t row = begin;
    for (; row + 8 <= end; row += 8)
        list_eight(&layout, load(footprint + row), load_bytes(state + row, 8), row, 8, entries,
                   &listed);
    if (row < end) {
        uint32_t tail[8] = {0};
        memcpy(tail, footprint + row, (end - row) * sizeof *tail);
        list_eight(&layout, load(tail), load_bytes(state + row, end - row), row, end - row, entries,
                   &listed);
    }
    entries->count = listed.entries;
    entries->sprawler_count = listed.sprawlers;
}

INLINE lane_aabb gather_tagged(const aabb *box, const uint32_t *tag)
{
    uint32_t rows[8];
    UNROLLED for (size_t k = 0; k < 8; k++) rows[k] = tag[k] & TAG_ROW;
    return gather_boxes(box, rows);
}

static void locate_cells(axis_grid cells, uint32_t buckets, const aabb *box, const uint32_t *tag,
                         uint32_t count, uint32_t *cell_range)
{
    for (size_t i = 0; i < count; i += 8) {
        lane_aabb boxes = gather_tagged(box, tag + i);
        lanes bucket = both(step_of(boxes.min_x, cells), splat_bits(buckets - 1));
        store(cell_range + i, either(shift_left(bucket, CELL_RANGE_BUCKET_SHIFT),
                                     extra_steps(boxes.min_x, boxes.max_x, cells)));
    }
}

static void fill_columns(const box_columns *shared, const aabb *box)
{
    const box_columns columns = *shared;
    store(columns.tag + columns.count, zero());
    for (size_t i = 0; i < columns.count; i += 8)
        store_boxes(&columns, i, gather_tagged(box, columns.tag + i));
    store_boxes(&columns, columns.count, splat_box(NO_BOX));
    store_boxes(&columns, columns.count + 8, splat_box(NO_BOX));
    store(columns.tag + columns.count + 8, zero());
}

static void rank_roughly(const aabb *box, const uint32_t *tag, uint32_t count, uint32_t *slot)
{
    lanes least = splat(INFINITY);
    lanes most = splat(-INFINITY);
    for (size_t i = 0; i < count; i += 8) {
        lanes x = gather_tagged(box, tag + i).min_x;
        store(slot + i, x);
        least = min(least, x);
        most = max(most, x);
    }
    float ends[2][8];
    store(ends[0], least);
    store(ends[1], most);
    float left = INFINITY;
    float right = -INFINITY;
    UNROLLED for (size_t k = 0; k < 8; k++)
    {
        left = left < ends[0][k] ? left : ends[0][k];
        right = right > ends[1][k] ? right : ends[1][k];
    }
    lanes last = splat((float)(count - 1));
    lanes scale = splat((float)(count - 1) / (right - left));
    for (size_t i = 0; i < count; i += 8) {
        lanes position = mul(sub(load(slot + i), splat(left)), scale);
        /* A range of 0 or infinity gives NaN, which takes the last slot. */
        store(slot + i, pick(less(position, last), to_integers(position), splat_bits(count - 1)));
    }
}

static void find_suffix_min(const box_columns *columns, float *suffix_min)
{
    const float *min_x = columns->min_x;
    size_t count = columns->count;
    lanes least = splat(INFINITY);
    store(suffix_min + count, least);
    store(suffix_min + count + 8, least);
    /* Lane k holds the least from j + k on: that of the next eight, or of all after those. */
    for (size_t j = count; j > 0;) {
        j = j < 8 ? 0 : j - 8;
        lanes nearby = load(min_x + j);
        UNROLLED for (size_t k = 1; k < 8; k++) nearby = min(nearby, load(min_x + j + k));
        least = min(least, nearby);
        store(suffix_min + j, least);
    }
}

/* One box, to be tested against eight at a time. */
typedef struct probe {
    lane_aabb box;
    lanes tag, flags;
} probe;

INLINE probe probe_at(const box_columns *columns, size_t i)
{
    aabb box = {columns->min_x[i], columns->min_y[i], columns->max_x[i], columns->max_y[i]};
    lanes tag = splat_bits(columns->tag[i]);
    return (probe){splat_box(box), tag, unless(splat_bits(TAG_ROW), tag)};
}

INLINE uint32_t partners(const probe *probe, const box_columns *columns, size_t j)
{
    lanes eligible = same_bits(both(probe->flags, load(columns->tag + j)), zero());
    return mask_bits(both(eligible, overlap(probe->box, load_boxes(columns, j))));
}

/* One prefetch for each probe hides the memory latency; a burst of them would only queue. */
INLINE void prefetch_next(const prefetch_list *next, size_t i)
{
    if (i < next->count)
        __builtin_prefetch(next->box + (next->tag[i] & TAG_ROW), 0, 2);
}

/* Tests one box against those from `j` on, eight at a time, as far as it reaches. */
INLINE bool sweep_one(const box_columns *columns, const float *suffix_min, size_t i, size_t j,
                      hit_list *hits, size_t *count)
{
    probe probe = probe_at(columns, i);
    for (; suffix_min[j] <= columns->max_x[i]; j += 8) {
        *count = add_hits(hits, *count, probe.tag, columns->tag + j, partners(&probe, columns, j));
        if (!make_room(hits, count))
            return false;
    }
    return true;
}

/* Lane k holds a probe. Bit 8 d + k says whether it pairs with box `j` + d + k. */
INLINE uint64_t partners_of_eight(const probe *probes, const box_columns *columns, size_t j)
{
    uint64_t bits = 0;
    UNROLLED for (size_t d = 0; d < 8; d++) bits |= (uint64_t)partners(probes, columns, j + d)
                                                    << 8 * d;
    return bits;
}

/* Eight boxes go along together, a lane each, which takes an eighth of the branches. The last few
 * to finish go on alone. */
static void sweep(const box_columns *shared, const float *suffix_min, uint32_t begin, uint32_t end,
                  const prefetch_list *upcoming, hit_list *hits)
{
    enum { FEW_LANES = 3 };
    const box_columns columns = *shared;
    const prefetch_list next = *upcoming;
    size_t count = hits->count;
    for (size_t i = begin; i < end; i += 8) {
        UNROLLED for (size_t k = 0; k < 8; k++) prefetch_next(&next, i + k);
        probe probes = {.box = load_boxes(&columns, i),
                        .flags = unless(splat_bits(TAG_ROW), load(columns.tag + i))};
        lanes present = greater_integers(splat_bits(end), count_from((uint32_t)i));
        probes.box.max_x = pick(present, probes.box.max_x, splat(-INFINITY));
        size_t j = i + 1;
        uint32_t going = 0;
        do {
            for (uint64_t bits = partners_of_eight(&probes, &columns, j); bits; bits &= bits - 1) {
                size_t bit = (size_t)__builtin_ctzll(bits);
                hits->a[count] = columns.tag[i + bit % 8];
                hits->b[count++] = columns.tag[j + bit / 8 + bit % 8];
            }
            if (!make_room(hits, &count))
                return;
            j += 8;
            going = mask_bits(at_most(load(suffix_min + j), probes.box.max_x));
        } while (__builtin_popcount(going) > FEW_LANES);
        for (; going; going &= going - 1) {
            size_t k = (size_t)__builtin_ctz(going);
            if (!sweep_one(&columns, suffix_min, i + k, j + k, hits, &count))
                return;
        }
    }
    hits->count = (uint32_t)count;
}

static void sweep_cohorts(const box_columns *shared, const float *suffix_min,
                          const uint32_t *cohort, const uint32_t *run_end, uint32_t begin,
                          uint32_t end, hit_list *hits)
{
    const box_columns columns = *shared;
    size_t count = hits->count;
    for (size_t i = begin; i < end; i++) {
        probe probe = probe_at(&columns, i);
        for (size_t j = run_end[i]; suffix_min[j] <= columns.max_x[i];) {
            if (cohort[j] == cohort[i]) {
                j = run_end[j];
                continue;
            }
            count =
                add_hits(hits, count, probe.tag, columns.tag + j, partners(&probe, &columns, j));
            if (!make_room(hits, &count))
                return;
            j += 8;
        }
    }
    hits->count = (uint32_t)count;
}

static void scan_buckets(const box_columns *shared, const uint32_t *first, uint32_t buckets,
                         uint32_t passive, const prefetch_list *upcoming, hit_list *hits)
{
    const box_columns columns = *shared;
    const prefetch_list next = *upcoming;
    size_t count = hits->count;
    for (uint32_t b = 0; b < buckets; b++) {
        size_t end = first[b + 1] - first[0];
        for (size_t i = first[b] - first[0]; i + 1 < end && !(columns.tag[i] & passive); i++) {
            prefetch_next(&next, first[0] + i);
            probe probe = probe_at(&columns, i);
            for (size_t j = i + 1; j < end; j += 8) {
                uint32_t within = (1U << (end - j < 8 ? end - j : 8)) - 1;
                count = add_hits(hits, count, probe.tag, columns.tag + j,
                                 partners(&probe, &columns, j) & within);
                if (!make_room(hits, &count))
                    return;
            }
        }
    }
    hits->count = (uint32_t)count;
}

static void scan(const box_columns *shared, uint32_t begin, uint32_t end, hit_list *hits)
{
    const box_columns columns = *shared;
    size_t count = hits->count;
    for (size_t i = begin; i < end; i++) {
        probe probe = probe_at(&columns, i);
        for (size_t j = i + 1; j < columns.count; j += 8) {
            uint32_t chosen = partners(&probe, &columns, j);
            if (!chosen)
                continue;
            count = add_hits(hits, count, probe.tag, columns.tag + j, chosen);
            if (!make_room(hits, &count))
                return;
        }
    }
    hits->count = (uint32_t)count;
}

static bool order_hits(hit_list *hits, uint32_t from)
{
    size_t count = hits->count;
    store(hits->a + count, zero());
    store(hits->b + count, zero());
    lanes all_below = splat_bits(UINT32_MAX);
    for (size_t i = 0; i < count; i += 8) {
        lanes a = both(load(hits->a + i), splat_bits(TAG_ROW));
        lanes b = both(load(hits->b + i), splat_bits(TAG_ROW));
        lanes swap = when(greater_integers(a, b), differ(a, b));
        store(hits->a + i, differ(a, swap));
        store(hits->b + i, differ(b, swap));
        all_below = both(all_below, greater_integers(splat_bits(from), differ(a, swap)));
    }
    return mask_bits(all_below) != 0xFF;
}

static uint32_t list_runs(const uint32_t *edge, uint32_t runs, uint32_t *kept_edge)
{
    uint32_t kept = 0;
    uint32_t i = 0;
    for (; i + 8 <= runs; i += 8)
        kept += store_chosen(kept_edge + kept, load(edge + i),
                             mask_bits(greater_integers(load(edge + i + 1), load(edge + i))));
    for (; i < runs; i++) {
        kept_edge[kept] = edge[i];
        kept += edge[i + 1] > edge[i];
    }
    kept_edge[kept] = edge[runs];
    return kept;
}

const broad_kernels KERNEL(broad_kernels) = {
    .locate = locate,
    .list_entries = list_entries,
    .fill_columns = fill_columns,
    .rank_roughly = rank_roughly,
    .find_suffix_min = find_suffix_min,
    .sweep = sweep,
    .sweep_cohorts = sweep_cohorts,
    .locate_cells = locate_cells,
    .scan_buckets = scan_buckets,
    .scan = scan,
    .order_hits = order_hits,
    .list_runs = list_runs,
    .sort_runs = KERNEL(sort_runs),
};
