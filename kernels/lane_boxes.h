/* Eight boxes at a time, and listing the ones that overlap. */
#pragma once

#include "box_columns.h"
#include "integer_lanes.h"
#include "lane_records.h"

INLINE lane_aabb gather_boxes(const aabb *box, const uint32_t *rows)
{
    return gather_aabb(box, sizeof *box, rows);
}

INLINE lane_aabb load_boxes(const box_columns *columns, size_t i)
{
    return (lane_aabb){load(columns->min_x + i), load(columns->min_y + i), load(columns->max_x + i),
                       load(columns->max_y + i)};
}

INLINE void store_boxes(const box_columns *columns, size_t i, lane_aabb boxes)
{
    store(columns->min_x + i, boxes.min_x);
    store(columns->min_y + i, boxes.min_y);
    store(columns->max_x + i, boxes.max_x);
    store(columns->max_y + i, boxes.max_y);
}

INLINE lane_aabb splat_box(aabb box)
{
    return (lane_aabb){splat(box.min_x), splat(box.min_y), splat(box.max_x), splat(box.max_y)};
}

INLINE lanes overlap(lane_aabb a, lane_aabb b)
{
    return both(both(at_most(a.min_x, b.max_x), at_most(b.min_x, a.max_x)),
                both(at_most(a.min_y, b.max_y), at_most(b.min_y, a.max_y)));
}

/* Bit k says whether item `first` + k comes before `end`. */
INLINE uint32_t items_before(uint32_t first, uint32_t end)
{
    return (1U << (end - first < 8 ? end - first : 8)) - 1;
}

/* Bit k says whether sets[k] has any of `classes`. */
INLINE uint32_t in_classes(const uint32_t *sets, lanes classes)
{
    return ALL_LANES ^ mask_bits(same_bits(both(load(sets), classes), zero()));
}

/* The count is passed around so that it can stay in a register. */
INLINE size_t add_hits(hit_list *hits, size_t count, lanes a, const uint32_t *b, uint32_t chosen)
{
    store(hits->a + count, a);
    return count + store_chosen(hits->b + count, load(b), chosen);
}

INLINE bool make_room(hit_list *hits, size_t *count)
{
    if (__builtin_expect(*count < HIT_BATCH, 1))
        return true;
    hits->count = (uint32_t)*count;
    *count = 0;
    return hits->drain(hits);
}
