#include "collision/pairs/pairs.h"

#include "kernels.h"

#include <string.h>

enum { CHUNK = 512 };

typedef struct pair_job {
    pair_list old, new;
    pair_runs found;
    shapes *shapes;
    const bodies *bodies;
    const kernels *kernels;
    const joints *joints; /* null if no bodies are kept apart, by joints or otherwise */
    bool renumbered;
    struct arrival *arrivals; /* each chunk's, at the place of its found pairs */
    uint32_t *new_before;     /* for each chunk, and then their sum */
} pair_job;

/* For the next list, which is written in the spare. */
static bool make_room(pair_store *store, heap *heap, uint32_t count)
{
    /* The spare entries let a vector load run past the end. */
    size_t room = whole_lines((size_t)count + 8);
    size_t each = sizeof(pair_ends) + sizeof(impulse_cache) + sizeof(uint8_t);
    pair_list *list = &store->spare;
    if (!buffer_reserve(&list->storage, heap, room * each, 0) ||
        !buffer_reserve(&store->partners, heap, room * sizeof(uint32_t), store->partners.bytes))
        return false;
    list->partner = store->now.partner = store->partners.data;
    list->ends = list->storage.data;
    list->impulses = (impulse_cache *)(list->ends + room);
    list->pairing = (uint8_t *)(list->impulses + room);
    list->count = count;
    return true;
}

static void adopt_spare(pair_store *store)
{
    pair_list old = store->now;
    store->now = store->spare;
    store->spare = old;
}

static const joints *if_any_kept_apart(const joints *joints, const bodies *bodies)
{
    return joints->table.count || ignored_pair_count(bodies) ? joints : NULL;
}

static inline bool is_kept_apart(const pair_job *job, pair_ends ends)
{
    return job->joints && bodies_kept_apart(job->joints, job->bodies, ends.body_a, ends.body_b);
}

static void write_pair(const pair_job *job, uint32_t at, uint32_t a, uint32_t b)
{
    const shapes *shapes = job->shapes;
    uint32_t body_b =
        b < shapes->awake ? shapes->body_row[b] : shape_body_row(shapes, job->bodies, b);
    job->new.ends[at] = (pair_ends){a, b, shapes->body_row[a], body_b};
    job->new.impulses[at] = (impulse_cache){0};
    job->new.partner[at] = b;
    job->new.pairing[at] = is_kept_apart(job, job->new.ends[at])
                               ? PAIRING_NONE
                               : solid_pairing_of(shapes->kind, shapes->role, a, b);
}

static void exclude_kept_apart(const pair_job *shared, span pairs)
{
    const pair_job job = *shared;
    uint8_t *pairing = job.new.pairing;
    for (uint32_t p = pairs.begin; p < pairs.end; p++)
        if (pairing[p] & PAIRING_UNCHECKED)
            pairing[p] = is_kept_apart(&job, job.new.ends[p]) ? PAIRING_NONE
                                                              : pairing[p] ^ PAIRING_UNCHECKED;
}

static void replace_chunk(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    const pair_job *job = context;
    const shapes *shapes = job->shapes;
    const match_input input = {{shapes->run, shapes->body_row, shapes->kind, shapes->role,
                                shapes->awake, shapes->body, job->bodies->table.row_of_slot},
                               job->old,
                               job->new,
                               job->found.first,
                               job->found.partner,
                               job->renumbered,
                               job->joints != NULL};
    span rows = chunk_span(shapes->awake, CHUNK, chunk);
    job->kernels->match_pairs(&input, rows);
    if (job->joints)
        exclude_kept_apart(job, (span){input.first[rows.begin], input.first[rows.end]});
}

static void set_runs(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    const pair_job *job = context;
    span rows = chunk_span(job->shapes->awake, CHUNK, chunk);
    for (uint32_t a = rows.begin; a < rows.end; a++)
        job->shapes->run[a] = (span){job->found.first[a], job->found.first[a + 1]};
    uint32_t begin = job->found.first[rows.begin];
    memcpy(job->new.partner + begin, job->found.partner + begin,
           (job->found.first[rows.end] - begin) * sizeof(uint32_t));
}

bool pairs_replace(pair_store *store, pair_runs found, bool renumbered, shapes *shapes,
                   const bodies *bodies, const joints *joints, const stage_context *context)
{
    if (!make_room(store, context->heap, found.first[shapes->awake]))
        return false;
    pair_job job = {.old = store->now,
                    .new = store->spare,
                    .found = found,
                    .shapes = shapes,
                    .bodies = bodies,
                    .kernels = context->kernels,
                    .joints = if_any_kept_apart(joints, bodies),
                    .renumbered = renumbered};
    team_for(context->team, chunk_count(shapes->awake, CHUNK), replace_chunk, &job);
    team_for(context->team, chunk_count(shapes->awake, CHUNK), set_runs, &job);
    memset(shapes->moved, 0, shapes->awake);
    adopt_spare(store);
    store->added = 0;
    return true;
}

