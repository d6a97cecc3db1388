/* A search of the idle index that caches its results, as in Verlet's neighbour lists (1967). Each
 * active box lists the idle ones along its predicted path, and searches the trees again when it
 * leaves that region. */
#include "collision/broad/neighbours.h"

#include "collision/broad/tree_search.h"
#include "kernels.h"

enum {
    ROWS_PER_TASK = 512,
    /* Frames of prediction. It varies by row, so that the lists do not all expire at once. */
    LEAST_FRAMES_AHEAD = 6,
    FRAMES_AHEAD_SPREAD = 16,
    FRAMES_OFF = 16, /* that a box goes without a list, after it has found too many neighbours */
};

/* As shares of a box's width plus height. */
static const float slack = 1.0F / 32, greatest_reach = 3;

typedef struct row_list {
    uint32_t count, row[ROWS_PER_TASK];
} row_list;

/* Takes hits that are an id and a row. */
typedef struct neighbour_feed {
    pair_feed feed;
    uint32_t budget; /* hits that are still worth taking; at 0 the search gives up */
} neighbour_feed;

void neighbourhoods_clear(neighbourhood *near, const aabb *box, uint32_t count)
{
    for (uint32_t row = 0; row < count; row++)
        near[row] =
            (neighbourhood){.reach = NO_BOX, .last_x = box[row].min_x, .last_y = box[row].min_y};
}

static float half_perimeter(aabb box)
{
    return (box.max_x - box.min_x) + (box.max_y - box.min_y);
}

/* Empties the list and sets its reach. False if a list would not pay for this box. */
static bool predict_reach(neighbourhood *near, aabb box, uint32_t row)
{
    float frames = (float)(LEAST_FRAMES_AHEAD + row % FRAMES_AHEAD_SPREAD);
    float dx = frames * (box.min_x - near->last_x);
    float dy = frames * (box.min_y - near->last_y);
    float margin = slack * half_perimeter(box);
    aabb reach =
        enclose_both(box, (aabb){box.min_x + dx, box.min_y + dy, box.max_x + dx, box.max_y + dy});
    reach = (aabb){reach.min_x - margin, reach.min_y - margin, reach.max_x + margin,
                   reach.max_y + margin};
    /* False too for a reach that is not finite. */
    bool worthwhile =
        !near->frames_off && half_perimeter(reach) < greatest_reach * half_perimeter(box);
    near->frames_off -= near->frames_off > 0;
    near->reach = worthwhile ? reach : NO_BOX;
    near->count = 0;
    return worthwhile;
}

static bool add_neighbours(hit_list *hits)
{
    neighbour_feed *self = (neighbour_feed *)hits;
    const broad_input input = *self->feed.pool->input;
    uint32_t count = hits->count;
    hits->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        hits->a[i] = input.row_of_id[hits->a[i]];
        __builtin_prefetch(&input.box[hits->a[i]]);
    }
    for (uint32_t i = 0; i < count; i++) {
        neighbourhood *near = &input.near[hits->b[i]];
        box_columns list = neighbours_in(near);
        uint32_t slot = near->count++ % MOST_NEIGHBOURS;
        put_in_columns(&list, slot, input.box[hits->a[i]]);
        list.tag[slot] = hits->a[i];
    }
    self->budget -= count < self->budget ? count : self->budget;
    return self->budget > 0;
}

/* Fills the outdated lists. A row whose list overflows is added to `unlisted`. */
static void rebuild_lists(pair_pool *pool, const row_list *outdated, row_list *unlisted)
{
    neighbourhood *near = pool->input->near;
    aabb reach[ROWS_PER_TASK];
    for (uint32_t i = 0; i < outdated->count; i++)
        reach[i] = near[outdated->row[i]].reach;
    neighbour_feed out;
    pair_feed_open(&out.feed, pool, 0);
    out.feed.hits.drain = add_neighbours;
    out.budget = 8 * MOST_NEIGHBOURS * outdated->count;
    search_idle_around(reach, outdated->row, outdated->count, &out.feed);
    bool is_complete = add_neighbours(&out.feed.hits);
    for (uint32_t i = 0; i < outdated->count; i++) {
        uint32_t row = outdated->row[i];
        if (is_complete && near[row].count <= MOST_NEIGHBOURS)
            continue;
        near[row].reach = NO_BOX;
        near[row].count = 0;
        near[row].frames_off = FRAMES_OFF;
        unlisted->row[unlisted->count++] = row;
    }
}

static void search_unlisted(const row_list *unlisted, pair_feed *out)
{
    aabb box[ROWS_PER_TASK];
    for (uint32_t i = 0; i < unlisted->count; i++)
        box[i] = out->pool->input->box[unlisted->row[i]];
    out->hits.drain = drain_idle_ids;
    search_idle_around(box, unlisted->row, unlisted->count, out);
    drain_idle_ids(&out->hits);
    out->hits.drain = pair_feed_drain;
}

static void search_rows(void *context, uint32_t chunk, uint32_t worker)
{
    pair_pool *pool = context;
    const broad_input input = *pool->input;
    if (pool->found > pool->limit)
        return;
    span rows = chunk_span(input.active, ROWS_PER_TASK, chunk);
    row_list outdated, unlisted;
    outdated.count = unlisted.count = 0;
    for (uint32_t row = rows.begin; row < rows.end; row++) {
        neighbourhood *near = &input.near[row];
        aabb box = input.box[row];
        const neighbourhood *upcoming = input.active - row > 16 ? near + 16 : near;
        for (size_t byte = 0; byte < sizeof *near; byte += CACHE_LINE)
            __builtin_prefetch((const char *)upcoming + byte);
        if (!aabb_contains(near->reach, box)) {
            row_list *list = predict_reach(near, box, row) ? &outdated : &unlisted;
            list->row[list->count++] = row;
        }
        near->last_x = box.min_x;
        near->last_y = box.min_y;
    }
    if (outdated.count)
        rebuild_lists(pool, &outdated, &unlisted);

    pair_feed out;
    pair_feed_open(&out, pool, worker);
    search_unlisted(&unlisted, &out);
    pool->context->kernels->tree->overlap_neighbours(input.near, input.box, rows.begin, rows.end,
                                                     &out.hits);
    pair_feed_drain(&out.hits);
}

void search_neighbourhoods(pair_pool *pool)
{
    team_for(pool->context->team, chunk_count(pool->input->active, ROWS_PER_TASK), search_rows,
             pool);
}
