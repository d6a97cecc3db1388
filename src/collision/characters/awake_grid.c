#include "collision/characters/awake_grid.h"

#include "base/trig.h"
#include "geometry/placed.h"

#include <scree/body.h>
#include <string.h>

enum { AXIS_BITS = 13, AXIS_CELLS = 1 << AXIS_BITS, LAST_LEVEL = 63, WALK_WIDTH = 32 };

/* Boxes are larger by this share, and cells are filled less by it, to allow for rounding. */
#define MARGIN 0x1p-10F

float body_travel(const bodies *bodies, uint32_t row, float lever)
{
    vec2 chord = vec2_sub(bodies->pose[row].rotation, bodies->start[row].rotation);
    return vec2_length(body_last_shift(bodies, row)) + (float)(PI / 2) * vec2_length(chord) * lever;
}

/* This rounds towards zero, which only makes one row and one column twice as wide. */
static int64_t coordinate_of(float x, float inverse_size)
{
    return (int64_t)(x * inverse_size);
}

static uint32_t cell_of(uint32_t level, int64_t x, int64_t y)
{
    return (level * AXIS_CELLS + (uint32_t)y % AXIS_CELLS) * AXIS_CELLS + (uint32_t)x % AXIS_CELLS;
}

/* Fibonacci hashing of the row, so that the buckets of a row's cells share a cache line. */
static uint32_t bucket_of(const awake_grid *grid, uint32_t cell)
{
    uint32_t row_start = cell / AXIS_CELLS * 0x9E3779B1U >> (32 - grid->bucket_bits);
    return (row_start + cell % AXIS_CELLS) & ((1U << grid->bucket_bits) - 1);
}

static inline void insert(awake_grid *grid, uint32_t slot, aabb box)
{
    const float size = larger(box.max_x - box.min_x, box.max_y - box.min_y) * (1 + MARGIN);
    float inverse_size = grid->inverse_size;
    uint32_t level = 0;
    for (; size * inverse_size > 1 && level < LAST_LEVEL; level++)
        inverse_size /= 2;
    const uint32_t cell = cell_of(level, coordinate_of(box.min_x, inverse_size),
                                  coordinate_of(box.min_y, inverse_size));
    uint32_t *first = &grid->first[bucket_of(grid, cell)];
    grid->items[grid->count] = (grid_item){box, slot, cell, *first};
    *first = grid->count++;
    grid->levels |= (uint64_t)1 << level;
}

/* A body of one piece is taken as its disc, so that its shape need not be read. */
static inline void insert_body(awake_grid *grid, const piece_tables *pieces, uint32_t row,
                               float steps)
{
    const bodies *bodies = pieces->bodies;
    const vec2 center = bodies->pose[row].center;
    const float reach = bodies->traits[row].reach;
    float slack = MARGIN * reach + uncertainty_of(center);
    if (bodies->type[row] == SCREE_BODY_KINEMATIC)
        slack += steps * body_travel(bodies, row, reach) * (1 + MARGIN);
    if (bodies->parts[row].count == 1) {
        insert(grid, bodies->parts[row].first, aabb_grown(aabb_of_point(center), reach + slack));
        return;
    }
    const precise_pose pose = body_pose_now(bodies, row);
    FOR_BODY_PIECES (piece_row, pieces->shapes, bodies, row) {
        placed piece;
        place_shape(pieces->shapes, pieces->geometries, piece_row, pose, pose.center, &piece);
        insert(grid, pieces->shapes->table.slot_of_row[piece_row],
               aabb_in_world(aabb_grown(placed_bounds(&piece), slack), pose.center));
    }
}