/* A pair that the list lacks. */
typedef struct arrival {
    uint32_t a, b;
    uint32_t place; /* of the old pair that it goes before */
} arrival;

/* The first pair of a run whose shape b is not below `b`. */
static uint32_t seek(const uint32_t *partner, uint32_t from, uint32_t end, uint32_t b)
{
    while (from < end && partner[from] < b)
        from++;
    return from;
}

static void list_arrivals(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    const pair_job job = *(pair_job *)context;
    span rows = chunk_span(job.shapes->awake, CHUNK, chunk);
    const uint32_t *first = job.found.first;
    arrival *arrivals = job.arrivals + first[rows.begin];
    uint32_t count = 0;
    for (uint32_t a = rows.begin, f = first[a]; f < first[rows.end]; a++) {
        for (span run = job.shapes->run[a]; f < first[a + 1]; f++) {
            uint32_t b = job.found.partner[f];
            run.begin = seek(job.old.partner, run.begin, run.end, b);
            if (run.begin == run.end || job.old.partner[run.begin] != b)
                arrivals[count++] = (arrival){a, b, run.begin};
        }
    }
    job.new_before[chunk] = count;
}

static void copy_pairs(const pair_job *job, uint32_t begin, uint32_t end, uint32_t shift)
{
    size_t count = end - begin;
    if (!count)
        return;
    memcpy(job->new.ends + begin + shift, job->old.ends + begin, count * sizeof(pair_ends));
    memcpy(job->new.impulses + begin + shift, job->old.impulses + begin,
           count * sizeof(impulse_cache));
    for (uint32_t p = begin; p < end; p++)
        job->new.partner[p + shift] = job->old.ends[p].shape_b;
    memcpy(job->new.pairing + begin + shift, job->old.pairing + begin, count);
}

static void shift_runs(span *run, span rows, uint32_t shift)
{
    for (uint32_t a = rows.begin; a < rows.end; a++)
        run[a] = (span){run[a].begin + shift, run[a].end + shift};
}

static void insert_arrivals(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    const pair_job job = *(pair_job *)context;
    span *run = job.shapes->run;
    span rows = chunk_span(job.shapes->awake, CHUNK, chunk);
    const arrival *next = job.arrivals + job.found.first[rows.begin];
    uint32_t copied = run[rows.begin].begin;
    uint32_t end = run[rows.end - 1].end;
    uint32_t shift = job.new_before[chunk];
    for (; shift < job.new_before[chunk + 1]; shift++, next++) {
        copy_pairs(&job, copied, next->place, shift);
        copied = next->place;
        write_pair(&job, copied + shift, next->a, next->b);
        shift_runs(run, (span){rows.begin, next->a + 1}, shift);
        rows.begin = next->a + 1;
        run[next->a].end++;
    }
    copy_pairs(&job, copied, end, shift);
    shift_runs(run, rows, shift);
}

bool pairs_extend(pair_store *store, pair_runs found, shapes *shapes, const bodies *bodies,
                  const joints *joints, const stage_context *context, bool *changed)
{
    uint32_t chunks = chunk_count(shapes->awake, CHUNK);
    pair_job job = {.old = store->now,
                    .found = found,
                    .shapes = shapes,
                    .bodies = bodies,
                    .joints = if_any_kept_apart(joints, bodies)};
    job.arrivals = ARENA_ARRAY(context->arena, arrival, found.first[shapes->awake]);
    job.new_before = ARENA_ARRAY(context->arena, uint32_t, chunks + 1);
    if (context->arena->failed)
        return false;
    team_for(context->team, chunks, list_arrivals, &job);
    uint32_t added = 0;
    for (uint32_t chunk = 0; chunk < chunks; chunk++) {
        uint32_t count = job.new_before[chunk];
        job.new_before[chunk] = added;
        added += count;
    }
    job.new_before[chunks] = added;
    if (added) {
        if (!make_room(store, context->heap, store->now.count + added))
            return false;
        job.new = store->spare;
        team_for(context->team, chunks, insert_arrivals, &job);
        adopt_spare(store);
        store->added += added;
        *changed = true;
    }
    memset(shapes->moved, 0, shapes->awake);
    return true;
}

void pairs_free(pair_store *store, heap *heap)
{
    buffer_free(&store->now.storage, heap);
    buffer_free(&store->spare.storage, heap);
    buffer_free(&store->partners, heap);
}
