/* The bullets' paths go in a quadtree, and every awake shape asks it which it crosses. Two fast
 * bodies that meet are both stopped there. No body ends further along its path than the sweep
 * against static geometry left it, so that sweep still holds. */
#include "collision/continuous/continuous.h"

#include "collision/continuous/body_sweep.h"

#include "collision/broad/quadtree.h"

#include <stdatomic.h>
#include <string.h>

enum { CHUNK = 256 };

#define NO_STOP UINT64_MAX

typedef struct bullet_job {
    const continuous_input *input;
    quadtree tree;
    collision_filter any_bullet; /* collides with whatever one of them does */
    /* For each body, the bits of its earliest time and then what it met, so that the least wins in
     * any order. */
    _Atomic uint64_t *stop;
} bullet_job;

typedef struct crossing {
    const bullet_job *job;
    uint32_t shape;
    body_sweep path;
    aabb box;
} crossing;

static void offer_stop(const bullet_job *job, uint32_t body, float time, uint32_t other)
{
    if (job->input->outcomes.flags[body] != OUTCOME_FAST || body >= job->input->bodies->dynamic)
        return;
    uint32_t bits = 0;
    memcpy(&bits, &time, sizeof bits);
    uint64_t offer = (uint64_t)bits << 32 | other;
    uint64_t least = job->stop[body];
    while (offer < least && !atomic_compare_exchange_weak(&job->stop[body], &least, offer)) {
    }
}

static void cross_bullet(void *context, uint32_t bullet)
{
    const crossing *c = context;
    const continuous_input *input = c->job->input;
    const shapes *shapes = input->shapes;
    uint32_t body[2] = {shapes->body_row[bullet], shapes->body_row[c->shape]};
    bool seen_from_other_side = (shapes->role[c->shape] & ROLE_BULLET) && c->shape < bullet;
    if (body[0] == body[1] || seen_from_other_side ||
        !(input->outcomes.flags[body[0]] | input->outcomes.flags[body[1]]) ||
        !filters_collide(shapes->filter[bullet], shapes->filter[c->shape]))
        return;
    body_sweep bullet_path = body_sweep_of(input, body[0]);
    if (!boxes_meet(body_sweep_box(input, &bullet_path, bullet),
                    vec2_sub(bullet_path.shift, c->path.shift), c->box))
        return;
    float time = time_of_pair_impact(input, (uint32_t[]){bullet, c->shape}, body, 1);
    for (int i = 0; i < 2 && time < 1; i++)
        offer_stop(c->job, body[i], time, body[1 - i]);
}

static void cross_chunk(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    const bullet_job *job = context;
    const shapes *shapes = job->input->shapes;
    span rows = chunk_span(shapes->awake, CHUNK, chunk);
    for (uint32_t shape = rows.begin; shape < rows.end; shape++) {
        if (!filters_collide(job->any_bullet, shapes->filter[shape]) ||
            job->input->outcomes.flags[shapes->body_row[shape]] == OUTCOME_LOST)
            continue;
        crossing c = {job, shape, body_sweep_of(job->input, shapes->body_row[shape]), NO_BOX};
        c.box = body_sweep_box(job->input, &c.path, shape);
        quadtree_visit(&job->tree, box_along(c.box, c.path.shift), cross_bullet, &c);
    }
}

static void stop_chunk(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    const bullet_job *job = context;
    const bodies *bodies = job->input->bodies;
    span rows = chunk_span(bodies->dynamic, CHUNK, chunk);
    for (uint32_t body = rows.begin; body < rows.end; body++) {
        uint64_t stop = job->stop[body];
        if (stop == NO_STOP)
            continue;
        float time = 0;
        memcpy(&time, &(uint32_t){(uint32_t)(stop >> 32)}, sizeof time);
        body_sweep_stop(job->input, body, time);
        if ((uint32_t)stop < bodies->dynamic)
            continue;
        /* A kinematic body cannot be stopped, so it carries the bullet for the rest of the step. */
        vec2 rest = vec2_scale(body_sweep_of(job->input, (uint32_t)stop).shift, 1 - time);
        bodies->pose[body].center = vec2_add(bodies->pose[body].center, rest);
    }
}

static uint32_t count_bullets(const shapes *shapes)
{
    uint32_t count = 0;
    for (uint32_t shape = 0; shape < shapes->awake; shape++)
        count += (shapes->role[shape] & ROLE_BULLET) != 0;
    return count;
}

size_t bullet_scratch(const bodies *bodies, const shapes *shapes)
{
    size_t count = count_bullets(shapes);
    return count ? quadtree_most_scratch(count) + count * (sizeof(aabb) + sizeof(uint32_t)) +
                       bodies->dynamic * sizeof(uint64_t) + 8 * CACHE_LINE
                 : 0;
}

void sweep_bullets(const continuous_input *input, const stage_context *context)
{
    const shapes *shapes = input->shapes;
    uint32_t most = count_bullets(shapes);
    if (most == 0)
        return;
    bullet_job job = {.input = input,
                      .stop =
                          ARENA_ARRAY(context->arena, _Atomic uint64_t, input->bodies->dynamic)};
    aabb *path = ARENA_ARRAY(context->arena, aabb, most);
    uint32_t *ids = ARENA_ARRAY(context->arena, uint32_t, most);
    uint32_t count = 0;
    collision_filter any_awake = {0, 0};
    for (uint32_t shape = 0; shape < shapes->awake; shape++) {
        any_awake = filters_joined(any_awake, shapes->filter[shape]);
        if (shapes->role[shape] & ROLE_BULLET)
            job.any_bullet = filters_joined(job.any_bullet, shapes->filter[shape]);
    }
    if (!filters_collide(job.any_bullet, any_awake))
        return;
    for (uint32_t shape = 0; shape < shapes->awake; shape++) {
        uint32_t body = shapes->body_row[shape];
        if (!(shapes->role[shape] & ROLE_BULLET) || input->outcomes.flags[body] == OUTCOME_LOST)
            continue;
        body_sweep bullet_path = body_sweep_of(input, body);
        path[count] = box_along(body_sweep_box(input, &bullet_path, shape), bullet_path.shift);
        ids[count++] = shape;
    }
    if (!count ||
        !quadtree_build((quad_source){path, ids, count, QUADTREE_LEAF_SIZE}, context, &job.tree))
        return;
    for (uint32_t body = 0; body < input->bodies->dynamic; body++)
        atomic_init(&job.stop[body], NO_STOP);
    team_for(context->team, chunk_count(shapes->awake, CHUNK), cross_chunk, &job);
    team_for(context->team, chunk_count(input->bodies->dynamic, CHUNK), stop_chunk, &job);
}
