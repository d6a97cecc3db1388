/* The last pass over bodies: their new poses, who may sleep, and who must be swept. */
#include "isa.h"
#include "plane.h"
#include "solve_kernels.h"

/* (cos, sin) of any angle: Taylor series of the half angle, within a half turn, then doubled. */
INLINE lanes2 rotation_by(lanes angle)
{
    /* Adding and taking away 1.5 * 2^23 rounds to a whole number. */
    lanes magic = splat(12582912.0F);
    lanes turns = sub(add(mul(angle, splat(0.15915494F)), magic), magic);
    lanes x = mul(sub(angle, mul(turns, splat(6.2831853F))), splat(0.5F));
    x = clamp(x, splat(-1.6F), splat(1.6F));
    static const float COSINE[] = {-1.0F / 3628800, 1.0F / 40320, -1.0F / 720, 1.0F / 24, -0.5F, 1};
    static const float SINE[] = {-1.0F / 39916800, 1.0F / 362880, -1.0F / 5040,
                                 1.0F / 120,       -1.0F / 6,     1};
    lanes cosine = splat(COSINE[0]);
    lanes sine = splat(SINE[0]);
    UNROLLED for (int n = 1; n < 6; n++)
    {
        cosine = add(mul(cosine, square(x)), splat(COSINE[n]));
        sine = add(mul(sine, square(x)), splat(SINE[n]));
    }
    lanes2 half = {cosine, mul(sine, x)};
    return rotate(half, half);
}

INLINE lanes4 moved_pose(lanes4 pose, lanes4 moved)
{
    lanes2 center = add2(front(pose), front(moved));
    lanes2 turned = rotate(rotation_by(moved.z), back(pose));
    /* One Newton step holds the length at 1. A body that did not turn keeps its bits. */
    turned = scale(turned, sub(splat(1.5F), mul(splat(0.5F), dot(turned, turned))));
    turned = pick2(greater(absolute(moved.z), zero()), turned, back(pose));
    return (lanes4){center.x, center.y, turned.x, turned.y};
}

INLINE lanes length(lanes2 a)
{
    return root(dot(a, a));
}

static void write_fast_body(const step_settings *step, const body_columns *columns,
                            const solver_bodies *bodies, uint32_t row, fast_body *out)
{
    uint32_t at = row - bodies->first;
    vec2 load = vec2_sub(bodies->velocity[at].linear, bodies->unloaded[at].linear);
    float substeps = load.x == 0 && load.y == 0 ? (float)step->substeps : 0;
    *out = (fast_body){columns->pose[row], bodies->moved[at].angular, 1,
                       vec2_scale(bodies->external[at].linear, substeps)};
}

INLINE void commit_eight(const step_settings *step, const body_columns *columns,
                         const solver_bodies *bodies, body_outcomes out, uint32_t *all_flags,
                         uint32_t first, const uint32_t *lane)
{
    uint32_t at = first - bodies->first;
    lanes4 pace = gather(columns->pace + first, sizeof(body_pace), lane);
    lanes4 velocity = gather(bodies->velocity + at, sizeof(body_velocity), lane);
    lanes4 moved = gather(bodies->moved + at, sizeof(motion), lane);
    lanes4 pose = moved_pose(gather(columns->pose + first, sizeof(body_pose), lane), moved);
    lanes turn = absolute(moved.z);
    lanes distance = length(front(moved));
    lanes fast = greater(add(distance, mul(turn, pace.x)), pace.y);

    /* Being pushed out of an overlap leaves no velocity, so the distance counts too, by half. */
    lanes dt = splat(step->h * (float)step->substeps);
    lanes reach = add(pace.x, add(pace.y, pace.y));
    lanes speed = add(length(front(velocity)), mul(absolute(velocity.z), reach));
    lanes calm_speed = mul(pace.w, splat(step->sleep_speed));
    lanes calm = both(at_most(speed, calm_speed),
                      at_most(add(distance, mul(turn, reach)), mul(calm_speed, add(dt, dt))));
    pace.z = when(calm, min(add(pace.z, dt), splat(step->sleep_time)));
    scatter(columns->pace + first, sizeof(body_pace), lane, pace);

    lanes range = splat(step->range);
    lanes present = both(both(at_most(absolute(pose.x), range), at_most(absolute(pose.y), range)),
                         less(add(speed, turn), splat(1e18F)));
    uint32_t fast_bits = step->continuous ? mask_bits(fast) : 0;
    uint32_t lost_bits = ~mask_bits(present) & 0xFF;
    *all_flags |=
        mask_bits(greater(add(pace.z, pace.z), splat(step->sleep_time))) ? OUTCOME_NEAR_SLEEP : 0;
    UNROLLED for (int i = 0; i < 8; i++) out.flags[first + lane[i]] = 0;
    for (uint32_t bits = fast_bits | lost_bits; bits; bits &= bits - 1) {
        int i = __builtin_ctz(bits);
        uint32_t row = first + lane[i];
        *all_flags |= out.flags[row] = lost_bits >> i & 1 ? OUTCOME_LOST : OUTCOME_FAST;
        write_fast_body(step, columns, bodies, row, &out.fast_body[row]);
    }

    scatter(columns->pose + first, sizeof(body_pose), lane, pose);
    UNROLLED for (int i = 0; i < 8; i++)
    {
        columns->velocity[first + lane[i]] = bodies->velocity[at + lane[i]];
        columns->force[first + lane[i]].linear = (vec2){0, 0};
        columns->force[first + lane[i]].torque = 0;
    }
}

uint32_t KERNEL(commit_bodies)(const step_settings *step, const body_columns *columns,
                               const solver_bodies *bodies, span rows, body_outcomes out)
{
    const step_settings settings = *step;
    const body_columns world = *columns;
    const solver_bodies local = *bodies;
    uint32_t all_flags = 0;
    FOR_EACH_EIGHT(rows, commit_eight, &settings, &world, &local, out, &all_flags);
    return all_flags;
}
