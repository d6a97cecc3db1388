/* Turns runs of rows into the caller's pairs, at a cost that does not grow with the static boxes.
 */
#include "collision/broad/frame.h"

#include "base/sort.h"

enum { CHUNK = 4096 };

typedef struct output_job {
    broad_pairs found;
    uint32_t active;
    scree_pair *pairs;
    const uint32_t *position; /* ascends over the moving rows, and again over the static ones */
    uint64_t *keys;           /* for each pair, its lower position above its higher */
} output_job;

static void write_rows(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    const output_job job = *(output_job *)context;
    const uint32_t *first = job.found.first;
    span owners = chunk_span(job.active, CHUNK, chunk);
    uint32_t begin = first[owners.begin];
    uint32_t end = first[owners.end];
    /* Runs are short and ragged. Marking where each starts, then carrying the marks forward, has no
     * branch to mispredict. */
    for (uint32_t p = begin; p < end; p++)
        job.pairs[p] = (scree_pair){0, job.found.partner[p]};
    for (uint32_t a = owners.begin; a < owners.end && first[a] < end; a++)
        job.pairs[first[a]].a = a;
    for (uint32_t p = begin, a = 0; p < end; p++)
        job.pairs[p].a = a = job.pairs[p].a > a ? job.pairs[p].a : a;
}

static uint64_t key_of(const output_job *job, uint32_t p)
{
    uint32_t a = job->position[job->pairs[p].a];
    uint32_t b = job->position[job->pairs[p].b];
    uint32_t lower = a < b ? a : b;
    return (uint64_t)lower << 32 | (a ^ b ^ lower);
}

/* A run has its moving partners before `middle` and its static ones from there, each in order. */
static void merge_run(const output_job *job, uint32_t middle)
{
    const uint32_t *run = job->found.first + job->pairs[middle].a;
    uint32_t moving = run[0];
    uint32_t fixed = middle;
    for (uint32_t p = run[0]; moving < middle; p++) {
        bool takes_fixed = fixed < run[1] && key_of(job, fixed) < key_of(job, moving);
        job->keys[p] = key_of(job, takes_fixed ? fixed++ : moving++);
    }
}

/* Keys that share a lower position come out in order, so a stable sort by that alone will do. */
static void write_keys(void *context, uint32_t chunk, uint32_t worker)
{
    write_rows(context, chunk, worker);
    const output_job job = *(output_job *)context;
    span owners = chunk_span(job.active, CHUNK, chunk);
    uint32_t begin = job.found.first[owners.begin];
    uint32_t end = job.found.first[owners.end];
    /* Static partners lie anywhere, and a loop this short keeps many cache misses in flight. */
    for (uint32_t p = begin; p < end; p++)
        __builtin_prefetch(job.position + job.found.partner[p]);
    for (uint32_t p = begin; p < end; p++)
        job.keys[p] = key_of(&job, p);
    for (uint32_t p = begin + 1; p < end; p++) {
        scree_pair before = job.pairs[p - 1];
        scree_pair pair = job.pairs[p];
        bool turns_static = (before.b < job.active) & (pair.b >= job.active) & (before.a == pair.a);
        if (turns_static)
            merge_run(&job, p);
    }
}

static void write_positions(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    const output_job job = *(output_job *)context;
    span run = chunk_span(job.found.count, CHUNK, chunk);
    for (uint32_t p = run.begin; p < run.end; p++)
        job.pairs[p] = (scree_pair){(uint32_t)(job.keys[p] >> 32), (uint32_t)job.keys[p]};
}

bool frame_write_pairs(const frame_memory *memory, const broad_input *input, broad_pairs found,
                       const stage_context *context, scree_pair *pairs)
{
    output_job job = {found, input->active, pairs, memory->position.data, NULL};
    uint32_t chunks = chunk_count(input->active, CHUNK);
    if (input->active == input->count) {
        team_for(context->team, chunks, write_rows, &job);
        return true;
    }
    job.keys = ARENA_ARRAY(context->arena, uint64_t, found.count);
    if (!job.keys)
        return false;
    team_for(context->team, chunks, write_keys, &job);
    if (!sort_by_high_half(job.keys, found.count, context))
        return false;
    team_for(context->team, chunk_count(found.count, CHUNK), write_positions, &job);
    return true;
}
