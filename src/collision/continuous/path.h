/* A body's path through the step: one leg, and one more for each hit. */
#pragma once

#include "collision/continuous/input.h"
#include "geometry/impact.h"

static inline uint32_t outcome_of(const continuous_input *input, uint32_t body)
{
    return body < input->bodies->awake ? input->outcomes.flags[body] : 0;
}

/* The leg that a body is on, which is its last once the sweeps are over. It is written in place,
 * since copying a record that has just been built in parts stalls. */
static inline void read_leg(const continuous_input *input, uint32_t body, leg *out)
{
    uint32_t outcome = outcome_of(input, body);
    if (outcome & OUTCOME_DEFLECTED) {
        *out = input->legs[body];
        return;
    }
    bool has_moved = body < input->bodies->awake && outcome != OUTCOME_LOST;
    *out = (leg){.previous = NO_SLOT};
    out->from =
        has_moved ? body_pose_at_start(input->bodies, body) : body_pose_now(input->bodies, body);
    if (has_moved) {
        out->shift = body_last_shift(input->bodies, body);
        out->turn = input->outcomes.turn[body];
    }
}

static inline leg leg_of(const continuous_input *input, uint32_t body)
{
    leg path;
    read_leg(input, body, &path);
    return path;
}

/* False, with the leg as it was, if it is the first that the log holds. */
static inline bool step_back(const continuous_input *input, leg *path)
{
    if (path->previous == NO_SLOT)
        return false;
    *path = LIST_ITEMS(&input->log->legs, leg)[path->previous];
    return true;
}

static inline precise_pose pose_at(const leg *path, float time)
{
    float elapsed = time - path->time;
    precise_pose pose = {position_add(path->from.center, vec2_scale(path->shift, elapsed)),
                         path->from.rotation};
    if (path->turn * elapsed != 0) {
        vec2 turned = vec2_rotate(rotation_by(path->turn * elapsed), pose.rotation);
        /* One Newton step holds the length at 1. */
        pose.rotation = vec2_scale(turned, 1.5F - 0.5F * vec2_dot(turned, turned));
    }
    return pose;
}

static inline bool is_centred_disc(const shapes *shapes, uint32_t row)
{
    vec2 origin = shapes->core[row].origin;
    return shapes->kind[row] == KIND_CIRCLE && origin.x == 0 && origin.y == 0;
}

/* As place_shape, but a circle gets only its one vertex. */
static inline void place_swept(const continuous_input *input, uint32_t row, precise_pose pose,
                               position origin, placed *out)
{
    if (input->shapes->kind[row] != KIND_CIRCLE) {
        place_shape(input->shapes, input->geometries, row, pose, origin, out);
        return;
    }
    const piece_core *core = &input->shapes->core[row];
    out->count = 1;
    out->radius = core->radius;
    out->one_sided = false;
    out->normal[0] = (vec2){0, 0};
    out->middle = out->vertex[0] =
        vec2_add(position_sub(pose.center, origin), vec2_rotate(pose.rotation, core->origin));
}

/* The motion of a shape from time `from` to time `to`, measured from `origin`. */
static inline void sweep_along(const continuous_input *input, const leg *path, uint32_t shape,
                               float from, float to, position origin, sweep *out)
{
    precise_pose pose = {
        position_add(path->from.center, vec2_scale(path->shift, from - path->time)),
        path->from.rotation};
    bool turns = !is_centred_disc(input->shapes, shape);
    if (turns)
        pose = pose_at(path, from);
    place_swept(input, shape, pose, origin, &out->piece);
    sweep_set_motion(out, position_sub(pose.center, origin), vec2_scale(path->shift, to - from),
                     turns ? path->turn * (to - from) : 0);
}
