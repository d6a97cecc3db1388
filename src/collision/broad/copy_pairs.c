#include "collision/broad/copy_pairs.h"

/* Rows in runs, one for each awake row. The count goes on past the room. */
typedef struct row_runs {
    uint32_t *first, *row;
    uint32_t count, room;
} row_runs;

static row_runs take_runs(arena *arena, uint32_t runs, uint32_t room)
{
    return (row_runs){ARENA_ARRAY(arena, uint32_t, runs + 1), ARENA_ARRAY(arena, uint32_t, room),
                      .room = room};
}

static inline void add(void *context, uint32_t row)
{
    row_runs *runs = context;
    if (runs->count++ < runs->room)
        runs->row[runs->count - 1] = row;
}

static bool seeks_idle(const copy_pair_input *input, uint32_t row)
{
    return !input->known || input->shapes->moved[row];
}

/* The trees are in cache, but each copy's idle rows are not. So all are found before any is read,
 * and their misses overlap. */
static void find_idle(const copy_pair_input *input, row_runs *near)
{
    const shapes *shapes = input->shapes;
    for (uint32_t row = 0; row < shapes->awake; row++) {
        near->first[row] = near->count;
        if (seeks_idle(input, row))
            copy_trees_query(input->idle, shapes->copies.of_body[shapes->body_row[row]],
                             shapes->box[row], add, near);
    }
    near->first[shapes->awake] = near->count;
    for (uint32_t i = 0; near->count <= near->room && i < near->count; i++) {
        uint32_t row = near->row[i] = shapes->table.row_of_slot[near->row[i]];
        __builtin_prefetch(&shapes->role[row]);
        __builtin_prefetch(&shapes->kind[row]);
        __builtin_prefetch(&shapes->body[row]);
        if (input->has_filters) {
            __builtin_prefetch(&shapes->filter[row]);
            __builtin_prefetch(&shapes->group[row]);
        }
    }
}

static inline bool can_pair(const copy_pair_input *input, uint32_t a, uint32_t b)
{
    const shapes *shapes = input->shapes;
    return !(shapes->role[b] & ROLE_SENSOR) && !(shapes->role[a] & shapes->role[b] & ROLE_FIXED) &&
           (!input->has_filters || shapes_collide(shapes, a, b));
}

static inline void pair_with_awake(const copy_pair_input *input, uint32_t row, span others,
                                   row_runs *pairs)
{
    const shapes *shapes = input->shapes;
    const aabb *box = shapes->box;
    const aabb own = box[row];
    for (uint32_t other = others.begin; other < others.end; other++)
        if (((own.min_x <= box[other].max_x) & (box[other].min_x <= own.max_x) &
             (own.min_y <= box[other].max_y) & (box[other].min_y <= own.max_y)) &&
            shapes->body_row[row] != shapes->body_row[other] && can_pair(input, row, other))
            add(pairs, other);
}

/* Shell's sort, since a run is nearly always short, but may be as long as a level. */
static void sort_rows(uint32_t *rows, uint32_t count)
{
    for (uint32_t gap = count; gap > 1;) {
        gap = gap < 12 ? 1 : gap / 3;
        for (uint32_t i = gap; i < count; i++) {
            uint32_t row = rows[i];
            uint32_t at = i;
            for (; at >= gap && rows[at - gap] > row; at -= gap)
                rows[at] = rows[at - gap];
            rows[at] = row;
        }
    }
}

static void pair_with_idle(const copy_pair_input *input, uint32_t row, const row_runs *near,
                           row_runs *pairs)
{
    const shapes *shapes = input->shapes;
    if (!seeks_idle(input, row)) {
        for (span run = shapes->run[row]; run.begin < run.end; run.begin++)
            if (input->known->partner[run.begin] >= shapes->awake)
                add(pairs, input->known->partner[run.begin]);
        return;
    }
    sort_rows(near->row + near->first[row], near->first[row + 1] - near->first[row]);
    for (uint32_t i = near->first[row]; i < near->first[row + 1]; i++)
        if (can_pair(input, row, near->row[i]))
            add(pairs, near->row[i]);
}

static void list_pairs(const copy_pair_input *input, const row_runs *near, row_runs *pairs)
{
    const shapes *shapes = input->shapes;
    for (uint32_t row = 0; row < shapes->awake; row++) {
        pairs->first[row] = pairs->count;
        if (shapes->role[row] & ROLE_SENSOR)
            continue;
        if (!(shapes->role[row] & ROLE_FIXED)) {
            awake_rows own = shapes->copies.rows[shapes->copies.of_body[shapes->body_row[row]]];
            pair_with_awake(input, row, (span){row + 1, own.dynamic.end}, pairs);
            pair_with_awake(input, row, own.kinematic, pairs);
        }
        pair_with_idle(input, row, near, pairs);
    }
    pairs->first[shapes->awake] = pairs->count;
}

bool copy_pairs_find(broad_phase *broad, const copy_pair_input *input, arena *arena,
                     broad_pairs *found)
{
    uint32_t awake = input->shapes->awake;
    for (size_t mark = arena->used;; arena_rewind(arena, mark)) {
        row_runs pairs = take_runs(arena, awake, broad->pair_room);
        row_runs near = take_runs(arena, awake, broad->pair_room);
        if (arena->failed)
            return false;
        find_idle(input, &near);
        if (near.count <= near.room)
            list_pairs(input, &near, &pairs);
        *found = (broad_pairs){.first = pairs.first, .partner = pairs.row, .count = pairs.count};
        uint32_t most = near.count > pairs.count ? near.count : pairs.count;
        if (most <= broad->pair_room)
            return true;
        broad->pair_room = most + most / 4 + awake;
    }
}
