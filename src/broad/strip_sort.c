/* Puts a strip in about the order of min_x, ready to be swept. */
#include "broad/strip.h"

#include "base/sort.h"

#include <string.h>

/* The mean number of earlier boxes in a box's bucket above which buckets are too coarse. */
enum { CROWDED = 8 };

/* One counting pass, with as many equal buckets as boxes: the sweep needs no finer order. False if
 * the boxes bunch up in few buckets, as when one is far from the rest. */
static bool sort_roughly(const uint32_t *tags, const float *x, uint32_t count, float left,
                         float right, uint32_t *spare, uint32_t *sorted)
{
    uint32_t *bucket = spare;
    uint32_t *place = spare + count;
    float last = (float)(count - 1);
    float scale = last / (right - left);
    uint64_t crowding = 0;
    memset(place, 0, count * sizeof *place);
    for (uint32_t i = 0; i < count; i++) {
        float position = (x[i] - left) * scale;
        bucket[i] = position < last ? (uint32_t)position : count - 1;
        crowding += place[bucket[i]]++;
    }
    if (crowding > (uint64_t)CROWDED * count)
        return false;
    counts_to_places(place, 1, count, count);
    for (uint32_t i = 0; i < count; i++)
        sorted[place[bucket[i]]++] = tags[i];
    return true;
}

/* `items` has room for twice `count`. */
static void sort_exactly(const aabb *box, const uint32_t *tags, uint32_t count, uint64_t *items,
                         uint32_t *sorted)
{
    for (uint32_t i = 0; i < count; i++) {
        uint32_t bits = 0;
        memcpy(&bits, &box[tags[i] & TAG_ROW].min_x, sizeof bits);
        uint32_t ascending = bits >> 31 ? ~bits : bits | 1U << 31;
        items[i] = (uint64_t)ascending << 32 | tags[i];
    }
    sort_by_high_half_alone(items, count, items + count);
    for (uint32_t i = 0; i < count; i++)
        sorted[i] = (uint32_t)items[i];
}

/* Fills the column of tags. The others serve as scratch meanwhile. */
static void sort_tags(const aabb *box, const uint32_t *tags, const box_columns *columns,
                      float *spare)
{
    uint32_t count = columns->count;
    float *x = spare;
    float left = INFINITY;
    float right = -INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        x[i] = box[tags[i] & TAG_ROW].min_x;
        left = left < x[i] ? left : x[i];
        right = right > x[i] ? right : x[i];
    }
    if (!sort_roughly(tags, x, count, left, right, (void *)columns->min_x, columns->tag))
        sort_exactly(box, tags, count, (void *)columns->min_x, columns->tag);
}

void strip_sort(const strip *strip)
{
    const box_columns columns = strip->columns;
    float *frontier = strip->frontier;
    sort_tags(strip->box, strip->tag, &columns, frontier);
    strip->kernels->fill_columns(&columns, strip->box);
    float least = INFINITY;
    for (size_t j = 0; j < COLUMN_PADDING; j++)
        frontier[columns.count + j] = least;
    for (size_t j = columns.count; j-- > 0;) {
        least = least < columns.min_x[j] ? least : columns.min_x[j];
        frontier[j] = least;
    }
}
