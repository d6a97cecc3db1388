#include "collision/broad/cells.h"

#include "base/vec2.h"
#include "collision/broad/strip_layout.h"

#include <string.h>

static void list_quadrants(const quadtree *tree, scree_cell_kind kind, cell_sink sink)
{
    struct {
        uint32_t branch, depth;
    } waiting[QUADRANTS * QUAD_MAX_DEPTH] = {{0, 0}};
    for (uint32_t count = tree->items.count > 0; count > 0;) {
        uint32_t at = waiting[--count].branch;
        uint32_t depth = waiting[count].depth;
        for (uint32_t q = 0; q < QUADRANTS; q++) {
            aabb box = quadrant_bounds(tree, QUADRANTS * at + q);
            if (box.min_x <= box.max_x)
                sink.take(sink.context, box, kind, depth);
            if (!(tree->branches[at].leaves >> q & 1)) {
                waiting[count].branch = tree->branches[at].child[q];
                waiting[count++].depth = depth + 1;
            }
        }
    }
}

static aabb oriented(const strip_layout *layout, aabb box)
{
    return layout->transposed ? (aabb){box.min_y, box.min_x, box.max_y, box.max_x} : box;
}

/* The step of an axis_grid that holds a coordinate, as the kernels round it. */
typedef struct interval {
    int32_t index;
    float low, high;
} interval;

static interval step_at(axis_grid grid, float at)
{
    float index = truncf(larger(lesser(at, grid.farthest), -grid.farthest) * grid.steps_per_unit);
    return (interval){(int32_t)index, (index > 0 ? index : index - 1) / grid.steps_per_unit,
                      (index < 0 ? index : index + 1) / grid.steps_per_unit};
}

static interval column_at(const strip_layout *layout, aabb all, float x)
{
    float last = (float)((1U << layout->column_bits) - 1);
    float index = truncf(larger(lesser((x - layout->left) * layout->columns_per_unit, last), 0));
    return (interval){
        (int32_t)index,
        index > 0 ? layout->left + (index > 0 ? index : index - 1) / layout->columns_per_unit
                  : all.min_x,
        index < last ? layout->left + (index < 0 ? index : index + 1) / layout->columns_per_unit
                     : all.max_x};
}

/* Adds a key to an open-addressed set of 2^bits, whose empty places are 0. */
static bool is_new(uint64_t *seen, uint32_t bits, uint64_t key)
{
    uint64_t at = key * 0x9E3779B97F4A7C15U >> (64 - bits);
    while (seen[at] && seen[at] != key)
        at = (at + 1) & ((UINT64_C(1) << bits) - 1);
    bool was_empty = !seen[at];
    seen[at] = key;
    return was_empty;
}

/* Lists the strips or cells that hold a corner of some box. */
static bool list_occupied(strip_layout layout, const aabb *box, uint32_t count, arena *arena,
                          cell_sink sink)
{
    uint32_t bits = 35 - (uint32_t)__builtin_clz(count);
    uint64_t *seen = ARENA_ARRAY(arena, uint64_t, (size_t)1 << bits);
    if (!seen)
        return false;
    memset(seen, 0, sizeof *seen << bits);
    aabb all = NO_BOX;
    for (uint32_t i = 0; i < count; i++)
        all = enclose_both(all, oriented(&layout, box[i]));
    bool is_grid = layout.cells.steps_per_unit > 0;
    for (uint32_t corner = 0; corner < 4 * count; corner++) {
        aabb one = oriented(&layout, box[corner / 4]);
        float at = corner & 1 ? one.max_x : one.min_x;
        interval x = is_grid ? step_at(layout.cells, at) : column_at(&layout, all, at);
        interval y = step_at(layout.bands, corner & 2 ? one.max_y : one.min_y);
        if (is_new(seen, bits, (uint64_t)(x.index + (1 << 30)) << 32 | (uint32_t)y.index))
            sink.take(sink.context, oriented(&layout, (aabb){x.low, y.low, x.high, y.high}),
                      is_grid ? SCREE_CELL_GRID : SCREE_CELL_STRIP, 0);
    }
    return true;
}

bool broad_list_cells(const broad_phase *broad, const broad_input *input,
                      const stage_context *context, cell_sink sink)
{
    uint32_t count = input->count;
    if (broad_reads_idle_index(broad->strategy)) {
        count = input->active;
        for (uint32_t t = 0; t < IDLE_TIERS; t++)
            list_quadrants(&input->idle->tiers[t].tree, SCREE_CELL_IDLE, sink);
    }
    if (!count || broad->strategy == SCREE_STRATEGY_BRUTE)
        return true;
    if (broad->strategy == SCREE_STRATEGY_QUADTREE) {
        uint32_t leaf = broad->quadtree_capacity ? broad->quadtree_capacity : QUADTREE_LEAF_SIZE;
        quadtree tree;
        if (!quadtree_build((quad_source){input->box, NULL, count, leaf}, context, &tree))
            return false;
        list_quadrants(&tree, SCREE_CELL_QUADRANT, sink);
        return true;
    }
    strip_layout layout = broad->strategy == SCREE_STRATEGY_GRID
                              ? layout_for_grid(input->box, count, broad->grid_cell_size)
                              : layout_for_sweep(input->box, count);
    return list_occupied(layout, input->box, count, context->arena, sink);
}
