#include "collision/continuous/continuous.h"

#include "collision/continuous/body_sweep.h"

#include <scree/body.h>

enum { CHUNK = 256 };

typedef struct search {
    const continuous_input *input;
    body_sweep path;
    uint32_t shape;
    aabb box;
    float time;
} search;

static void meet_idle_shape(void *context, uint32_t slot)
{
    search *s = context;
    const continuous_input *input = s->input;
    const shapes *shapes = input->shapes;
    uint32_t other = shapes->table.row_of_slot[slot];
    if (!boxes_meet(s->box, s->path.shift, shapes->box[other]) ||
        !filters_collide(shapes->filter[s->shape], shapes->filter[other]))
        return;
    uint32_t body = shape_body_row(shapes, input->bodies, other);
    if (input->bodies->type[body] != SCREE_BODY_STATIC && !(shapes->role[s->shape] & ROLE_BULLET))
        return;
    s->time = time_of_pair_impact(input, (uint32_t[]){s->shape, other},
                                  (uint32_t[]){shapes->body_row[s->shape], body}, s->time);
}

/* A body that is stopped as soon as it starts is partly in a wall. Its spin tells the solver that
 * it is leaving while its middle goes on in, and so it would hang there for ever. */
static void free_jam(body_velocity *velocity)
{
    if (velocity->angular == 0)
        velocity->linear = vec2_scale(velocity->linear, 0.5F);
    velocity->angular = 0;
}

static void sweep_body(const continuous_input *input, uint32_t body)
{
    search s;
    s.input = input;
    s.path = body_sweep_of(input, body);
    s.time = 1;
    uint32_t first = first_shape_row(input->shapes, input->bodies, body);
    for (uint32_t i = 0; i < input->bodies->parts[body].count; i++) {
        s.shape = first + i;
        s.box = body_sweep_box(input, &s.path, s.shape);
        idle_index_query(input->idle, box_along(s.box, s.path.shift), meet_idle_shape, &s);
    }
    if (s.time == 1)
        return;
    body_sweep_stop(input, body, s.time);
    float travel =
        vec2_length(s.path.shift) + fabsf(s.path.turn) * input->bodies->activity[body].lever;
    if (travel * s.time < input->step->speculative / 2)
        free_jam(&input->bodies->velocity[body]);
}

static void sweep_chunk(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    const continuous_input *input = context;
    span rows = chunk_span(input->bodies->dynamic, CHUNK, chunk);
    for (uint32_t body = rows.begin; body < rows.end; body++)
        if (input->outcomes.flags[body] == OUTCOME_FAST)
            sweep_body(input, body);
}

void sweep_against_idle(const continuous_input *input, team *team)
{
    continuous_input job = *input;
    if (input->shapes->present > input->shapes->awake)
        team_for(team, chunk_count(input->bodies->dynamic, CHUNK), sweep_chunk, &job);
}
