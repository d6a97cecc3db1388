#include "dynamics/wake_test.h"

enum { PAIRS_PER_TASK = 4096 };

typedef struct wake_task {
    span pairs;
    uint32_t count; /* of the pairs to test, and then of those that touch */
    narrow_scratch scratch;
} wake_task;

typedef struct wake_job {
    const narrow_input *input;
    wake_pairs which;
    wake_task *tasks;
} wake_job;

pair_list list_sleeper_pairs(const narrow_input *input, const idle_pairs *known, arena *arena)
{
    const shapes *shapes = input->shapes;
    const uint32_t *row_of_slot = shapes->table.row_of_slot;
    uint32_t most = known->pairs.count;
    pair_list pairs = {.ends = ARENA_ARRAY(arena, pair_ends, most),
                       .impulses = ARENA_ARRAY(arena, impulse_cache, most),
                       .pairing = ARENA_ARRAY(arena, uint8_t, most)};
    for (uint32_t i = 0; i < most && !arena->failed; i++) {
        idle_pair pair = LIST_ITEMS(&known->pairs, idle_pair)[i];
        uint32_t b = row_of_slot[pair.idle];
        if (!(shapes->role[b] & ROLE_ASLEEP))
            continue;
        uint32_t a = row_of_slot[pair.awake];
        pair_ends ends = {a, b, shapes->body_row[a], shape_body_row(shapes, input->bodies, b)};
        pairs.ends[pairs.count] = ends;
        pairs.impulses[pairs.count] = (impulse_cache){0};
        pairs.pairing[pairs.count] = solid_pairing_of(shapes->kind, shapes->role, a, b);
        pairs.count += !bodies_kept_apart(input->joints, input->bodies, ends.body_a, ends.body_b);
    }
    return pairs;
}

/* Counts the pairs of a sleeper with a mobile body, and lists them unless `list` is null. */
static uint32_t list_candidates(const wake_job *job, span range, uint32_t *list)
{
    const narrow_input *input = job->input;
    const uint16_t *role = input->shapes->role;
    const pair_list pairs = input->pairs;
    uint32_t count = 0;
    for (uint32_t p = range.begin; p < range.end; p++) {
        if (!(pairs.pairing[p] & ROLE_ANY) || !(role[pairs.ends[p].shape_b] & ROLE_ASLEEP) ||
            ((role[pairs.ends[p].shape_a] | role[pairs.ends[p].shape_b]) & ROLE_ONE_WAY) !=
                job->which ||
            !body_is_mobile(input->bodies, pairs.ends[p].body_a))
            continue;
        if (list)
            list[count] = p;
        count++;
    }
    return count;
}

static void count_candidates(void *context, uint32_t index, uint32_t worker)
{
    (void)worker;
    const wake_job *job = context;
    wake_task *task = &job->tasks[index];
    task->pairs = chunk_span(job->input->pairs.count, PAIRS_PER_TASK, index);
    task->count = list_candidates(job, task->pairs, NULL);
}

static void test_candidates(void *context, uint32_t index, uint32_t worker)
{
    (void)worker;
    const wake_job *job = context;
    wake_task *task = &job->tasks[index];
    list_candidates(job, task->pairs, task->scratch.list);
    task->count = narrow_find(job->input, task->count, task->scratch);
}

bool wake_test_pairs(const narrow_input *input, wake_pairs which, const stage_context *context,
                     wake_function *wake, void *wake_context)
{
    uint32_t all = chunk_count(input->pairs.count, PAIRS_PER_TASK);
    wake_job job = {input, which, ARENA_ARRAY(context->arena, wake_task, all)};
    if (!job.tasks)
        return false;
    team_for(context->team, all, count_candidates, &job);
    uint32_t busy = 0;
    for (const wake_task *task = job.tasks; task < job.tasks + all; task++)
        if (task->count)
            job.tasks[busy++] = (wake_task){task->pairs, task->count,
                                            narrow_scratch_take(context->arena, task->count)};
    if (context->arena->failed)
        return false;
    team_for(context->team, busy, test_candidates, &job);
    for (const wake_task *task = job.tasks; task < job.tasks + busy; task++)
        for (uint32_t i = 0; i < task->count; i++)
            wake(wake_context, input->pairs.ends[task->scratch.manifolds[i].pair].body_b);
    return true;
}

typedef struct neighbour_search {
    const narrow_input *input;
    uint32_t body, shape;
    wake_function *wake;
    void *context;
} neighbour_search;

static void test_neighbour(void *context, uint32_t slot)
{
    const neighbour_search *search = context;
    const shapes *shapes = search->input->shapes;
    const bodies *bodies = search->input->bodies;
    uint32_t row = shapes->table.row_of_slot[slot];
    uint32_t body = shape_body_row(shapes, bodies, row);
    manifold found;
    if (bodies->activation[body] == ACTIVATION_ASLEEP && (shapes->role[row] & ROLE_ASLEEP) &&
        shapes_collide(shapes, search->shape, row) &&
        !bodies_kept_apart(search->input->joints, bodies, search->body, body) &&
        narrow_find_one(search->input, search->shape, row, false, &found))
        search->wake(search->context, body);
}

void wake_test_body(const narrow_input *input, uint32_t body_row, wake_function *wake,
                    void *wake_context)
{
    if (body_is_mobile(input->bodies, body_row))
        FOR_BODY_PIECES (row, input->shapes, input->bodies, body_row)
            idle_index_query_near(input->idle, input->shapes->table.slot_of_row[row],
                                  input->shapes->box[row], test_neighbour,
                                  &(neighbour_search){input, body_row, row, wake, wake_context});
}
