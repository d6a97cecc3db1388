/* Looks at how far eight bodies have moved in a step: who may sleep, and who must be swept. */
#include "isa.h"
#include "plane.h"
#include "solve_kernels.h"

INLINE lanes length(lanes2 a)
{
    return root(dot(a, a));
}

static void write_trip(const step_settings *step, const body_columns *columns,
                       const solver_bodies *bodies, uint32_t row, trip *out)
{
    uint32_t at = row - bodies->first;
    vec2 load = vec2_sub(bodies->velocity[at].linear, bodies->unloaded[at].linear);
    float substeps = load.x == 0 && load.y == 0 ? (float)step->substeps : 0;
    *out = (trip){columns->pose[row], bodies->moved[at].angular + bodies->drift[at].angular, 1,
                  vec2_scale(bodies->pull[at].linear, substeps)};
}

INLINE void watch_eight(const step_settings *step, const body_columns *columns,
                        const solver_bodies *bodies, trips out, uint32_t *all_news, uint32_t first,
                        const uint32_t *lane)
{
    uint32_t at = first - bodies->first;
    lanes4 pace = gather(columns->pace + first, sizeof(body_pace), lane);
    lanes4 velocity = gather(bodies->velocity + at, sizeof(body_velocity), lane);
    lanes4 moved = gather(bodies->moved + at, sizeof(motion), lane);
    lanes4 drift = gather(bodies->drift + at, sizeof(motion), lane);
    lanes2 shift = add2(front(moved), front(drift));
    lanes turn = absolute(add(moved.z, drift.z));
    lanes distance = length(shift);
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

    lanes2 center = add2(front(gather(bodies->anchor + at, sizeof(body_anchor), lane)), shift);
    lanes range = splat(step->range);
    lanes present =
        both(both(at_most(absolute(center.x), range), at_most(absolute(center.y), range)),
             less(add(speed, turn), splat(1e18F)));
    uint32_t fast_bits = step->continuous ? mask_bits(fast) : 0;
    uint32_t lost_bits = ~mask_bits(present) & 0xFF;
    *all_news |= mask_bits(greater(add(pace.z, pace.z), splat(step->sleep_time))) ? NEWS_DROWSY : 0;
    UNROLLED for (int i = 0; i < 8; i++) out.news[first + lane[i]] = 0;
    for (uint32_t bits = fast_bits | lost_bits; bits; bits &= bits - 1) {
        int i = __builtin_ctz(bits);
        uint32_t row = first + lane[i];
        *all_news |= out.news[row] = lost_bits >> i & 1 ? NEWS_LOST : NEWS_FAST;
        write_trip(step, columns, bodies, row, &out.trip[row]);
    }
}

uint32_t KERNEL(watch_bodies)(const step_settings *step, const body_columns *columns,
                              const solver_bodies *bodies, span rows, trips out)
{
    const step_settings settings = *step;
    const body_columns world = *columns;
    const solver_bodies local = *bodies;
    uint32_t all_news = 0;
    FOR_EACH_EIGHT(rows, watch_eight, &settings, &world, &local, out, &all_news);
    return all_news;
}
