#include "collision/continuous/disc_tree.h"

#include "base/sort.h"
#include "collision/continuous/hilbert.h"
#include "kernels.h"

/* In order by place, a block overlaps about ten others. One that overlaps SCATTERED is not. */
enum { LEVEL_BITS = 5, SCATTERED = 20, SAMPLES = 32 };

typedef struct builder {
    disc_tree tree;
    disc_source source;
    const uint64_t *order; /* the rows, in the low halves; null for their own order */
    uint32_t rows;
} builder;

size_t disc_tree_bytes(uint32_t rows)
{
    size_t blocks = chunk_count(rows, SWEEP_BLOCK);
    return blocks * sizeof(disc_block) +
           (blocks / (SWEEP_BLOCK - 1) + DISC_TREE_LEVELS) * sizeof(bounds_block) +
           rows * sizeof(uint32_t) + 2 * (DISC_TREE_LEVELS + 2) * CACHE_LINE;
}

static void put_entry(bounds_block *level, uint32_t entry, sweep_bounds bounds)
{
    bounds_block *block = &level[entry / SWEEP_BLOCK];
    uint32_t i = entry % SWEEP_BLOCK;
    block->min_x[i] = bounds.paths.min_x;
    block->min_y[i] = bounds.paths.min_y;
    block->max_x[i] = bounds.paths.max_x;
    block->max_y[i] = bounds.paths.max_y;
    block->shift_x[i] = bounds.shift.x;
    block->shift_y[i] = bounds.shift.y;
    block->excess[i] = bounds.excess;
}

/* It keeps the shift of `a`. */
static sweep_bounds joined(sweep_bounds a, sweep_bounds b)
{
    return (sweep_bounds){enclose_both(a.paths, b.paths), a.shift,
                          larger(a.excess, b.excess + vec2_length(vec2_sub(b.shift, a.shift)))};
}

static sweep_bounds bounds_of_entries(const bounds_block *block)
{
    sweep_bounds all = NO_SWEEP_BOUNDS;
    for (uint32_t i = 0; i < SWEEP_BLOCK; i++)
        all.shift = vec2_add(all.shift, bounds_in(block, i).shift);
    all.shift = vec2_scale(all.shift, 1.0F / SWEEP_BLOCK);
    for (uint32_t i = 0; i < SWEEP_BLOCK; i++)
        all = joined(all, bounds_in(block, i));
    return all;
}

static void number_rows(disc_block *block, span places)
{
    typedef uint32_t four_rows __attribute__((vector_size(16), may_alias));
    for (uint32_t i = 0; i < SWEEP_BLOCK; i += 4)
        *(four_rows *)&block->row[i] = (four_rows){0, 1, 2, 3} + (places.begin + i);
    for (uint32_t i = places.end - places.begin; i < SWEEP_BLOCK; i++)
        block->row[i] = places.begin;
}

static void fill_blocks(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    const builder *job = context;
    const disc_tree *tree = &job->tree;
    for (uint32_t b = chunk * SWEEP_BLOCK; b < (chunk + 1) * SWEEP_BLOCK; b++) {
        if (b >= tree->block_count) {
            put_entry(tree->level[0], b, NO_SWEEP_BOUNDS);
            continue;
        }
        disc_block *block = &tree->blocks[b];
        span places = chunk_span(job->rows, SWEEP_BLOCK, b);
        number_rows(block, places);
        for (uint32_t i = 0; job->order && i < SWEEP_BLOCK; i++) {
            uint32_t place = block->row[i];
            block->row[i] = (uint32_t)job->order[place];
            tree->place[block->row[i]] = place;
        }
        tree->kernels->fill(&job->source, places.end - places.begin, block);
        put_entry(tree->level[0], b, tree->kernels->bound(block, block->solid));
    }
}

static void fill(builder *job, team *team)
{
    const disc_tree *tree = &job->tree;
    uint32_t count = chunk_count(tree->block_count, SWEEP_BLOCK);
    team_for(team, count, fill_blocks, job);
    for (uint32_t l = 1; l < tree->levels; l++, count = chunk_count(count, SWEEP_BLOCK))
        for (uint32_t i = 0; i < chunk_count(count, SWEEP_BLOCK) * SWEEP_BLOCK; i++)
            put_entry(tree->level[l], i,
                      i < count ? bounds_of_entries(&tree->level[l - 1][i]) : NO_SWEEP_BOUNDS);
}

static void count_blocks(void *count, uint32_t first, uint32_t mask)
{
    (void)first;
    *(uint32_t *)count += (uint32_t)__builtin_popcount(mask);
}

static bool is_scattered(const disc_tree *tree)
{
    uint32_t stride = tree->block_count / SAMPLES + 1;
    uint32_t neighbours = 0;
    uint32_t samples = 0;
    for (uint32_t b = 0; b < tree->block_count; b += stride, samples++) {
        sweep_bounds bounds = disc_tree_bounds(tree, b);
        disc_tree_visit(tree, &bounds, 0, count_blocks, &neighbours);
    }
    return neighbours > SCATTERED * samples;
}

