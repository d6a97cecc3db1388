#include "collision/events/sensor_test.h"

#include "collision/continuous/path.h"
#include "collision/events/pair_set.h"
#include "geometry/distance.h"

#include <float.h>

/* A fast spin can use up a sweep's advances, which then starts again from where it got to. */
enum { MOST_SWEEPS = 8 };

static bool are_within(const placed *a, const placed *b, float reach)
{
    return placed_distance(a, b).distance <= reach;
}

/* A body is fast or not by its solid shapes alone, so each sensor is judged by its own size. */
bool sensor_test_sweeps(const continuous_input *input, uint32_t row)
{
    uint32_t body = input->shapes->body_row[row];
    if (input->outcomes.flags[body] || !(input->shapes->role[row] & ROLE_SENSOR))
        return input->outcomes.flags[body] & (OUTCOME_FAST | OUTCOME_DEFLECTED);
    leg path = leg_of(input, body);
    placed piece;
    place_in_body(input->shapes, input->geometries, row, &piece);
    float travel = vec2_length(path.shift) + fabsf(path.turn) * placed_lever(&piece);
    return input->step->continuous &&
           travel > larger(placed_thickness(&piece), input->step->speculative) / 2;
}

aabb sensor_test_path(const continuous_input *input, uint32_t row, aabb end)
{
    uint32_t body = input->shapes->body_row[row];
    vec2 center = input->bodies->pose[body].center;
    aabb moves = {0, 0, 0, 0};
    float turn = 0;
    leg path = leg_of(input, body);
    do {
        vec2 back = position_sub(path.from.center, body_center(input->bodies, body));
        moves = enclose_both(moves, (aabb){back.x, back.y, back.x, back.y});
        turn += fabsf(path.turn);
    } while (step_back(input, &path));
    vec2 farthest = {larger(end.max_x - center.x, center.x - end.min_x),
                     larger(end.max_y - center.y, center.y - end.min_y)};
    float grow = lesser(turn, 2) * vec2_length(farthest);
    moves = aabb_grown(moves, grow);
    return (aabb){end.min_x + moves.min_x, end.min_y + moves.min_y, end.max_x + moves.max_x,
                  end.max_y + moves.max_y};
}

static bool met_between(const continuous_input *input, const uint32_t shape[2], const leg path[2],
                        float from, float to, float reach)
{
    sweep sweeps[2];
    for (int s = 0; s < 2; s++)
        sweep_along(input, &path[s], shape[s], from, to, path[0].from.center, &sweeps[s]);
    approach at = approach_at(&sweeps[0], &sweeps[1], 0);
    for (int round = 0; round < MOST_SWEEPS; round++) {
        at = approach_until(&sweeps[0], &sweeps[1], at, reach / 2, reach / 4, 1);
        if (at.time >= 1)
            return false;
        if (at.apart.distance <= reach)
            return true;
    }
    return sweeps[0].turn == 0 && sweeps[1].turn == 0;
}

/* Backwards through the spans of time in which neither changes its path. Slow bodies are swept too.
 * Were one left at its end, a sensor would meet the start of every fast body that it follows. */
static bool met_on_the_way(const continuous_input *input, const uint32_t shape[2],
                           const uint32_t body[2], float reach)
{
    leg path[2] = {leg_of(input, body[0]), leg_of(input, body[1])};
    for (float to = 1;;) {
        int later = path[1].time > path[0].time;
        float from = path[later].time;
        if (met_between(input, shape, path, from, to, reach))
            return true;
        if (from == 0 || !step_back(input, &path[later]))
            return false;
        to = from;
    }
}

/* The commonest case has a closed form: the nearest point of a line. */
static uint32_t test_discs(const continuous_input *input, const uint32_t body[2], float reach,
                           bool swept)
{
    vec2 apart =
        position_sub(body_center(input->bodies, body[0]), body_center(input->bodies, body[1]));
    if (vec2_dot(apart, apart) <= reach * reach)
        return FOUND_JOINED;
    if (!swept)
        return 0;
    vec2 shift = vec2_sub(leg_of(input, body[0]).shift, leg_of(input, body[1]).shift);
    float ago =
        lesser(larger(vec2_dot(apart, shift) / larger(vec2_dot(shift, shift), FLT_MIN), 0), 1);
    vec2 nearest = vec2_sub(apart, vec2_scale(shift, ago));
    reach -= input->step->tolerance / 8;
    return vec2_dot(nearest, nearest) <= reach * reach ? FOUND_PASSED : 0;
}

uint32_t sensor_test(const continuous_input *input, uint32_t sensor, uint32_t visitor, bool swept)
{
    const shapes *shapes = input->shapes;
    const uint32_t shape[2] = {sensor, visitor};
    const uint32_t body[2] = {shape_body_row(shapes, input->bodies, sensor),
                              shape_body_row(shapes, input->bodies, visitor)};
    /* Wider than a sweep's gap, or a body that skims a sensor would pass it in every step. */
    float reach = input->step->tolerance / 4;
    bool is_straight =
        !((outcome_of(input, body[0]) | outcome_of(input, body[1])) & OUTCOME_DEFLECTED);
    if (is_straight && is_centred_disc(shapes, sensor) && is_centred_disc(shapes, visitor))
        return test_discs(
            input, body, shapes->core[sensor].radius + shapes->core[visitor].radius + reach, swept);
    placed piece[2];
    for (int s = 0; s < 2; s++)
        place_shape(shapes, input->geometries, shape[s], body_pose_now(input->bodies, body[s]),
                    body_center(input->bodies, body[0]), &piece[s]);
    if (are_within(&piece[0], &piece[1], reach))
        return FOUND_JOINED;
    return swept && met_on_the_way(input, shape, body, reach) ? FOUND_PASSED : 0;
}
