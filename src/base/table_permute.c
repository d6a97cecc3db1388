#include "base/table_permute.h"

enum { PERMUTE_CHUNK = 4096, MOST_RUNS = 255 };

/* The runs of a chunk's rows that move, if they are few enough to be worth copying whole. */
typedef struct moving_runs {
    uint32_t count; /* above MOST_RUNS, the table is gathered row by row */
    span run[MOST_RUNS];
} moving_runs;

typedef struct permutation {
    table *table;
    const uint32_t *from;
    uint32_t count;
    moving_runs *runs; /* for each chunk */
    char *spare;
    char *data;
    size_t size;
} permutation;

size_t table_permute_bytes(const table *table, uint32_t count)
{
    size_t widest = 0;
    for (uint32_t i = 0; i < table_column_count(table); i++)
        if (table_column(table, i).size > widest)
            widest = table_column(table, i).size;
    return whole_lines(chunk_count(count, PERMUTE_CHUNK) * sizeof(moving_runs)) + count * widest;
}

static void find_runs(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    const permutation job = *(permutation *)context;
    span rows = chunk_span(job.count, PERMUTE_CHUNK, chunk);
    moving_runs *runs = &job.runs[chunk];
    runs->count = 0;
    for (uint32_t begin = rows.begin, end = begin; begin < rows.end; begin = end) {
        while (end < rows.end && job.from[end] - end == job.from[begin] - begin)
            end++;
        if (job.from[begin] == begin)
            continue;
        if (++runs->count > MOST_RUNS)
            return;
        runs->run[runs->count - 1] = (span){begin, end};
    }
}

static void hold_runs(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    const permutation job = *(permutation *)context;
    const moving_runs *runs = &job.runs[chunk];
    for (const span *run = runs->run; run < runs->run + runs->count; run++)
        memcpy(job.spare + run->begin * job.size, job.data + job.from[run->begin] * job.size,
               (run->end - run->begin) * job.size);
}

static void tell_slots(const permutation *job, span rows)
{
    if (job->data == (char *)job->table->slot_of_row)
        for (uint32_t i = rows.begin; i < rows.end; i++)
            job->table->row_of_slot[job->table->slot_of_row[i]] = i;
}

static void place_runs(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    const permutation job = *(permutation *)context;
    const moving_runs *runs = &job.runs[chunk];
    for (const span *run = runs->run; run < runs->run + runs->count; run++) {
        memcpy(job.data + run->begin * job.size, job.spare + run->begin * job.size,
               (run->end - run->begin) * job.size);
        tell_slots(&job, *run);
    }
}

/* Most columns are cold, so they are read in order first and gathered from the copy. */
static void hold_all(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    const permutation job = *(permutation *)context;
    span rows = chunk_span(job.count, PERMUTE_CHUNK, chunk);
    memcpy(job.spare + rows.begin * job.size, job.data + rows.begin * job.size,
           (rows.end - rows.begin) * job.size);
}

static inline void gather(const permutation *job, span rows, size_t size)
{
    for (size_t i = rows.begin; i < rows.end; i++)
        memcpy(job->data + i * size, job->spare + job->from[i] * size, size);
}

/* A size known at compile time turns each copy into a move or two. */
static void place_all(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    const permutation job = *(permutation *)context;
    span rows = chunk_span(job.count, PERMUTE_CHUNK, chunk);
    if (job.size == 1)
        gather(&job, rows, 1);
    else if (job.size == 2)
        gather(&job, rows, 2);
    else if (job.size == 4)
        gather(&job, rows, 4);
    else if (job.size == 8)
        gather(&job, rows, 8);
    else if (job.size == 16)
        gather(&job, rows, 16);
    else if (job.size == 32)
        gather(&job, rows, 32);
    else
        gather(&job, rows, job.size);
    tell_slots(&job, rows);
}

void table_permute(table *table, const uint32_t *from, uint32_t count, void *spare, team *team)
{
    uint32_t chunks = chunk_count(count, PERMUTE_CHUNK);
    permutation job = {.table = table, .from = from, .count = count, .runs = spare};
    job.spare = (char *)spare + whole_lines(chunks * sizeof(moving_runs));
    team_for(team, chunks, find_runs, &job);
    uint32_t most = 0;
    for (uint32_t chunk = 0; chunk < chunks; chunk++)
        most = job.runs[chunk].count > most ? job.runs[chunk].count : most;
    for (uint32_t i = 0; most && i < table_column_count(table); i++) {
        job.data = table_column_data(table, table_column(table, i));
        job.size = table_column(table, i).size;
        team_for(team, chunks, most > MOST_RUNS ? hold_all : hold_runs, &job);
        team_for(team, chunks, most > MOST_RUNS ? place_all : place_runs, &job);
    }
}