/* Sorts the middles of the paths along a Hilbert curve, in the square of those middles. */
static const uint64_t *order_by_place(const builder *job, const stage_context *context)
{
    uint64_t *order = ARENA_ARRAY(context->arena, uint64_t, job->rows);
    size_t mark = context->arena->used;
    aabb *middle = ARENA_ARRAY(context->arena, aabb, job->rows);
    const tree_kernels *kernels = context->kernels->tree;
    for (uint32_t row = 0; row < job->rows; row++) {
        const disc_block *block = &job->tree.blocks[row / SWEEP_BLOCK];
        swept_disc disc = disc_in(block, row % SWEEP_BLOCK);
        vec2 at = vec2_add(disc.center, vec2_scale(disc.shift, 0.5F));
        at = block->solid >> row % SWEEP_BLOCK & 1 ? at : job->source.start[disc.group].center;
        middle[row] = (aabb){at.x, at.y, at.x, at.y};
        order[row] = row;
    }
    aabb all = kernels->bound_centres(middle, order, job->rows);
    float side = larger(all.max_x - all.min_x, all.max_y - all.min_y);
    if (side > 0)
        kernels->set_keys(middle, order, job->rows,
                          (morton_square){all.min_x, all.min_y, side, 16});
    arena_rewind(context->arena, mark);
    hilbert_from_morton(order, job->rows);
    sort_by_high_half_alone(order, job->rows, ARENA_ARRAY(context->arena, uint64_t, job->rows));
    return order;
}

disc_tree disc_tree_build(const continuous_input *input, bool for_pairs,
                          const stage_context *context)
{
    const shapes *shapes = input->shapes;
    const bodies *bodies = input->bodies;
    builder job = {
        .tree = {context->kernels->sweep, .block_count = chunk_count(shapes->awake, SWEEP_BLOCK)},
        .source = {{shapes->core, shapes->kind, input->geometries->hulls.hull, bodies->pose,
                    bodies->residue},
                   bodies->start,
                   shapes->body_row,
                   shapes->role,
                   bodies->traits,
                   bodies->activity,
                   &bodies->parts->count,
                   input->outcomes,
                   bodies->dynamic,
                   input->step->speculative,
                   bodies->start_residue},
        .rows = shapes->awake};
    disc_tree *tree = &job.tree;
    tree->blocks = ARENA_ARRAY(context->arena, disc_block, tree->block_count);
    for (uint32_t count = tree->block_count; count > 1 || !tree->levels;) {
        count = chunk_count(count, SWEEP_BLOCK);
        tree->level[tree->levels++] = ARENA_ARRAY(context->arena, bounds_block, count);
    }
    fill(&job, context->team);
    if (for_pairs && tree->block_count > SCATTERED && is_scattered(tree)) {
        tree->place = ARENA_ARRAY(context->arena, uint32_t, job.rows);
        size_t mark = context->arena->used;
        job.order = order_by_place(&job, context);
        fill(&job, context->team);
        arena_rewind(context->arena, mark);
    }
    return *tree;
}

/* The entries of one block of a level that can need a sweep, and hold a block from `first` on. */
static uint32_t entries_near(const disc_tree *tree, uint32_t l, uint32_t index,
                             const sweep_bounds *bounds, uint32_t first)
{
    uint32_t least = first >> LEVEL_BITS * l;
    uint32_t skipped = least / SWEEP_BLOCK == index ? least % SWEEP_BLOCK : 0;
    return tree->kernels->overlap(&tree->level[l][index], bounds) & UINT32_MAX << skipped;
}

void disc_tree_visit(const disc_tree *tree, const sweep_bounds *bounds, uint32_t first,
                     block_visitor *visit, void *context)
{
    /* For each level above this one, the entries that are left. */
    uint32_t above[DISC_TREE_LEVELS];
    uint32_t l = tree->levels - 1;
    uint32_t index = 0;
    for (;;) {
        uint32_t left = entries_near(tree, l, index, bounds, first);
        if (l == 0 && left) {
            visit(context, index * SWEEP_BLOCK, left);
            left = 0;
        }
        for (; !left; index /= SWEEP_BLOCK) {
            if (++l == tree->levels)
                return;
            left = above[l];
        }
        above[l--] = left & (left - 1);
        index = index * SWEEP_BLOCK + (uint32_t)__builtin_ctz(left);
    }
}

sweep_bounds disc_bounds(const swept_disc *disc, float from)
{
    vec2 start = vec2_add(disc->center, vec2_scale(disc->shift, from));
    vec2 end = vec2_add(disc->center, disc->shift);
    float r = disc->radius;
    return (sweep_bounds){{lesser(start.x, end.x) - r, lesser(start.y, end.y) - r,
                           larger(start.x, end.x) + r, larger(start.y, end.y) + r},
                          disc->shift,
                          disc->swing - disc->allowance};
}

void disc_tree_redirect(const disc_tree *tree, uint32_t place, const swept_disc *disc, float from)
{
    disc_block *block = &tree->blocks[place / SWEEP_BLOCK];
    uint32_t i = place % SWEEP_BLOCK;
    block->x[i] = disc->center.x;
    block->y[i] = disc->center.y;
    block->shift_x[i] = disc->shift.x;
    block->shift_y[i] = disc->shift.y;
    block->radius[i] = disc->radius;
    block->swing[i] = disc->swing;
    sweep_bounds bounds = disc_bounds(disc, from);
    for (uint32_t l = 0; l < tree->levels; l++) {
        place /= SWEEP_BLOCK;
        put_entry(tree->level[l], place, joined(bounds_in(tree->level[l], place), bounds));
    }
}
