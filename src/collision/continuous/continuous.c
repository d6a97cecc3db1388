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
        input->outcomes.gain[body] = (vec2){0, 0};
        any = true;
    }
    return any;
}

static bool any_awake_collide(const shapes *shapes)
{
    collision_filter all = {0, 0};
    for (uint32_t row = 0; row < shapes->awake && !filters_collide(all, all); row++)
        all = filters_joined(all, shapes->filter[row]);
    return filters_collide(all, all);
}

static bool has_room(const sweeper *s, list *list, size_t size)
{
    bool had_memory = list_reserve(list, s->heap, 1, size);
    s->search.input->log->incomplete |= !had_memory;
    return had_memory;
}

/* A path that would leave the range of coordinates is not begun. The next step loses the body. */
static void begin_leg(const sweeper *s, uint32_t body, leg path)
{
    const continuous_input *input = s->search.input;
    list *ended = &input->log->legs;
    path.serial = s->serial;
    path.previous = NO_SLOT;
    if (s->has_sensors && has_room(s, ended, sizeof(leg))) {
        path.previous = ended->count;
        LIST_APPEND(ended, leg) = leg_of(input, body);
    }
    vec2 end = vec2_add(path.from.center, vec2_scale(path.shift, 1 - path.time));
    if (!(fabsf(end.x) <= input->step->range && fabsf(end.y) <= input->step->range &&
          fabsf(path.turn) < 1e15F)) {
        path.shift = (vec2){0, 0};
        path.turn = 0;
    }
    input->legs[body] = path;
    input->outcomes.flags[body] |= OUTCOME_DEFLECTED;
    input->bodies->pose[body] = pose_at(&path, 1);
}

static void take_hit(sweeper *s, const swept_pair *pair, pair_hit hit)
{
    const continuous_input *input = s->search.input;
    const shapes *shapes = input->shapes;
    const bodies *bodies = input->bodies;
    deflection result = deflect(input, pair, hit);
    s->serial++;
    if (result.hit.impulse > 0 &&
        ((shapes->role[pair->shape[0]] | shapes->role[pair->shape[1]]) & ROLES_REPORTING) &&
        has_room(s, &input->log->hits, sizeof(swept_hit)))
        LIST_APPEND(&input->log->hits, swept_hit) = result.hit;
    for (int i = 0; i < 2; i++) {
        if (shapes->role[pair->shape[i]] & ROLE_ASLEEP)
            s->waker.wake(s->waker.context, pair->body[i]);
        if (result.has_leg[i])
            begin_leg(s, pair->body[i], result.leg[i]);
    }
    for (int i = 0; i < 2; i++) {
        uint32_t first = first_shape_row(shapes, bodies, pair->body[i]);
        for (uint32_t k = 0; result.has_leg[i] && k < bodies->parts[pair->body[i]].count; k++)
            search_follow(&s->search, first + k);
    }
    for (int i = 0; i < 2; i++) {
        uint32_t first = first_shape_row(shapes, bodies, pair->body[i]);
        for (uint32_t k = 0; result.has_leg[i] && k < bodies->parts[pair->body[i]].count; k++)
            search_again(&s->search, first + k, s->serial);
    }
}

/* A hit that was found before the other body's path changed is no longer true. The loop ends, since
 * each hit that is taken counts against a body's bound. */
static void take_hits(sweeper *s)
{
    const continuous_input *input = s->search.input;
    hit_queue *queue = &s->search.queue;
    while (queue->count) {
        queued_hit first = hit_queue_first(queue);
        swept_pair pair =
            swept_pair_of(input, first.row, input->shapes->table.row_of_slot[first.other_slot]);
        uint32_t own = pair.body[pair.shape[1] == first.row];
        uint32_t other = pair.body[pair.shape[0] == first.row];
        if (leg_of(input, other).serial <= first.serial)
            take_hit(s, &pair, first.hit);
        if (leg_of(input, own).serial <= first.serial)
            search_again(&s->search, first.row, s->serial);
    }
}

void continuous_sweep(continuous_input *input, features features, sleeper_waker waker,
                      const stage_context *context)
{
    const shapes *shapes = input->shapes;
    bool has_pairs = input->bodies->dynamic && any_awake_collide(shapes);
    if (!shapes->awake || !(has_pairs || shapes->present > shapes->awake))
        return;
    sweeper s = {
        .search = {input, disc_tree_build(input, has_pairs, context), .has_pairs = has_pairs},
        .waker = waker,
        .heap = context->heap,
        .has_sensors = features.roles & ROLE_SENSOR};
    s.search.queue = hit_queue_take(context->arena, shapes->awake);
    input->legs = ARENA_ARRAY(context->arena, leg, input->bodies->dynamic);
    search_all(&s.search, context->team);
    take_hits(&s);
}
