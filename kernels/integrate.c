/* The passes over bodies: semi-implicit Euler, a sub-step at a time. */
#include "isa.h"
#include "lane_records.h"
#include "solve_kernels.h"

/* exp(-x) to second order, and still a decay however large x is. */
INLINE lanes decay_over(lanes x)
{
    return divide(splat(1), add(splat(1), mul(x, add(splat(1), mul(x, splat(0.5F))))));
}

INLINE void begin_lanes(const step_settings *step, const body_columns *columns,
                        const solver_bodies *bodies, uint32_t first, const uint32_t *lane)
{
    lane_pose pose = gather_pose(columns->pose + first, sizeof(body_pose), lane);
    lane_velocity velocity =
        gather_velocity(columns->velocity + first, sizeof(body_velocity), lane);
    lane_force force = gather_force(columns->force + first, sizeof(body_force), lane);
    lane_traits traits = gather_traits(columns->traits + first, sizeof(body_traits), lane);

    lanes h = splat(step->h);
    lanes2 gravity = {splat(step->gravity.x), splat(step->gravity.y)};
    lanes dynamic = greater(velocity.inverse_mass, zero());
    lanes gravity_scale = when(dynamic, traits.gravity_scale);
    lanes2 external =
        scale(add2(scale(gravity, gravity_scale), scale(force.linear, velocity.inverse_mass)), h);
    lanes spin_change = mul(mul(force.torque, force.inverse_inertia), h);

    uint32_t at = first - bodies->first;
    if (bodies->decay) {
        lanes linear = decay_over(when(dynamic, mul(traits.linear_damping, h)));
        lanes angular = decay_over(when(dynamic, mul(traits.angular_damping, h)));
        scatter_motion(bodies->decay + at, RECORD, lane,
                       (lane_motion){{linear, linear}, angular, splat(1)});
    }
    scatter_anchor(bodies->anchor + at, RECORD, lane,
                   (lane_anchor){pose.center, force.inverse_inertia, zero()});
    scatter_motion(bodies->external + at, RECORD, lane,
                   (lane_motion){external, spin_change, zero()});
}

/* What follows treats a record's four fields alike, and so takes a body to each quad. Those that
 * are left over go one at a time. */
#define FOR_EACH_IN_QUADS(rows, first, visit, ...)            \
    do {                                                      \
        size_t i = (rows).begin - (first);                    \
        for (; i + QUADS <= (rows).end - (first); i += QUADS) \
            visit(__VA_ARGS__, i, true);                      \
        for (; i < (rows).end - (first); i++)                 \
            visit(__VA_ARGS__, i, false);                     \
    } while (0)

INLINE lanes load_records(const void *from, bool full)
{
    return full ? load(from) : load_record(from);
}

INLINE void store_records(void *to, bool full, lanes records)
{
    if (full)
        store(to, records);
    else
        store_record(to, records);
}

/* The velocity a sub-step later, with damping, gravity and forces but no constraints. */
INLINE lanes apply_forces(const solver_bodies *b, size_t i, bool full, lanes velocity)
{
    lanes kept = b->decay ? mul(velocity, load_records(b->decay + i, full)) : velocity;
    return add(kept, load_records(b->external + i, full));
}

INLINE void start_velocity(const solver_bodies *b, const body_velocity *before, size_t i, bool full)
{
    lanes unconstrained = apply_forces(b, i, full, load_records(before + b->first + i, full));
    store_records(b->unconstrained + i, full, unconstrained);
    store_records(b->velocity + i, full, unconstrained);
    store_records(b->moved + i, full, zero());
    if (b->setback)
        store_records(b->setback + i, full, zero());
}

/* The Jacobians are fixed for the step, so applying the accumulated impulses again would repeat the
 * last sub-step's change of velocity exactly. The warm start adds that change to each body, and
 * needs no pass over contacts. */
INLINE void warm_start(const solver_bodies *b, size_t i, bool full)
{
    lanes velocity = load_records(b->velocity + i, full);
    lanes constraint_change = sub(velocity, load_records(b->unconstrained + i, full));
    lanes unconstrained = apply_forces(b, i, full, velocity);
    store_records(b->unconstrained + i, full, unconstrained);
    store_records(b->velocity + i, full, add(unconstrained, constraint_change));
}

INLINE void displace(const solver_bodies *b, lanes h, size_t i, bool full)
{
    lanes distance = mul(load_records(b->velocity + i, full), h);
    if (b->setback) {
        distance = add(distance, load_records(b->setback + i, full));
        store_records(b->setback + i, full, zero());
    }
    store_records(b->displacement + i, full, distance);
    store_records(b->moved + i, full, add(load_records(b->moved + i, full), distance));
}

void KERNEL(begin_bodies)(const step_settings *step, const body_columns *columns,
                          const solver_bodies *bodies, span rows)
{
    const step_settings settings = *step;
    const body_columns world = *columns;
    const solver_bodies local = *bodies;
    FOR_EACH_IN_LANES(rows, begin_lanes, &settings, &world, &local);
    FOR_EACH_IN_QUADS(rows, local.first, start_velocity, &local, world.velocity);
}

void KERNEL(integrate_velocities)(const solver_bodies *bodies, span rows)
{
    const solver_bodies local = *bodies;
    FOR_EACH_IN_QUADS(rows, local.first, warm_start, &local);
}

void KERNEL(integrate_positions)(const step_settings *step, const solver_bodies *bodies, span rows)
{
    const solver_bodies local = *bodies;
    lanes h = load_record(&(motion){{step->h, step->h}, step->h, 0});
    FOR_EACH_IN_QUADS(rows, local.first, displace, &local, h);
}
