/* The strategies that have no tree. Boxes that are too large for one layout go on to a coarser one,
 * where they are tested against each other and all the smaller boxes. The last few are tested
 * against every box. */
#include "collision/broad/strategy.h"

#include "collision/broad/strip_layout.h"
#include "collision/broad/strips.h"
#include "kernels.h"

#include <string.h>

enum {
    FEW_OVERSIZED = 64, /* testing more against every box costs more than another level */
    ROWS_PER_TASK = 512,
};

typedef struct level_job {
    pair_pool *pool;
    uint8_t *state;
    const uint32_t *oversized;
    uint32_t oversized_count;
} level_job;

static void scan_oversized(void *context, uint32_t chunk, uint32_t worker)
{
    enum { CAPACITY = FEW_OVERSIZED + ROWS_PER_TASK };
    const level_job job = *(level_job *)context;
    const broad_kernels *kernels = job.pool->context->kernels->broad;
    if (job.pool->found > job.pool->limit)
        return;
    uint32_t words[COLUMN_ARRAYS * (CAPACITY + COLUMN_PADDING)];
    box_columns columns = columns_in(words, CAPACITY);
    uint32_t count = 0;
    /* They pair with each other in the first chunk only. */
    for (; count < job.oversized_count; count++)
        columns.tag[count] = job.oversized[count] | (chunk ? TAG_FROM_LEFT : 0);
    span rows = chunk_span(job.pool->input->count, ROWS_PER_TASK, chunk);
    for (uint32_t row = rows.begin; row < rows.end; row++) {
        columns.tag[count] = tag_in_state(row, job.state[row]);
        count += job.state[row] / ROW_SMALL;
    }
    columns.count = count;

    pair_feed feed;
    pair_feed_open(&feed, job.pool, worker);
    kernels->fill_columns(&columns, job.pool->input->box);
    kernels->scan(&columns, 0, job.oversized_count, &feed.hits);
    pair_feed_drain(&feed.hits);
}

static void mark_the_rest_small(level_job job, size_t rows)
{
    const uint64_t in_every_byte = UINT64_MAX / UINT8_MAX * ROW_SMALL;
    for (size_t row = 0; row < rows; row += sizeof(uint64_t)) {
        uint64_t states = 0;
        memcpy(&states, job.state + row, sizeof states);
        states |= in_every_byte;
        memcpy(job.state + row, &states, sizeof states);
    }
    for (uint32_t i = 0; i < job.oversized_count; i++)
        job.state[job.oversized[i] & TAG_ROW] &= ROW_MOVED;
}

static bool search_levels(pair_pool *pool, strip_layout layout)
{
    const broad_input *input = pool->input;
    const stage_context *context = pool->context;
    size_t padded = input->count + sizeof(uint64_t);
    level_job job = {.pool = pool, .state = ARENA_ARRAY(context->arena, uint8_t, padded)};
    if (!job.state)
        return false;
    memcpy(job.state, input->moved, input->active);
    memset(job.state + input->active, 0, padded - input->active);

    size_t mark = context->arena->used;
    for (uint32_t passive = TAG_STILL;; passive = TAG_SETTLED) {
        strip_set strips = {.layout = layout};
        if (!strips_bin(&strips, input->box, job.state, input->count, context) ||
            !strips_search(&strips, passive, pool))
            return false;
        job.oversized = strips.tag + strips.first[layout.strips];
        job.oversized_count = strips.first[layout.strips + 1] - strips.first[layout.strips];
        if (!job.oversized_count || pool->found > pool->limit)
            return true;
        mark_the_rest_small(job, input->count);
        if (job.oversized_count <= FEW_OVERSIZED)
            break;
        layout = layout_above(layout, input->box, job.oversized, job.oversized_count);
        arena_rewind(context->arena, mark);
    }
    team_for(context->team, chunk_count(input->count, ROWS_PER_TASK), scan_oversized, &job);
    return true;
}

bool sweep_find(broad_phase *broad, pair_pool *pool)
{
    const broad_input *input = pool->input;
    if (input->count <= FEW_BOXES)
        return brute_find(broad, pool);
    return strips_orient(pool, layout_for_sweep(input->box, input->count), input->count,
                         search_levels);
}

bool grid_find(broad_phase *broad, pair_pool *pool)
{
    const broad_input *input = pool->input;
    if (input->count <= FEW_BOXES)
        return brute_find(broad, pool);
    strip_layout layout = layout_for_grid(input->box, input->count, broad->grid_cell_size);
    float along = 1 / layout.cells.steps_per_unit;
    float across = 1 / layout.bands.steps_per_unit;
    broad->grid_cell =
        layout.transposed ? (scree_vec2){across, along} : (scree_vec2){along, across};
    return strips_orient(pool, layout, input->count, search_levels);
}
