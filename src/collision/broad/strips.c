#include "collision/broad/strips.h"

#include "base/counting.h"
#include "base/sort.h"
#include "kernels.h"

#include <string.h>

enum { LEAST_CHUNK = 2048 };

/* A counting sort of the rows by strip. */
typedef struct bin_job {
    const aabb *box;
    const uint8_t *state;
    uint32_t rows;
    const broad_kernels *kernels;
    strip_layout layout;
    uint32_t chunk_size, place_stride;
    uint32_t *footprint;
    uint32_t *place; /* for each chunk and strip: first a count, then where the next tag goes */
    uint32_t *tag;
} bin_job;

static inline void bin_one(uint32_t *place, uint32_t *tags, uint32_t tag)
{
    uint32_t position = (*place)++;
    if (tags)
        tags[position] = tag;
}

/* For the strips that `list_entries` leaves out. */
static void bin_sprawler(const bin_job *job, uint32_t row, uint32_t *place, uint32_t *tags)
{
    uint32_t tag = tag_in_state(row, job->state[row]);
    uint32_t home = job->footprint[row] >> FOOTPRINT_STRIP_SHIFT;
    uint32_t columns = job->footprint[row] >> FOOTPRINT_COLUMN_SHIFT & MOST_EXTRA_COLUMNS;
    uint32_t bands = job->footprint[row] & MOST_EXTRA_BANDS;
    for (uint32_t column = 0; column <= columns; column++, tag |= TAG_FROM_LEFT)
        for (uint32_t band = column ? 0 : 2; band <= bands; band++) {
            uint32_t strip = home + column + (band << job->layout.column_bits);
            bin_one(&place[strip & (job->layout.strips - 1)], tags,
                    band ? tag | TAG_FROM_BELOW : tag);
        }
}

/* Advances the chunk's place in each strip that a box reaches, and writes `tags` unless null. */
static void bin_chunk(const bin_job *job, uint32_t chunk, uint32_t *tags)
{
    uint32_t *place = job->place + (size_t)chunk * job->place_stride;
    span rows = chunk_span(job->rows, job->chunk_size, chunk);
    for (uint32_t begin = rows.begin; begin < rows.end; begin += ENTRY_ROWS) {
        uint32_t end = rows.end - begin < ENTRY_ROWS ? rows.end : begin + ENTRY_ROWS;
        strip_entries entries;
        job->kernels->list_entries(&job->layout, job->footprint, job->state, begin, end, &entries);
        if (tags)
            place_by_key(entries.strip, entries.tag, 1, entries.count, place, tags);
        else
            count_keys(entries.strip, 1, entries.count, place);
        for (uint32_t i = 0; i < entries.sprawler_count; i++)
            bin_sprawler(job, entries.sprawler[i], place, tags);
    }
}

static void count_tags(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    const bin_job *job = context;
    span rows = chunk_span(job->rows, job->chunk_size, chunk);
    job->kernels->locate(&job->layout, job->box, rows.begin, rows.end, job->footprint);
    memset(job->place + (size_t)chunk * job->place_stride, 0, job->place_stride * sizeof(uint32_t));
    bin_chunk(job, chunk, NULL);
}

static void write_tags(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    const bin_job *job = context;
    bin_chunk(job, chunk, job->tag);
}

bool strips_bin(strip_set *strips, const aabb *box, const uint8_t *state, uint32_t rows,
                const stage_context *context)
{
    arena *arena = context->arena;
    bin_job job = {.box = box,
                   .state = state,
                   .rows = rows,
                   .kernels = context->kernels->broad,
                   .layout = strips->layout};
    job.chunk_size = LEAST_CHUNK + rows / (4 * context->team->threads);
    uint32_t chunks = chunk_count(rows, job.chunk_size);
    uint32_t lists = job.layout.strips + 1;
    job.place_stride = (uint32_t)(whole_lines(lists * sizeof(uint32_t)) / sizeof(uint32_t));
    job.footprint = ARENA_ARRAY(arena, uint32_t, rows);
    job.place = ARENA_ARRAY(arena, uint32_t, (size_t)chunks * job.place_stride);
    uint32_t *first = ARENA_ARRAY(arena, uint32_t, lists + 1);
    if (arena->failed)
        return false;
    team_for(context->team, chunks, count_tags, &job);

    uint64_t total = counts_to_places(job.place, chunks, lists, job.place_stride);
    memcpy(first, job.place, lists * sizeof *first);
    first[lists] = (uint32_t)total;
    job.tag = total <= UINT32_MAX ? ARENA_ARRAY(arena, uint32_t, total) : NULL;
    if (!job.tag)
        return false;
    team_for(context->team, chunks, write_tags, &job);
    strips->first = first;
    strips->tag = job.tag;
    return true;
}

typedef struct transpose_job {
    const aabb *from;
    aabb *to;
    uint32_t rows;
} transpose_job;

static void transpose_rows(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    const transpose_job job = *(transpose_job *)context;
    span rows = chunk_span(job.rows, LEAST_CHUNK, chunk);
    for (uint32_t row = rows.begin; row < rows.end; row++) {
        /* Each corner is one word, and turning it half round exchanges x and y. */
        uint64_t corner[2];
        memcpy(corner, &job.from[row], sizeof corner);
        for (int k = 0; k < 2; k++)
            corner[k] = corner[k] << 32 | corner[k] >> 32;
        memcpy(&job.to[row], corner, sizeof corner);
    }
}

bool strips_orient(pair_pool *pool, strip_layout layout, uint32_t rows,
                   bool (*search)(pair_pool *pool, strip_layout layout))
{
    if (!layout.transposed)
        return search(pool, layout);
    const broad_input *given = pool->input;
    transpose_job job = {given->box, ARENA_ARRAY(pool->context->arena, aabb, rows), rows};
    if (!job.to)
        return false;
    team_for(pool->context->team, chunk_count(rows, LEAST_CHUNK), transpose_rows, &job);
    broad_input transposed = *given;
    transposed.box = job.to;
    pool->input = &transposed;
    bool had_memory = search(pool, layout);
    pool->input = given;
    return had_memory;
}
