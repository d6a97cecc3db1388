/* The passes over bodies: semi-implicit Euler, a sub-step at a time. */
#include "isa.h"
#include "plane.h"
#include "solve_kernels.h"

#include <string.h>

/* exp(-x) to second order, and still a decay however large x is. */
INLINE lanes decay_over(lanes x)
{
    return divide(splat(1), add(splat(1), mul(x, add(splat(1), mul(x, splat(0.5F))))));
}

INLINE void begin_eight(const step_settings *step, const body_columns *columns,
                        const solver_bodies *bodies, uint32_t first, const uint32_t *lane)
{
    lanes4 pose = gather(columns->pose + first, sizeof(body_pose), lane);
    lanes4 velocity = gather(columns->velocity + first, sizeof(body_velocity), lane);
    lanes4 force = gather(columns->force + first, sizeof(body_force), lane);
    lanes4 traits = gather(columns->traits + first, sizeof(body_traits), lane);

    lanes h = splat(step->h);
    lanes2 gravity = {splat(step->gravity.x), splat(step->gravity.y)};
    lanes dynamic = greater(velocity.w, zero());
    lanes gravity_scale = when(dynamic, traits.z);
    lanes2 pull = scale(add2(scale(gravity, gravity_scale), scale(front(force), velocity.w)), h);
    lanes twist = mul(mul(force.z, force.w), h);
    lanes linear_decay = decay_over(when(dynamic, mul(traits.x, h)));
    lanes angular_decay = decay_over(when(dynamic, mul(traits.y, h)));

    lanes2 linear = add2(scale(front(velocity), linear_decay), pull);
    lanes4 unloaded = {linear.x, linear.y, add(mul(velocity.z, angular_decay), twist), velocity.w};
    uint32_t at = first - bodies->first;
    scatter(bodies->anchor + at, RECORD, lane, (lanes4){pose.x, pose.y, force.w, gravity_scale});
    scatter(bodies->pull + at, RECORD, lane, (lanes4){pull.x, pull.y, twist, zero()});
    scatter(bodies->decay + at, RECORD, lane,
            (lanes4){linear_decay, linear_decay, angular_decay, splat(1)});
    scatter(bodies->velocity + at, RECORD, lane, unloaded);
}

void KERNEL(begin_bodies)(const step_settings *step, const body_columns *columns,
                          const solver_bodies *bodies, span rows)
{
    const step_settings settings = *step;
    const body_columns world = *columns;
    const solver_bodies local = *bodies;
    FOR_EACH_EIGHT(rows, begin_eight, &settings, &world, &local);
    size_t at = rows.begin - local.first;
    size_t bytes = (size_t)(rows.end - rows.begin) * RECORD;
    memcpy(local.unloaded + at, local.velocity + at, bytes);
    memset(local.moved + at, 0, bytes);
}

/* The next two passes treat a record's four fields alike, and so take bodies two at a time, or an
 * odd one alone. */
INLINE lanes load_records(const void *from, bool two)
{
    return two ? load(from) : load_two(from, 0, 0);
}

INLINE void store_records(void *to, bool two, lanes records)
{
    if (two)
        store(to, records);
    else
        store_two(to, 0, 0, records);
}

/* What contacts did to a body in the last sub-step is exactly what their accumulated impulses
 * would do again, since their arms are frozen. So the warm start needs no pass over contacts. */
INLINE void warm(const solver_bodies *b, size_t i, bool two)
{
    lanes velocity = load_records(b->velocity + i, two);
    lanes burden = sub(velocity, load_records(b->unloaded + i, two));
    lanes unloaded =
        add(mul(velocity, load_records(b->decay + i, two)), load_records(b->pull + i, two));
    store_records(b->unloaded + i, two, unloaded);
    store_records(b->moved + i, two,
                  add(load_records(b->moved + i, two), load_records(b->drift + i, two)));
    store_records(b->velocity + i, two, add(unloaded, burden));
}

void KERNEL(warm_bodies)(const step_settings *step, const solver_bodies *bodies, span rows)
{
    (void)step;
    const solver_bodies local = *bodies;
    size_t i = rows.begin - local.first;
    for (; i + 2 <= rows.end - local.first; i += 2)
        warm(&local, i, true);
    if (i < rows.end - local.first)
        warm(&local, i, false);
}

void KERNEL(drift_bodies)(const step_settings *step, const solver_bodies *bodies, span rows)
{
    const solver_bodies local = *bodies;
    lanes h = load_records(&(motion){{step->h, step->h}, step->h, 0}, false);
    size_t i = rows.begin - local.first;
    for (; i + 2 <= rows.end - local.first; i += 2)
        store(local.drift + i, mul(load(local.velocity + i), h));
    if (i < rows.end - local.first)
        store_records(local.drift + i, false, mul(load_records(local.velocity + i, false), h));
}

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

INLINE void commit_eight(const body_columns *columns, const solver_bodies *bodies, uint32_t first,
                         const uint32_t *lane)
{
    uint32_t at = first - bodies->first;
    lanes4 pose = gather(columns->pose + first, sizeof(body_pose), lane);
    lanes4 moved = gather(bodies->moved + at, sizeof(motion), lane);
    lanes4 drift = gather(bodies->drift + at, sizeof(motion), lane);

    lanes2 center = add2(front(pose), add2(front(moved), front(drift)));
    lanes angle = add(moved.z, drift.z);
    lanes2 turned = rotate(rotation_by(angle), back(pose));
    /* One Newton step holds the length at 1. A body that did not turn keeps its bits. */
    turned = scale(turned, sub(splat(1.5F), mul(splat(0.5F), dot(turned, turned))));
    turned = pick2(greater(absolute(angle), zero()), turned, back(pose));
    scatter(columns->pose + first, sizeof(body_pose), lane,
            (lanes4){center.x, center.y, turned.x, turned.y});
}

void KERNEL(commit_bodies)(const body_columns *columns, const solver_bodies *bodies, span rows)
{
    const body_columns world = *columns;
    const solver_bodies local = *bodies;
    FOR_EACH_EIGHT(rows, commit_eight, &world, &local);
    memcpy(columns->velocity + rows.begin, bodies->velocity + (rows.begin - bodies->first),
           (rows.end - rows.begin) * sizeof(body_velocity));
    for (body_force *force = columns->force + rows.begin, *end = columns->force + rows.end;
         force < end; force++)
        *force = (body_force){.inverse_inertia = force->inverse_inertia};
}
