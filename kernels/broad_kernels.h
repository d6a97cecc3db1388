/* The kernels of the broad phase. */
#pragma once

#include "box_columns.h"
#include "isa.h"
#include "sort_runs.h"

/* An axis cut into equal steps: bands or cells. The outermost, at -`farthest` and `farthest`, are
 * unbounded. */
typedef struct axis_grid {
    float steps_per_unit, farthest;
} axis_grid;

static inline axis_grid axis_grid_of(float step)
{
    return (axis_grid){1 / step, step * 0x1p29F};
}

/* The plane cut into horizontal bands, and those into 2^column_bits strips. The outer columns have
 * no end and the bands repeat, so every place has a strip however far away it is. */
typedef struct strip_layout {
    axis_grid bands;
    axis_grid cells; /* along a strip; zeroed if strips are not cut into cells */
    float left, columns_per_unit;
    uint32_t column_bits;
    uint32_t strips;           /* a power of two; strip = (band << column_bits | column) % strips */
    uint32_t most_extra_bands; /* a box that reaches further is oversized */
    bool transposed;           /* it is meant for the boxes with x and y exchanged */
} strip_layout;

/* A footprint holds the strip of a box's lower left corner, then how many more columns it reaches,
 * then how many more bands. An oversized box is in strip number `strips`, and reaches no other. */
enum {
    FOOTPRINT_COLUMN_SHIFT = 4,
    FOOTPRINT_STRIP_SHIFT = 6,
    MOST_EXTRA_BANDS = 15,
    MOST_EXTRA_COLUMNS = 3,
};

/* The bits of a row's state. The first makes `moved` an array of states. A small box has already
 * been tested against the other small ones, in a finer layout. */
enum { ROW_MOVED = 1, ROW_SMALL = TAG_SETTLED / TAG_STILL };

static inline uint32_t tag_in_state(uint32_t row, uint32_t state)
{
    return row | (state ^ ROW_MOVED) * TAG_STILL;
}

/* Each box has an entry for the strip of its lower left corner, and for the one above if it reaches
 * that. The few rows that reach further strips are sprawlers. */
enum { ENTRY_ROWS = 256 };
typedef struct strip_entries {
    uint32_t strip[2 * ENTRY_ROWS + 8], tag[2 * ENTRY_ROWS + 8];
    uint32_t sprawler[ENTRY_ROWS + 8];
    uint32_t count, sprawler_count;
} strip_entries;

/* A cell range holds the bucket of a box's first cell, then how many more cells it reaches. */
enum { CELL_RANGE_BUCKET_SHIFT = 3, MOST_EXTRA_CELLS = 7 };

/* The boxes of the next strip, which a kernel prefetches as it works. */
typedef struct prefetch_list {
    const aabb *box;
    const uint32_t *tag;
    uint32_t count;
} prefetch_list;

typedef struct broad_kernels {
    /* Sets the footprints of rows `begin` to `end` - 1. */
    void (*locate)(const strip_layout *layout, const aabb *box, uint32_t begin, uint32_t end,
                   uint32_t *footprint);

    /* Lists the entries of up to ENTRY_ROWS rows. */
    void (*list_entries)(const strip_layout *layout, const uint32_t *footprint,
                         const uint8_t *state, uint32_t begin, uint32_t end,
                         strip_entries *entries);

    /* Fills the other columns from the tags, and pads them with boxes that overlap nothing. */
    void (*fill_columns)(const box_columns *columns, const aabb *box);

    /* Cuts the range of the tagged boxes' min_x into `count` equal slots, and says which each is
     * in. Both arrays are padded to a multiple of 8, the tags with repeats. */
    void (*rank_roughly)(const aabb *box, const uint32_t *tag, uint32_t count, uint32_t *slot);

    /* Sets suffix_min[j], one more column, to the least min_x from box j on. */
    void (*find_suffix_min)(const box_columns *columns, float *suffix_min);

    /* Does what `scan` does, and is fast when min_x roughly ascends. */
    void (*sweep)(const box_columns *columns, const float *suffix_min, uint32_t begin, uint32_t end,
                  const prefetch_list *next, hit_list *hits);

    /* Does the same, but may leave out pairs within a cohort, and passes over them at no cost.
     * Box run_end[i] is the first after i whose cohort differs. */
    void (*sweep_cohorts)(const box_columns *columns, const float *suffix_min,
                          const uint32_t *cohort, const uint32_t *run_end, uint32_t begin,
                          uint32_t end, hit_list *hits);

    /* Sets the cell range of each tagged box, with cell c in bucket c % buckets, a power of two.
     * Both arrays are padded to a multiple of 8, the tags with repeats. */
    void (*locate_cells)(axis_grid cells, uint32_t buckets, const aabb *box, const uint32_t *tag,
                         uint32_t count, uint32_t *cell_range);

    /* Bucket b is boxes first[b] - first[0] to first[b + 1] - first[0] - 1, with those that have
     * the flag `passive` last. Lists the tags of the pairs within each bucket. */
    void (*scan_buckets)(const box_columns *columns, const uint32_t *first, uint32_t buckets,
                         uint32_t passive, const prefetch_list *next, hit_list *hits);

    /* Lists the tags of the pairs that boxes `begin` to `end` - 1 make with any box after them. */
    void (*scan)(const box_columns *columns, uint32_t begin, uint32_t end, hit_list *hits);

    /* Turns each hit's tags into rows, with the lower in `a`. Says whether any lower row is `from`
     * or above. */
    bool (*order_hits)(hit_list *hits, uint32_t from);

    /* Run i is from edge[i] to edge[i + 1]. Lists the edges of those that are not empty, and
     * returns how many such runs there are. The list needs room for 8 more than `runs`. */
    uint32_t (*list_runs)(const uint32_t *edge, uint32_t runs, uint32_t *kept_edge);

    sort_runs_kernel *sort_runs;
} broad_kernels;

extern const broad_kernels EIGHT_LANE_KERNEL(broad_kernels);
