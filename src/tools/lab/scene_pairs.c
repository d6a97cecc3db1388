#include "lab/scene_pairs.h"

#include "scene/error.h"

#include <stdlib.h>

/* The start of a scree_drawn_piece. */
typedef struct piece_owner {
    scree_body body;
    scree_shape shape;
} piece_owner;

typedef struct replay {
    scene_instance instance;
    piece_owner *at_start, *at_end;
    uint32_t *number; /* of each piece that is left at the end */
    scree_pair *pairs;
    uint32_t pair_count;
} replay;

/* A body that falls asleep discards the step's pairs. They are found before it does, so keeping it
 * awake does not change them. */
static scree_status postpone_sleep(scree_world *world, scree_error *error)
{
    const float longest_sleep_time = 1e4F;
    scree_world_def def;
    scree_world_get_def(world, &def, sizeof def);
    def.sleep_time = longest_sleep_time;
    return scree_world_set_def(world, &def, error);
}

/* So does a body that is lost, or a joint that breaks. The pairs of a later step must then do. */
static scree_status step_to_pairs(replay *r, const benchmark_def *def, const lab_scene *s,
                                  uint32_t steps, scree_error *error)
{
    scree_world *world = r->instance.world;
    scree_status status = SCREE_OK;
    scree_stats stats = {0};
    for (uint32_t step = 1;
         status == SCREE_OK && (step <= steps || (stats.awake && r->pair_count != stats.pairs));
         step++) {
        status = benchmark_proceed(def, step <= steps ? step : steps, steps, error);
        if (status == SCREE_OK && step == steps)
            status = postpone_sleep(world, error);
        if (status == SCREE_OK)
            status = lab_scene_step(s, world, step - 1, error);
        if (status == SCREE_OK && step >= steps)
            status = scree_world_draw_pairs(world, NULL, 0, 0, &r->pair_count, error);
        scree_world_get_stats(world, &stats, sizeof stats);
    }
    return status;
}

static scree_status list_owners(const replay *r, piece_owner *owners, uint32_t room,
                                uint32_t *count, scree_error *error)
{
    return scree_world_draw_pieces(r->instance.world, NULL, (scree_drawn_piece *)owners,
                                   sizeof *owners, room, count, error);
}

/* The pieces of a lost body are no longer listed, and the others keep their numbers. */
static scree_status number_pieces(replay *r, uint32_t pieces, scree_error *error)
{
    uint32_t left = 0;
    scree_status status = list_owners(r, r->at_end, pieces, &left, error);
    for (uint32_t number = 0, i = 0; number < pieces && i < left; number++)
        if (r->at_start[number].shape.id == r->at_end[i].shape.id)
            r->number[i++] = number;
    return status;
}

static int by_a_then_b(const void *first, const void *second)
{
    const scree_pair *p = first, *q = second;
    return p->a != q->a ? (p->a > q->a) - (p->a < q->a) : (p->b > q->b) - (p->b < q->b);
}

static scree_status hand_over(replay *r, const benchmark_def *def, scree_error *error)
{
    r->pairs = calloc((size_t)r->pair_count + 1, sizeof *r->pairs);
    if (!r->pairs)
        return NO_MEMORY(error);
    scree_status status = scree_world_draw_pairs(r->instance.world, r->pairs, sizeof *r->pairs,
                                                 r->pair_count, NULL, error);
    qsort(r->pairs, r->pair_count, sizeof *r->pairs, by_a_then_b);
    for (uint32_t i = 0; i < r->pair_count && status == SCREE_OK; i++)
        def->take_pair(def->context,
                       (scree_pair){r->number[r->pairs[i].a], r->number[r->pairs[i].b]});
    return status;
}

scree_status scene_list_pairs(const benchmark_def *def, const lab_scene *s, uint32_t steps,
                              scree_error *error)
{
    size_t room = (size_t)s->pieces + 1;
    replay r = {.at_start = calloc(room, sizeof *r.at_start),
                .at_end = calloc(room, sizeof *r.at_end),
                .number = calloc(room, sizeof *r.number)};
    scree_status status = r.at_start && r.at_end && r.number
                              ? scene_instantiate(s->scene, &s->base, &r.instance, error)
                              : NO_MEMORY(error);
    if (status == SCREE_OK)
        status = list_owners(&r, r.at_start, s->pieces, NULL, error);
    if (status == SCREE_OK)
        status = step_to_pairs(&r, def, s, steps, error);
    if (status == SCREE_OK)
        status = number_pieces(&r, s->pieces, error);
    if (status == SCREE_OK)
        status = hand_over(&r, def, error);
    scene_instance_destroy(&r.instance);
    free(r.at_start);
    free(r.at_end);
    free(r.number);
    free(r.pairs);
    return status;
}
