#include "collision/broad/copy_pairs.h"

typedef struct pair_search {
    const shapes *shapes;
    const pair_list *known;
    uint32_t row;
    uint32_t *partner;
    uint32_t count, room; /* the count runs on past the room */
} pair_search;

static inline bool can_pair(const shapes *shapes, uint32_t a, uint32_t b)
{
    return !(shapes->role[b] & ROLE_SENSOR) && !(shapes->role[a] & shapes->role[b] & ROLE_FIXED) &&
           shapes->body[a] != shapes->body[b] && shapes_collide(shapes, a, b);
}

static inline void add(pair_search *search, uint32_t other)
{
    if (search->count++ < search->room)
        search->partner[search->count - 1] = other;
}

static inline void offer(pair_search *search, uint32_t other)
{
    if (can_pair(search->shapes, search->row, other))
        add(search, other);
}

static inline void offer_awake(pair_search *search, span rows)
{
    const aabb *box = search->shapes->box;
    const aabb own = box[search->row];
    for (uint32_t other = rows.begin; other < rows.end; other++)
        if ((own.min_x <= box[other].max_x) & (box[other].min_x <= own.max_x) &
            (own.min_y <= box[other].max_y) & (box[other].min_y <= own.max_y))
            offer(search, other);
}

static void offer_idle(void *context, uint32_t slot)
{
    pair_search *search = context;
    offer(search, search->shapes->table.row_of_slot[slot]);
}

static void sort_rows(uint32_t *rows, uint32_t count)
{
    for (uint32_t i = 1; i < count; i++) {
        uint32_t row = rows[i];
        uint32_t at = i;
        for (; at > 0 && rows[at - 1] > row; at--)
            rows[at] = rows[at - 1];
        rows[at] = row;
    }
}

static void keep_known_idle(pair_search *search)
{
    span run = search->shapes->run[search->row];
    for (uint32_t pair = run.begin; pair < run.end; pair++)
        if (search->known->partner[pair] >= search->shapes->awake)
            add(search, search->known->partner[pair]);
}

static void search_row(pair_search *search, const copy_trees *idle)
{
    const shapes *shapes = search->shapes;
    uint32_t row = search->row;
    uint32_t copy = copy_of_piece(&shapes->copies, shapes->table.slot_of_row[row]);
    if (!(shapes->role[row] & ROLE_FIXED)) {
        offer_awake(search, (span){row + 1, shapes->copies.rows[copy].dynamic.end});
        offer_awake(search, shapes->copies.rows[copy].kinematic);
    }
    if (search->known && !shapes->moved[row]) {
        keep_known_idle(search);
        return;
    }
    uint32_t first_idle = search->count;
    copy_trees_query(idle, copy, shapes->box[row], offer_idle, search);
    if (search->count <= search->room)
        sort_rows(search->partner + first_idle, search->count - first_idle);
}

bool copy_pairs_find(broad_phase *broad, const shapes *shapes, const copy_trees *idle,
                     const pair_list *known, arena *arena, broad_pairs *pairs)
{
    for (size_t mark = arena->used;; arena_rewind(arena, mark)) {
        uint32_t *first = ARENA_ARRAY(arena, uint32_t, shapes->awake + 1);
        pair_search search = {.shapes = shapes, .known = known, .room = broad->pair_room};
        search.partner = ARENA_ARRAY(arena, uint32_t, search.room);
        if (arena->failed)
            return false;
        for (; search.row < shapes->awake; search.row++) {
            first[search.row] = search.count;
            if (!(shapes->role[search.row] & ROLE_SENSOR))
                search_row(&search, idle);
        }
        first[shapes->awake] = search.count;
        *pairs = (broad_pairs){.first = first, .partner = search.partner, .count = search.count};
        if (search.count <= search.room)
            return true;
        broad->pair_room = search.count + search.count / 4 + shapes->awake;
    }
}