bool awake_grid_build(awake_grid *grid, const piece_tables *pieces, float cell_size, float steps,
                      arena *arena)
{
    const uint32_t most = pieces->shapes->awake;
    awake_grid made = {.bucket_bits = 1, .inverse_size = 1 / cell_size};
    while ((uint32_t)1 << made.bucket_bits < most)
        made.bucket_bits++;
    made.items = ARENA_ARRAY(arena, grid_item, most);
    made.first = ARENA_ARRAY(arena, uint32_t, (size_t)1 << made.bucket_bits);
    if (arena->failed)
        return false;
    memset(made.first, 0xFF, sizeof *made.first << made.bucket_bits); /* NO_SLOT */
    for (uint32_t row = 0; row < pieces->bodies->awake; row++)
        insert_body(&made, pieces, row, steps);
    *grid = made;
    return true;
}

/* The cells of one level in which the pieces that touch a box may begin. */
typedef struct cell_range {
    int64_t min_x, min_y, max_x, max_y;
} cell_range;

static cell_range range_of(const awake_grid *grid, uint32_t level, aabb box)
{
    const float inverse_size = grid->inverse_size / (float)((uint64_t)1 << level);
    const float size = 1 / inverse_size;
    return (cell_range){coordinate_of(box.min_x - size, inverse_size),
                        coordinate_of(box.min_y - size, inverse_size),
                        coordinate_of(box.max_x, inverse_size),
                        coordinate_of(box.max_y, inverse_size)};
}

static bool is_small(cell_range range)
{
    int64_t columns = range.max_x - range.min_x + 1;
    int64_t rows = range.max_y - range.min_y + 1;
    return columns <= AXIS_CELLS && rows <= AXIS_CELLS && columns * rows <= AXIS_CELLS;
}

/* The buckets of some cells, which are walked side by side: their loads then overlap, and no jump
 * depends on one item. */
typedef struct walk {
    uint32_t count;
    uint32_t cell[WALK_WIDTH], item[WALK_WIDTH];
} walk;

static void finish_walk(const awake_grid *grid, walk *walk, aabb box, slot_visitor *visit,
                        void *context)
{
    while (walk->count) {
        uint32_t found[WALK_WIDTH] = {0};
        uint32_t found_count = 0;
        uint32_t kept = 0;
        for (uint32_t i = 0; i < walk->count; i++) {
            const grid_item *item = &grid->items[walk->item[i]];
            found[found_count] = item->slot;
            found_count +=
                (uint32_t)((item->cell == walk->cell[i]) & (item->box.min_x <= box.max_x) &
                           (item->box.min_y <= box.max_y) & (box.min_x <= item->box.max_x) &
                           (box.min_y <= item->box.max_y));
            walk->cell[kept] = walk->cell[i];
            walk->item[kept] = item->next;
            kept += item->next != NO_SLOT;
        }
        walk->count = kept;
        for (uint32_t i = 0; i < found_count; i++)
            visit(context, found[i]);
    }
}

void awake_grid_visit(const awake_grid *grid, aabb box, slot_visitor *visit, void *context)
{
    const grid_item *items = grid->items;
    if (!is_small(range_of(grid, 0, box))) {
        for (uint32_t i = 0; i < grid->count; i++)
            if (aabb_overlaps(items[i].box, box))
                visit(context, items[i].slot);
        return;
    }
    walk walk;
    walk.count = 0;
    for (uint64_t levels = grid->levels; levels; levels &= levels - 1) {
        const uint32_t level = (uint32_t)__builtin_ctzll(levels);
        const cell_range range = range_of(grid, level, box);
        for (int64_t y = range.min_y; y <= range.max_y; y++)
            for (int64_t x = range.min_x; x <= range.max_x; x++) {
                walk.cell[walk.count] = cell_of(level, x, y);
                walk.item[walk.count] = grid->first[bucket_of(grid, walk.cell[walk.count])];
                walk.count += walk.item[walk.count] != NO_SLOT;
                if (walk.count == WALK_WIDTH)
                    finish_walk(grid, &walk, box, visit, context);
            }
    }
    finish_walk(grid, &walk, box, visit, context);
}
