#include "collision/continuous/continuous.h"

#include "collision/continuous/deflect.h"
#include "collision/continuous/search.h"

typedef struct sweeper {
    hit_search search;
    sleeper_waker waker;
    heap *heap;
    bool has_sensors;
    uint32_t serial; /* the hits so far */
} sweeper;

/* Sorting the discs takes 24 bytes a row, and gives them back before the queue and the legs. */
size_t continuous_scratch(const bodies *bodies, const shapes *shapes)
{
    size_t sorting = shapes->awake * (sizeof(aabb) + sizeof(uint64_t)) + 4 * CACHE_LINE;
    size_t later = hit_queue_bytes(shapes->awake) + bodies->dynamic * sizeof(leg) + 2 * CACHE_LINE;
    return disc_tree_bytes(shapes->awake) + (sorting > later ? sorting : later);
}

bool continuous_mark_bullets(const continuous_input *input)
{
    const shapes *shapes = input->shapes;
    bool any = false;
    for (uint32_t row = 0; row < shapes->awake; row++) {
        uint32_t body = shapes->body_row[row];
        if (!(shapes->role[row] & ROLE_BULLET) || input->outcomes.flags[body])
            continue;
        leg path = leg_of(input, body);
        float swing = fabsf(path.turn) * input->bodies->activity[body].lever;
        if (vec2_length(path.shift) + swing <= input->step->speculative / 2)
            continue;
        input->outcomes.flags[body] = OUTCOME_FAST;
        any = true;
    }
    return any;
}

static bool any_awake_collide(const shapes *shapes)
{
    collider all = {0};
    for (uint32_t row = 0; row < shapes->awake && !colliders_collide(all, all); row++)
        all = colliders_joined(all, shape_collider(shapes, row));
    return colliders_collide(all, all);
}

static bool has_room(const sweeper *s, list *list, size_t size)
{
    bool had_memory = list_reserve(list, s->heap, 1, size);
    s->search.input->log->incomplete |= !had_memory;
    return had_memory;
}

/* A path that would leave the range of coordinates is not begun. The next step loses the body. */
static void begin_leg(const sweeper *s, uint32_t body, leg *path)
{
    const continuous_input *input = s->search.input;
    list *ended = &input->log->legs;
    path->serial = s->serial;
    path->previous = NO_SLOT;
    if (s->has_sensors && has_room(s, ended, sizeof(leg))) {
        path->previous = ended->count;
        LIST_APPEND(ended, leg) = leg_of(input, body);
    }
    vec2 end =
        position_rounded(position_add(path->from.center, vec2_scale(path->shift, 1 - path->time)));
    if (!(fabsf(end.x) <= input->step->range && fabsf(end.y) <= input->step->range &&
          fabsf(path->turn) < 1e15F)) {
        path->shift = (vec2){0, 0};
        path->turn = 0;
    }
    input->legs[body] = *path;
    input->outcomes.flags[body] |= OUTCOME_DEFLECTED;
    precise_pose last = pose_at(path, 1);
    body_set_center(input->bodies, body, last.center);
    input->bodies->pose[body].rotation = last.rotation;
}

/* The shape rows of one side of a hit, if its path has changed. */
static span rows_of(const continuous_input *input, const swept_pair *pair, const deflection *result,
                    int side)
{
    uint32_t count = result->has_leg[side] ? input->bodies->parts[pair->body[side]].count : 0;
    uint32_t first = count > 1 ? first_shape_row(input->shapes, input->bodies, pair->body[side])
                               : pair->shape[side];
    return (span){first, first + count};
}

static void take_hit(sweeper *s, const swept_pair *pair, pair_hit hit)
{
    const continuous_input *input = s->search.input;
    const shapes *shapes = input->shapes;
    deflection result;
    deflect(input, pair, hit, &result);
    s->serial++;
    if (result.hit.impulse > 0 &&
        ((shapes->role[pair->shape[0]] | shapes->role[pair->shape[1]]) & ROLES_REPORTING) &&
        has_room(s, &input->log->hits, sizeof(swept_hit)))
        LIST_APPEND(&input->log->hits, swept_hit) = result.hit;
    for (int i = 0; i < 2; i++) {
        if (shapes->role[pair->shape[i]] & ROLE_ASLEEP)
            s->waker.wake(s->waker.context, pair->body[i]);
        if (result.has_leg[i])
            begin_leg(s, pair->body[i], &result.leg[i]);
    }
    const span rows[2] = {rows_of(input, pair, &result, 0), rows_of(input, pair, &result, 1)};
    for (int i = 0; i < 2; i++)
        for (uint32_t row = rows[i].begin; row < rows[i].end; row++)
            search_follow(&s->search, row);
    for (int i = 0; i < 2; i++)
        for (uint32_t row = rows[i].begin; row < rows[i].end; row++)
            search_again(&s->search, row,
                         result.has_parted && row == pair->shape[i] ? pair->shape[!i] : NO_SLOT,
                         s->serial);
}

