#include "collision/continuous/body_sweep.h"

#include "base/trig.h"
#include "geometry/distance.h"

static bool is_fast(const continuous_input *input, uint32_t body)
{
    return body < input->bodies->awake && input->outcomes.flags[body] == OUTCOME_FAST;
}

body_sweep body_sweep_of(const continuous_input *input, uint32_t body)
{
    body_pose to = input->bodies->pose[body];
    if (!is_fast(input, body))
        return (body_sweep){.from = to};
    body_pose from = input->bodies->start[body];
    const fast_body *fast = &input->outcomes.fast[body];
    return (body_sweep){from, vec2_sub(to.center, from.center), fast->turn};
}

aabb body_sweep_box(const continuous_input *input, const body_sweep *path, uint32_t shape)
{
    uint32_t body = input->shapes->body_row[shape];
    body_activity activity = input->bodies->activity[body];
    float grow =
        is_fast(input, body) ? lesser(fabsf(path->turn), 2) * activity.lever : activity.safe_travel;
    aabb box = input->shapes->box[shape];
    return (aabb){box.min_x - grow, box.min_y - grow, box.max_x + grow, box.max_y + grow};
}

/* Narrows `times` to when an interval that moves by `shift` is between `low` and `high` further on.
 */
static void clip_times(float low, float high, float shift, float times[2])
{
    if (shift == 0) {
        times[1] = low <= 0 && high >= 0 ? times[1] : -1;
        return;
    }
    times[0] = larger(times[0], lesser(low / shift, high / shift));
    times[1] = lesser(times[1], larger(low / shift, high / shift));
}

bool boxes_meet(aabb moving, vec2 shift, aabb still)
{
    float times[2] = {0, 1};
    clip_times(still.min_x - moving.max_x, still.max_x - moving.min_x, shift.x, times);
    clip_times(still.min_y - moving.max_y, still.max_y - moving.min_y, shift.y, times);
    return times[0] <= times[1];
}

void piece_sweep_of(const continuous_input *input, const body_sweep *path, uint32_t shape,
                    vec2 origin, sweep *out)
{
    place_shape(input->shapes, input->geometries, shape, path->from, origin, &out->piece);
    out->pivot = vec2_sub(path->from.center, origin);
    out->shift = path->shift;
    out->turn = path->turn;
}

static aabb box_about(const sweep *sweep, float lever)
{
    float grow = sweep->piece.radius + lesser(fabsf(sweep->turn), 2) * lever;
    aabb box = NO_BOX;
    for (const vec2 *at = sweep->piece.vertex; at < sweep->piece.vertex + sweep->piece.count; at++)
        box = enclose_both(box, (aabb){at->x - grow, at->y - grow, at->x + grow, at->y + grow});
    return box;
}

/* A platform stops only what starts above it and comes down. */
static bool passes_platform(const sweep *platform, vec2 rotation, const sweep *visitor)
{
    vec2 up = vec2_perp(rotation);
    closest_points apart = placed_distance(&platform->piece, &visitor->piece);
    return vec2_dot(apart.normal, up) <= 0 ||
           vec2_dot(vec2_sub(visitor->shift, platform->shift), up) >= 0;
}

float time_of_pair_impact(const continuous_input *input, const uint32_t shape[2],
                          const uint32_t body[2], float limit)
{
    const uint16_t *role = input->shapes->role;
    if (((role[shape[0]] | role[shape[1]]) & ROLE_SENSOR) ||
        joints_keep_apart(input->joints, input->bodies, body[0], body[1]))
        return limit;
    const body_sweep paths[2] = {body_sweep_of(input, body[0]), body_sweep_of(input, body[1])};
    sweep sweeps[2];
    aabb boxes[2];
    for (int i = 0; i < 2; i++) {
        piece_sweep_of(input, &paths[i], shape[i], paths[0].from.center, &sweeps[i]);
        boxes[i] = box_about(&sweeps[i], input->bodies->activity[body[i]].lever);
    }
    /* Tested again on tight boxes, so that the margins of the broad phase never reach a result. */
    if (!boxes_meet(boxes[0], vec2_sub(paths[0].shift, paths[1].shift), boxes[1]))
        return limit;
    for (int i = 0; i < 2; i++)
        if ((role[shape[i]] & ROLE_ONE_WAY) &&
            passes_platform(&sweeps[i], paths[i].from.rotation, &sweeps[1 - i]))
            return limit;
    return time_of_impact(&sweeps[0], &sweeps[1], input->step->speculative, limit);
}

void body_sweep_stop(const continuous_input *input, uint32_t body, float time)
{
    body_sweep motion = body_sweep_of(input, body);
    fast_body *fast = &input->outcomes.fast[body];
    body_pose *pose = &input->bodies->pose[body];
    pose->center = vec2_add(motion.from.center, vec2_scale(motion.shift, time));
    fast->turn *= time;
    if (motion.turn != 0)
        pose->rotation = vec2_rotate(rotation_of((double)fast->turn), motion.from.rotation);
    body_velocity *velocity = &input->bodies->velocity[body];
    velocity->linear = vec2_sub(velocity->linear, vec2_scale(fast->gain, fast->time * (1 - time)));
    fast->time *= time;
}
