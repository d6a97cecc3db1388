/* The tree kernels that order boxes and bound them. */
#pragma once

#include "lane_boxes.h"
#include "quad_nodes.h"

/* Entries from `end` on repeat the last. */
INLINE void positions_at(uint32_t *positions, const uint64_t *order, uint32_t first, uint32_t end)
{
    if (__builtin_expect(first + 8 <= end, 1)) {
        UNROLLED for (size_t k = 0; k < 8; k++) positions[k] = (uint32_t)order[first + k];
        return;
    }
    consecutive_rows(positions, first, end);
    UNROLLED for (size_t k = 0; k < 8; k++) positions[k] = (uint32_t)order[positions[k]];
}

INLINE lanes half_centre(lanes low, lanes high)
{
    return add(mul(low, splat(0.25F)), mul(high, splat(0.25F)));
}

/* With the upper edges negated, enclosing is `min` in all four fields. */
typedef struct lane_bounds {
    lanes min_x, min_y, minus_max_x, minus_max_y;
} lane_bounds;

INLINE lane_bounds empty_bounds(void)
{
    return (lane_bounds){splat(INFINITY), splat(INFINITY), splat(INFINITY), splat(INFINITY)};
}

INLINE lane_bounds enclose(lane_bounds bounds, lane_aabb boxes)
{
    return (lane_bounds){min(bounds.min_x, boxes.min_x), min(bounds.min_y, boxes.min_y),
                         min(bounds.minus_max_x, negate(boxes.max_x)),
                         min(bounds.minus_max_y, negate(boxes.max_y))};
}

/* The least of each field over the lanes, as a record in both halves. */
INLINE lanes least_fields(lane_bounds b)
{
    lanes4 records = transpose((lanes4){b.min_x, b.min_y, b.minus_max_x, b.minus_max_y});
    lanes least = min(min(records.x, records.y), min(records.z, records.w));
    return min(least, join(high_half(least), low_half(least)));
}

INLINE aabb enclosing_box(lane_bounds bounds)
{
    float least[8];
    store(least, least_fields(bounds));
    return (aabb){least[0], least[1], -least[2], -least[3]};
}

static aabb bound_centres(const aabb *box, const uint64_t *order, uint32_t count)
{
    lane_bounds bounds = empty_bounds();
    for (uint32_t i = 0; i < count; i += 8) {
        uint32_t positions[8];
        positions_at(positions, order, i, count);
        lane_aabb boxes = gather_boxes(box, positions);
        lanes x = half_centre(boxes.min_x, boxes.max_x);
        lanes y = half_centre(boxes.min_y, boxes.max_y);
        bounds = enclose(bounds, (lane_aabb){x, y, x, y});
    }
    return enclosing_box(bounds);
}

/* The cell along one axis, with a zero above each of its bits. */
INLINE lanes spread_cell(lanes centre, float low, morton_square square)
{
    float cells = (float)(1U << square.bits);
    lanes place = mul(divide(sub(centre, splat(low)), splat(square.side)), splat(cells));
    lanes cell = to_integers(clamp(place, zero(), splat(cells - 1)));
    cell = both(either(cell, shift_left(cell, 8)), splat_bits(0x00FF00FF));
    cell = both(either(cell, shift_left(cell, 4)), splat_bits(0x0F0F0F0F));
    cell = both(either(cell, shift_left(cell, 2)), splat_bits(0x33333333));
    return both(either(cell, shift_left(cell, 1)), splat_bits(0x55555555));
}

static void set_keys(const aabb *box, uint64_t *order, uint32_t count, morton_square square)
{
    for (uint32_t i = 0; i < count; i += 8) {
        uint32_t positions[8];
        positions_at(positions, order, i, count);
        lane_aabb boxes = gather_boxes(box, positions);
        lanes x = spread_cell(half_centre(boxes.min_x, boxes.max_x), square.left, square);
        lanes y = spread_cell(half_centre(boxes.min_y, boxes.max_y), square.bottom, square);
        uint32_t keys[8];
        store(keys, either(x, shift_left(y, 1)));
        UNROLLED for (size_t k = 0; k < 8; k++)
        {
            if (i + k < count)
                order[i + k] = (uint64_t)keys[k] << 32 | positions[k];
        }
    }
}

static void fill_items(const box_columns *shared, const aabb *box, const uint32_t *ids,
                       const uint64_t *order, uint32_t begin, uint32_t end)
{
    const box_columns items = *shared;
    for (uint32_t i = begin; i < end; i += 8) {
        uint32_t positions[8];
        positions_at(positions, order, i, end);
        /* The boxes lie in any order, and too few loads fit in flight to hide that. */
        if (i + 48 <= end) {
            UNROLLED for (size_t k = 40; k < 48; k++)
            {
                __builtin_prefetch(box + (uint32_t)order[i + k]);
            }
        }
        store_boxes(&items, i, gather_boxes(box, positions));
        UNROLLED for (size_t k = 0; k < 8; k++)
        {
            items.tag[i + k] = ids ? ids[positions[k]] : positions[k];
        }
    }
}

INLINE lanes bound_run(const box_columns *columns, uint32_t begin, uint32_t end)
{
    lane_bounds bounds = empty_bounds();
    do {
        lanes present = greater_integers(splat_bits(end), count_from(begin));
        lane_bounds more = enclose(bounds, load_boxes(columns, begin));
        bounds = (lane_bounds){pick(present, more.min_x, bounds.min_x),
                               pick(present, more.min_y, bounds.min_y),
                               pick(present, more.minus_max_x, bounds.minus_max_x),
                               pick(present, more.minus_max_y, bounds.minus_max_y)};
        begin += 8;
    } while (begin < end);
    return least_fields(bounds);
}

INLINE lanes bound_quadrant(const quadtree *tree, const quad_branch *branch, uint32_t q)
{
    if (branch->leaves >> q & 1)
        return bound_run(&tree->items, branch->edge[q], branch->edge[q + 1]);
    quad_branch *child = &tree->branches[branch->child[q]];
    box_columns quadrants = {child->min_x, child->min_y, child->max_x, child->max_y, NULL, 0};
    return bound_run(&quadrants, 0, QUADRANTS);
}

static void fit_branches(const quadtree *shared, uint32_t begin, uint32_t end)
{
    const quadtree tree = *shared;
    while (end-- > begin) {
        quad_branch *branch = &tree.branches[end];
        lanes4 fields =
            transpose((lanes4){bound_quadrant(&tree, branch, 0), bound_quadrant(&tree, branch, 1),
                               bound_quadrant(&tree, branch, 2), bound_quadrant(&tree, branch, 3)});
        store(branch->min_x, join(low_half(fields.x), low_half(fields.y)));
        store(branch->max_x, negate(join(low_half(fields.z), low_half(fields.w))));
    }
}
