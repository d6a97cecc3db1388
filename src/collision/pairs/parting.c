#include "collision/pairs/parting.h"

#include "geometry/placed.h"

#include <stdatomic.h>

/* An idle body with more pieces than this, such as a level, is searched by the index. */
enum { FEW_PIECES = 16, BODIES_PER_TASK = 512 };

/* Everything is measured from the centre of the body with fewer pieces. */
typedef struct near_search {
    const parting_input *input;
    uint32_t fewer, more; /* body rows */
    position origin;
    aabb reach; /* holds whatever is near `fewer` */
    bool found;
} near_search;

/* False for a sensor. */
static bool place_solid(const near_search *search, uint32_t body, uint32_t row, placed *out)
{
    const parting_input *input = search->input;
    if (input->shapes->role[row] & ROLE_SENSOR)
        return false;
    place_shape(input->shapes, input->geometries, row, body_pose_now(input->bodies, body),
                search->origin, out);
    return true;
}

static bool is_near_fewer(const near_search *search, uint32_t row)
{
    const parting_input *input = search->input;
    placed piece;
    placed other;
    if (!place_solid(search, search->more, row, &piece) ||
        !aabb_overlaps(placed_bounds(&piece), search->reach))
        return false;
    FOR_BODY_PIECES (each, input->shapes, input->bodies, search->fewer)
        if (place_solid(search, search->fewer, each, &other) &&
            placed_distance(&other, &piece).distance <= input->distance)
            return true;
    return false;
}

static void test_idle_piece(void *context, uint32_t slot)
{
    near_search *search = context;
    const shapes *shapes = search->input->shapes;
    uint32_t row = shapes->table.row_of_slot[slot];
    if (!search->found && shape_body_row(shapes, search->input->bodies, row) == search->more)
        search->found = is_near_fewer(search, row);
}

bool bodies_are_near(const parting_input *input, uint32_t a, uint32_t b)
{
    const shapes *shapes = input->shapes;
    const bodies *bodies = input->bodies;
    uint32_t fewer = bodies->parts[b].count < bodies->parts[a].count ? b : a;
    near_search search = {input, fewer, a ^ b ^ fewer, body_center(bodies, fewer), NO_BOX, false};
    placed piece;
    FOR_BODY_PIECES (row, shapes, bodies, fewer)
        if (place_solid(&search, fewer, row, &piece))
            search.reach = enclose_both(search.reach, placed_bounds(&piece));
    if (search.reach.min_x > search.reach.max_x)
        return false;
    /* Twice, so that no rounding of a box decides. */
    search.reach = aabb_grown(search.reach, 2 * input->distance);
    if (bodies->parts[search.more].count > FEW_PIECES && search.more >= bodies->awake) {
        idle_index_query_near(input->idle, bodies->parts[fewer].first,
                              aabb_in_world(search.reach, search.origin), test_idle_piece, &search);
        return search.found;
    }
    FOR_BODY_PIECES (row, shapes, bodies, search.more)
        if (is_near_fewer(&search, row))
            return true;
    return false;
}

typedef struct parting_job {
    const parting_input *input;
    body_pairs *set;
    atomic_bool any_parted;
} parting_job;

/* A pair belongs to the lower of its rows, which is awake if either is. */
static void mark_parted(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    parting_job *job = context;
    const bodies *bodies = job->input->bodies;
    span rows = chunk_span(bodies->awake, BODIES_PER_TASK, chunk);
    bool any = false;
    for (uint32_t row = rows.begin; row < rows.end; row++)
        FOR_NODE_ENDS (end, &job->set->graph, bodies->table.slot_of_row[row]) {
            uint32_t other = bodies->table.row_of_slot[body_pairs_other(job->set, end)];
            if (other > row && body_in_play(bodies, other) &&
                !bodies_are_near(job->input, row, other))
                body_pair_at(job->set, end / 2)->is_marked = any = true;
        }
    if (any)
        job->any_parted = true;
}

bool remove_parted(const parting_input *input, body_pairs *set, team *team)
{
    const bodies *bodies = input->bodies;
    parting_job job = {input, set, false};
    team_for(team, chunk_count(bodies->awake, BODIES_PER_TASK), mark_parted, &job);
    if (!job.any_parted)
        return false;
    for (uint32_t row = 0; row < bodies->awake; row++)
        for (uint32_t end = graph_first_end(&set->graph, bodies->table.slot_of_row[row]);
             end != NO_SLOT;) {
            uint32_t edge = end / 2;
            end = graph_next_end(&set->graph, end);
            if (body_pair_at(set, edge)->is_marked)
                body_pairs_remove(set, edge);
        }
    return true;
}
