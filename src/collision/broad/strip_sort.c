/* Puts a strip in about the order of min_x, ready to be swept. */
#include "collision/broad/strip.h"

#include "base/counting.h"
#include "base/sort.h"

#include <string.h>

/* The mean number of boxes in a box's slot above which slots are too coarse. */
enum { MOST_PER_SLOT = 16 };

/* One counting pass, with as many equal slots as boxes: the sweep needs no finer order. False if
 * the boxes bunch up in few slots, as when one is far from the rest. */
static bool sort_roughly(const strip *strip, uint32_t *slot, uint32_t *place, uint32_t *sorted)
{
    const uint32_t *tags = strip->tag;
    uint32_t count = strip->columns.count;
    strip->kernels->rank_roughly(strip->box, tags, count, slot);
    memset(place, 0, count * sizeof *place);
    count_keys(slot, 1, count, place);
    uint64_t squares = 0;
    for (uint32_t i = 0, next = 0; i < count; i++) {
        uint32_t in_slot = place[i];
        squares += (uint64_t)in_slot * in_slot;
        place[i] = next;
        next += in_slot;
    }
    if (squares > (uint64_t)MOST_PER_SLOT * count)
        return false;
    place_by_key(slot, tags, 1, count, place, sorted);
    return true;
}

/* `items` has room for twice `count`. */
static void sort_exactly(const aabb *box, const uint32_t *tags, uint32_t count, uint64_t *items,
                         uint32_t *sorted)
{
    for (uint32_t i = 0; i < count; i++)
        items[i] = (uint64_t)ascending_bits(box[tags[i] & TAG_ROW].min_x) << 32 | tags[i];
    sort_by_high_half_alone(items, count, items + count);
    for (uint32_t i = 0; i < count; i++)
        sorted[i] = (uint32_t)items[i];
}

void strip_sort(const strip *strip)
{
    /* Until they are filled, the columns of floats serve as scratch. */
    const box_columns *columns = &strip->columns;
    if (!sort_roughly(strip, (void *)columns->min_x, (void *)columns->min_y, columns->tag))
        sort_exactly(strip->box, strip->tag, columns->count, (void *)columns->min_x, columns->tag);
    strip->kernels->fill_columns(columns, strip->box);
    strip->kernels->find_suffix_min(columns, strip->suffix_min);
}
