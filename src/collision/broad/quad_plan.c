#include "collision/broad/quad_plan.h"

#include "base/sort.h"
#include "kernels.h"

enum {
    /* Deeper forks divide by count, not by place, which ends any run within 15 more levels. */
    DEEPEST_BY_PLACE = QUAD_MAX_DEPTH - 15,
    LEAST_CHUNK = 4096,
    MOST_CHUNKS = 64,
};

typedef struct keying {
    const tree_kernels *kernels;
    const aabb *box;
    uint64_t *order;
    uint32_t count, chunk_size;
    aabb *centres; /* for each chunk */
    morton_square square;
} keying;

static void bound_chunk(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    const keying *job = context;
    span run = chunk_span(job->count, job->chunk_size, chunk);
    job->centres[chunk] =
        job->kernels->bound_centres(job->box, job->order + run.begin, run.end - run.begin);
}

static void key_chunk(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    const keying *job = context;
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

/* Sorts a run by its cells in a square that just holds its centres. Keys are coarse, and a crowded
 * cell is sorted again in its own square, so a far outlier costs one level and no precision. */
static bool sort_by_place(const quad_plan *plan, span run)
{
    aabb centres[MOST_CHUNKS];
    keying job = {.kernels = plan->context->kernels->tree,
                  .box = plan->source.box,
                  .order = plan->order + run.begin,
                  .count = run.end - run.begin,
                  .centres = centres};
    bool in_limb = job.count <= LIMB_ITEMS;
    team *workers = in_limb ? &(team){.threads = 1} : plan->context->team;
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
    if (!in_limb)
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

/* Sets the inner edges. Only the trunk's forks can fail. */
static bool divide(const quad_plan *plan, quad_fork *fork)
{
    span run = {fork->edge[0], fork->edge[QUADRANTS]};
    bool overfull = run.end - run.begin > plan->source.leaf_size;
    if (overfull && !differing_key_bits(plan->order, run) && !sort_by_place(plan, run))
        return false;
    if (overfull && fork->depth <= DEEPEST_BY_PLACE && differing_key_bits(plan->order, run))
        divide_by_place(plan->order, plan->source.leaf_size, fork->edge);
    else
        divide_by_count(plan->source.leaf_size, fork->edge);
    return true;
}

static quad_fork fork_under(const quad_fork *fork, uint32_t q)
{
    return (quad_fork){{[0] = fork->edge[q], [QUADRANTS] = fork->edge[q + 1]}, fork->depth + 1};
}

static void plan_limb(void *context, uint32_t index, uint32_t worker)
{
    (void)worker;
    const quad_plan *plan = context;
    quad_fork *forks = plan->limbs[index].forks;
    uint32_t count = 1;
    for (quad_fork *fork = forks; fork < forks + count; fork++) {
        divide(plan, fork);
        for (uint32_t q = 0; q < QUADRANTS; q++) {
            forks[count] = fork_under(fork, q);
            count += fork->edge[q + 1] - fork->edge[q] > plan->source.leaf_size;
        }
    }
    plan->limbs[index].count = count;
}

static bool plan_trunk(quad_plan *plan)
{
    quad_limb *trunk = &plan->trunk;
    trunk->forks[trunk->count++] = (quad_fork){.edge[QUADRANTS] = plan->source.count, .depth = 1};
    for (quad_fork *fork = trunk->forks; fork < trunk->forks + trunk->count; fork++) {
        if (!divide(plan, fork))
            return false;
        for (uint32_t q = 0; q < QUADRANTS; q++) {
            uint32_t items = fork->edge[q + 1] - fork->edge[q];
            if (items > LIMB_ITEMS) {
                trunk->forks[trunk->count++] = fork_under(fork, q);
            } else if (items > plan->source.leaf_size) {
                plan->forks[fork->edge[q]] = fork_under(fork, q);
                plan->limbs[plan->limb_count++].forks = &plan->forks[fork->edge[q]];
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

bool quad_plan_make(quad_source source, const stage_context *context, quad_plan *plan)
{
    arena *arena = context->arena;
    size_t most_in_trunk = 1 + (size_t)QUAD_MAX_DEPTH * (source.count / LIMB_ITEMS);
    *plan = (quad_plan){.source = source, .context = context};
    plan->order = ARENA_ARRAY(arena, uint64_t, source.count);
    plan->spare = ARENA_ARRAY(arena, uint64_t, source.count);
    plan->forks = ARENA_ARRAY(arena, quad_fork, source.count);
    plan->trunk.forks = ARENA_ARRAY(arena, quad_fork, most_in_trunk);
    plan->limbs = ARENA_ARRAY(arena, quad_limb, QUADRANTS * most_in_trunk);
    if (arena->failed)
        return false;
    team_for(context->team, chunk_count(source.count, LEAST_CHUNK), number_chunk, plan);
    if (!plan_trunk(plan))
        return false;
    team_for(context->team, plan->limb_count, plan_limb, plan);
    plan->branch_count = plan->trunk.count;
    for (uint32_t i = 0; i < plan->limb_count; i++) {
        plan->limbs[i].root = plan->branch_count;
        plan->branch_count += plan->limbs[i].count;
    }
    return true;
}
