#include "collision/broad/quad_plan.h"

#include "base/sort.h"
#include "kernels.h"

enum {
    /* Deeper splits divide by count, not by place, which ends any run within 15 more levels. */
    DEEPEST_BY_PLACE = QUAD_MAX_DEPTH - 15,
    LEAST_CHUNK = 4096,
    MOST_CHUNKS = 64,
};

typedef struct key_job {
    const tree_kernels *kernels;
    const aabb *box;
    uint64_t *order;
    uint32_t count, chunk_size;
    aabb *centres; /* for each chunk */
    morton_square square;
} key_job;

static void bound_chunk(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    const key_job *job = context;
    span run = chunk_span(job->count, job->chunk_size, chunk);
    job->centres[chunk] =
        job->kernels->bound_centres(job->box, job->order + run.begin, run.end - run.begin);
}

static void key_chunk(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    const key_job *job = context;
    span run = chunk_span(job->count, job->chunk_size, chunk);
    job->kernels->set_keys(job->box, job->order + run.begin, run.end - run.begin, job->square);
}

/* Several cells to a box, in a whole number of the sort's passes. */
static uint32_t bits_per_axis(uint32_t count)
{
    if (count < 64)
        return 4;
    return count < LEAST_CHUNK ? 8 : 11;
}

/* Sorts a run by its cells in a square that just holds its centres. Keys are coarse, and an
 * overfull cell is sorted again in its own square, so a far outlier costs one level and no
 * precision. */
static bool sort_by_place(const quad_plan *plan, span run)
{
    aabb centres[MOST_CHUNKS];
    key_job job = {.kernels = plan->context->kernels->tree,
                   .box = plan->source.box,
                   .order = plan->order + run.begin,
                   .count = run.end - run.begin,
                   .centres = centres};
    bool in_subtree = job.count <= SUBTREE_ITEMS;
    team *workers = in_subtree ? &(team){.threads = 1} : plan->context->team;
    job.chunk_size = LEAST_CHUNK + job.count / MOST_CHUNKS;
    uint32_t chunks = chunk_count(job.count, job.chunk_size);
    team_for(workers, chunks, bound_chunk, &job);
    aabb all = NO_BOX;
    for (uint32_t chunk = 0; chunk < chunks; chunk++)
        all = enclose_both(all, centres[chunk]);
    job.square =
        (morton_square){all.min_x, all.min_y, fmaxf(all.max_x - all.min_x, all.max_y - all.min_y),
                        bits_per_axis(job.count)};
    if (job.square.side == 0)
        return true;
    team_for(workers, chunks, key_chunk, &job);
    if (!in_subtree)
        return sort_by_high_half(job.order, job.count, plan->context);
    sort_by_high_half_alone(job.order, job.count, plan->spare + run.begin);
    return true;
}

static uint64_t differing_key_bits(const uint64_t *order, span run)
{
    return (order[run.begin] ^ order[run.end - 1]) >> 32 << 32;
}

/* Divides at the first two bits in which keys differ, by three binary searches in step. */
static void divide_by_place(const uint64_t *order, uint32_t leaf_size, uint32_t *edge)
{
    span run = {edge[0], edge[QUADRANTS]};
    uint32_t shift = (63 - (uint32_t)__builtin_clzll(differing_key_bits(order, run))) & ~1U;
    uint64_t cell = order[run.begin] >> shift & ~(uint64_t)3;
    uint64_t start[3] = {(cell + 1) << shift, (cell + 2) << shift, (cell + 3) << shift};
    uint32_t at[3] = {run.begin, run.begin, run.begin};
    for (uint32_t left = run.end - run.begin; left > 1; left -= left / 2)
        for (uint32_t q = 0; q < 3; q++)
            at[q] += order[at[q] + left / 2] < start[q] ? left / 2 : 0;
    for (uint32_t q = 0; q < 3; q++)
        edge[q + 1] = at[q] + (order[at[q]] < start[q]);
    /* Two quadrants side by side share a leaf if they fit, which fills more lanes. */
    edge[1] = edge[2] - edge[0] <= leaf_size ? edge[2] : edge[1];
    edge[3] = edge[4] - edge[2] <= leaf_size ? edge[4] : edge[3];
}

