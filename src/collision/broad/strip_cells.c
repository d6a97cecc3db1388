/* The second half of the spatial hash. A strip is a row of cells, which are hashed into buckets by
 * their place along it. A box is in the bucket of every cell that it reaches. */
#include "collision/broad/strip.h"

#include "base/sort.h"

#include <string.h>

enum {
    /* Two boxes that overlap must not share a second bucket where the buckets wrap round. */
    FEWEST_BUCKETS = 2 * (MOST_EXTRA_CELLS + 1),
    BOXES_PER_BUCKET = 4,     /* at least, on average */
    MOST_COPIES = 4,          /* of a box, on average */
    MOST_TESTS_PER_BOX = 256, /* tests for each box, above which sorting the strip costs less */
};

static uint32_t bucket_count(uint32_t boxes)
{
    uint32_t buckets = FEWEST_BUCKETS;
    while (2 * buckets <= boxes / BOXES_PER_BUCKET)
        buckets *= 2;
    return buckets;
}

uint64_t strip_cell_words(uint32_t boxes)
{
    return (uint64_t)MOST_COPIES * boxes + bucket_count(boxes) + 2;
}

typedef struct cell_table {
    const uint32_t *cell_range; /* for each box */
    uint32_t buckets;
    uint32_t *place; /* for each bucket: first a count, then where its next tag goes */
    uint32_t *tag;
} cell_table;

static uint32_t bucket_of(const cell_table *table, uint32_t box, uint32_t extra)
{
    return ((table->cell_range[box] >> CELL_RANGE_BUCKET_SHIFT) + extra) & (table->buckets - 1);
}

static uint32_t extra_cells(const cell_table *table, uint32_t box)
{
    return table->cell_range[box] & MOST_EXTRA_CELLS;
}

/* Whether a box reaches a second cell is unpredictable, so here and below that takes no branch. */
static void count_copies(cell_table table, uint32_t boxes)
{
    memset(table.place, 0, table.buckets * sizeof *table.place);
    for (uint32_t i = 0; i < boxes; i++) {
        uint32_t extra = extra_cells(&table, i);
        table.place[bucket_of(&table, i, 0)]++;
        table.place[bucket_of(&table, i, 1)] += extra > 0;
        for (uint32_t k = 2; k <= extra; k++)
            table.place[bucket_of(&table, i, k)]++;
    }
}

/* Position `nowhere` takes the copies that are not wanted. */
static void write_copies(cell_table table, const uint32_t *tag, uint32_t boxes, uint32_t nowhere)
{
    for (uint32_t i = 0; i < boxes; i++) {
        uint32_t extra = extra_cells(&table, i);
        uint32_t *second = &table.place[bucket_of(&table, i, 1)];
        uint32_t reaches = extra > 0;
        table.tag[table.place[bucket_of(&table, i, 0)]++] = tag[i];
        table.tag[nowhere + reaches * (*second - nowhere)] = tag[i] | TAG_FROM_LEFT;
        *second += reaches;
        for (uint32_t k = 2; k <= extra; k++)
            table.tag[table.place[bucket_of(&table, i, k)]++] = tag[i] | TAG_FROM_LEFT;
    }
}

/* Takes as many buckets at a time as the columns hold. */
static void scan_table(const strip *strip, const uint32_t *tag, const uint32_t *first,
                       uint32_t buckets, hit_list *hits)
{
    box_columns batch = strip->columns;
    for (uint32_t begin = 0, end = 0; begin < buckets; begin = end) {
        while (end < buckets && first[end + 1] - first[begin] <= strip->columns.count)
            end++;
        batch.count = first[end] - first[begin];
        memcpy(batch.tag, tag + first[begin], batch.count * sizeof *tag);
        strip->kernels->fill_columns(&batch, strip->box);
        strip->kernels->scan_buckets(&batch, first + begin, end - begin, strip->passive,
                                     &strip->next, hits);
    }
}

bool strip_search_cells(const strip *strip, axis_grid cells, uint32_t *scratch, hit_list *hits)
{
    uint32_t boxes = strip->columns.count;
    uint32_t buckets = bucket_count(boxes);
    uint32_t *cell_range = (void *)strip->suffix_min;
    /* Once the tags are written, each bucket's place is where the next begins. */
    uint32_t *first = scratch;
    cell_table table = {cell_range, buckets, first + 1, first + 1 + buckets};
    strip->kernels->locate_cells(cells, buckets, strip->box, strip->tag, boxes, cell_range);
    count_copies(table, boxes);

    uint64_t tests = 0;
    for (uint32_t i = 0; i < strip->probes; i++)
        tests += table.place[bucket_of(&table, i, 0)];
    uint64_t copies = counts_to_places(table.place, 1, buckets, buckets);
    if (tests > (uint64_t)MOST_TESTS_PER_BOX * boxes || copies > (uint64_t)MOST_COPIES * boxes)
        return false;
    first[0] = 0;
    write_copies(table, strip->tag, boxes, (uint32_t)copies);
    scan_table(strip, table.tag, first, buckets, hits);
    return true;
}