static void prefetch_row(const hit_search *search, uint32_t row)
{
    const continuous_input *input = search->input;
    const shapes *shapes = input->shapes;
    const bodies *bodies = input->bodies;
    uint32_t body = shapes->body_row[row];
    uint32_t place = disc_tree_place(&search->tree, row);
    const void *const records[] = {
        &shapes->core[row],           &shapes->material[row],
        &shapes->filter[row],         &shapes->group[row],
        &shapes->role[row],           &shapes->kind[row],
        &search->queue.next[row],     &search->queue.place[row],
        &input->outcomes.flags[body], &bodies->pose[body],
        &bodies->start[body],         &bodies->residue[body],
        &bodies->start_residue[body], &bodies->velocity[body],
        &bodies->force[body],         &bodies->traits[body],
        &bodies->activity[body],      &bodies->parts[body],
        &bodies->edges[body],         &input->outcomes.turn[body],
        &input->outcomes.gain[body],  &input->legs[body < bodies->dynamic ? body : 0]};
    for (size_t i = 0; i < sizeof records / sizeof *records; i++)
        __builtin_prefetch(records[i]);
    const char *block = (const char *)&search->tree.blocks[place / SWEEP_BLOCK];
    for (size_t at = 0; at < sizeof(disc_block); at += CACHE_LINE)
        __builtin_prefetch(block + at);
    /* gcc drops the calls of a function that only prefetches. */
    __asm__ volatile("");
}

/* In order of time, hits are anywhere in memory, and each reads a record of many columns. */
static void prefetch_hit(const hit_search *search, queued_hit next)
{
    const shapes *shapes = search->input->shapes;
    uint32_t other = shapes->table.row_of_slot[next.other_slot];
    prefetch_row(search, next.row);
    if (other < shapes->awake)
        prefetch_row(search, other);
}

static uint32_t serial_of(const continuous_input *input, uint32_t body)
{
    return outcome_of(input, body) & OUTCOME_DEFLECTED ? input->legs[body].serial : 0;
}

/* A hit that was found before the other body's path changed is no longer true. The loop ends, since
 * each hit that is taken counts against a body's bound. */
static void take_hits(sweeper *s)
{
    const continuous_input *input = s->search.input;
    hit_queue *queue = &s->search.queue;
    while (queue->count) {
        queued_hit first = hit_queue_peek(queue, false);
        if (queue->count > 1)
            prefetch_hit(&s->search, hit_queue_peek(queue, true));
        swept_pair pair =
            swept_pair_of(input, first.row, input->shapes->table.row_of_slot[first.other_slot]);
        uint32_t own = pair.body[pair.shape[1] == first.row];
        uint32_t other = pair.body[pair.shape[0] == first.row];
        if (serial_of(input, other) <= first.serial)
            take_hit(s, &pair, first.hit);
        if (serial_of(input, own) <= first.serial)
            search_again(&s->search, first.row, NO_SLOT, s->serial);
    }
}

void continuous_sweep(continuous_input *input, features features, sleeper_waker waker,
                      const stage_context *context)
{
    const shapes *shapes = input->shapes;
    bool has_pairs = input->bodies->dynamic && any_awake_collide(shapes);
    if (!shapes->awake || !(has_pairs || shapes->present > shapes->awake))
        return;
    sweeper s = {.search = {input,
                            disc_tree_build(input, has_pairs && !shapes->copies.count, context),
                            .has_pairs = has_pairs},
                 .waker = waker,
                 .heap = context->heap,
                 .has_sensors = features.roles & ROLE_SENSOR};
    s.search.queue = hit_queue_take(context->arena, shapes->awake);
    input->legs = ARENA_ARRAY(context->arena, leg, input->bodies->dynamic);
    search_all(&s.search, context->team);
    take_hits(&s);
}