static void divide_by_count(uint32_t leaf_size, uint32_t *edge)
{
    uint32_t share = leaf_size * chunk_count(edge[QUADRANTS] - edge[0], QUADRANTS * leaf_size);
    for (uint32_t q = 1; q < QUADRANTS; q++)
        edge[q] = edge[q - 1] + share < edge[QUADRANTS] ? edge[q - 1] + share : edge[QUADRANTS];
}

/* Sets the inner edges. Only splits in the top of the tree can fail. */
static bool divide(const quad_plan *plan, quad_split *split)
{
    span run = {split->edge[0], split->edge[QUADRANTS]};
    bool overfull = run.end - run.begin > plan->source.leaf_size;
    if (overfull && !differing_key_bits(plan->order, run) && !sort_by_place(plan, run))
        return false;
    if (overfull && split->depth <= DEEPEST_BY_PLACE && differing_key_bits(plan->order, run))
        divide_by_place(plan->order, plan->source.leaf_size, split->edge);
    else
        divide_by_count(plan->source.leaf_size, split->edge);
    return true;
}

static quad_split child_split(const quad_split *split, uint32_t q)
{
    return (quad_split){{[0] = split->edge[q], [QUADRANTS] = split->edge[q + 1]}, split->depth + 1};
}

static void plan_subtree(void *context, uint32_t index, uint32_t worker)
{
    (void)worker;
    const quad_plan *plan = context;
    quad_split *splits = plan->subtrees[index].splits;
    uint32_t count = 1;
    for (quad_split *split = splits; split < splits + count; split++) {
        divide(plan, split);
        for (uint32_t q = 0; q < QUADRANTS; q++) {
            splits[count] = child_split(split, q);
            count += split->edge[q + 1] - split->edge[q] > plan->source.leaf_size;
        }
    }
    plan->subtrees[index].count = count;
}

static bool plan_top(quad_plan *plan, uint32_t depth)
{
    quad_subtree *top = &plan->top;
    top->splits[top->count++] =
        (quad_split){.edge[QUADRANTS] = plan->source.count, .depth = depth + 1};
    for (quad_split *split = top->splits; split < top->splits + top->count; split++) {
        if (!divide(plan, split))
            return false;
        for (uint32_t q = 0; q < QUADRANTS; q++) {
            uint32_t items = split->edge[q + 1] - split->edge[q];
            if (items > SUBTREE_ITEMS) {
                top->splits[top->count++] = child_split(split, q);
            } else if (items > plan->source.leaf_size) {
                plan->splits[split->edge[q]] = child_split(split, q);
                plan->subtrees[plan->subtree_count++].splits = &plan->splits[split->edge[q]];
            }
        }
    }
    return true;
}

static void number_chunk(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    const quad_plan *plan = context;
    span run = chunk_span(plan->source.count, LEAST_CHUNK, chunk);
    for (uint32_t i = run.begin; i < run.end; i++)
        plan->order[i] = i;
}

bool quad_plan_make(quad_source source, uint32_t depth, const stage_context *context,
                    quad_plan *plan)
{
    arena *arena = context->arena;
    size_t most_in_top = 1 + (size_t)QUAD_MAX_DEPTH * (source.count / SUBTREE_ITEMS);
    *plan = (quad_plan){.source = source, .context = context};
    plan->order = ARENA_ARRAY(arena, uint64_t, source.count);
    plan->spare = ARENA_ARRAY(arena, uint64_t, source.count);
    plan->splits = ARENA_ARRAY(arena, quad_split, source.count);
    plan->top.splits = ARENA_ARRAY(arena, quad_split, most_in_top);
    plan->subtrees = ARENA_ARRAY(arena, quad_subtree, QUADRANTS * most_in_top);
    if (arena->failed)
        return false;
    team_for(context->team, chunk_count(source.count, LEAST_CHUNK), number_chunk, plan);
    if (!plan_top(plan, depth))
        return false;
    team_for(context->team, plan->subtree_count, plan_subtree, plan);
    plan->branch_count = plan->top.count;
    for (uint32_t i = 0; i < plan->subtree_count; i++) {
        plan->subtrees[i].root = plan->branch_count;
        plan->branch_count += plan->subtrees[i].count;
    }
    return true;
}
