/* The passes over bodies: semi-implicit Euler, a sub-step at a time. */
#include "isa.h"
#include "plane.h"
#include "quad.h"
#include "solve_kernels.h"

/* exp(-x) to second order, and still a decay however large x is. */
INLINE lanes decay_over(lanes x)
{
    return divide(splat(1), add(splat(1), mul(x, add(splat(1), mul(x, splat(0.5F))))));
}

void KERNEL(begin_bodies)(const step_settings *step, const body_columns *columns,
                          const solver_bodies *bodies, span rows)
{
    lanes h = splat(step->h);
    lanes2 gravity = {splat(step->gravity.x), splat(step->gravity.y)};
    for (uint32_t first = rows.begin; first < rows.end; first += 8) {
        uint32_t row[8];
        uint32_t at[8];
        consecutive_rows(row, first, rows.end);
        UNROLLED for (int i = 0; i < 8; i++) at[i] = row[i] - bodies->first;
        lanes4 pose = gather(columns->pose, sizeof(body_pose), row);
        lanes4 velocity = gather(columns->velocity, sizeof(body_velocity), row);
        lanes4 force = gather(columns->force, sizeof(body_force), row);
        lanes4 traits = gather(columns->traits, sizeof(body_traits), row);

        lanes dynamic = greater(velocity.w, zero());
        lanes gravity_scale = when(dynamic, traits.z);
        lanes2 pull =
            scale(add2(scale(gravity, gravity_scale), scale(front(force), velocity.w)), h);
        lanes twist = mul(mul(force.z, force.w), h);
        lanes linear_decay = decay_over(when(dynamic, mul(traits.x, h)));
        lanes angular_decay = decay_over(when(dynamic, mul(traits.y, h)));

        scatter(bodies->anchor, sizeof(body_anchor), at,
                (lanes4){pose.x, pose.y, force.w, gravity_scale});
        scatter(&bodies->flight->pull, sizeof(body_flight), at,
                (lanes4){pull.x, pull.y, twist, zero()});
        scatter(&bodies->flight->decay, sizeof(body_flight), at,
                (lanes4){linear_decay, linear_decay, angular_decay, splat(1)});
    }
    for (uint32_t row = rows.begin; row < rows.end; row++) {
        body_flight *flight = &bodies->flight[row - bodies->first];
        quad damped = quad_mul(quad_load(&columns->velocity[row]), quad_load(&flight->decay));
        quad unloaded = quad_add(damped, quad_load(&flight->pull));
        quad_store(&flight->unloaded, unloaded);
        quad_store(&flight->moved, quad_of(0, 0, 0, 0));
        quad_store(&bodies->velocity[row - bodies->first], unloaded);
    }
}

/* What contacts did to a body in the last sub-step is exactly what their accumulated impulses
 * would do again, since their arms are frozen. So the warm start needs no pass over contacts. */
void KERNEL(warm_bodies)(const step_settings *step, const solver_bodies *bodies, span rows)
{
    (void)step;
    solver_bodies local = *bodies;
    for (uint32_t i = rows.begin - local.first; i < rows.end - local.first; i++) {
        body_flight *flight = &local.flight[i];
        quad velocity = quad_load(&local.velocity[i]);
        quad load = quad_sub(velocity, quad_load(&flight->unloaded));
        quad damped = quad_mul(velocity, quad_load(&flight->decay));
        quad unloaded = quad_add(damped, quad_load(&flight->pull));
        quad_store(&flight->unloaded, unloaded);
        quad_store(&flight->moved, quad_add(quad_load(&flight->moved), quad_load(&local.drift[i])));
        quad_store(&local.velocity[i], quad_add(unloaded, load));
    }
}

void KERNEL(drift_bodies)(const step_settings *step, const solver_bodies *bodies, span rows)
{
    solver_bodies local = *bodies;
    quad h = quad_of(step->h, step->h, step->h, 0);
    for (uint32_t i = rows.begin - local.first; i < rows.end - local.first; i++)
        quad_store(&local.drift[i], quad_mul(quad_load(&local.velocity[i]), h));
}

/* (cos, sin) of any angle: Taylor series of the half angle, within a half turn, then doubled. */
INLINE lanes2 rotation_by(lanes angle)
{
    /* Adding and taking away 1.5 * 2^23 rounds to a whole number. */
    lanes magic = splat(12582912.0F);
    lanes turns = sub(add(mul(angle, splat(0.15915494F)), magic), magic);
    lanes x = mul(sub(angle, mul(turns, splat(6.2831853F))), splat(0.5F));
    x = clamp(x, splat(-1.6F), splat(1.6F));
    lanes cosine = splat(1);
    lanes sine = splat(1);
    UNROLLED for (int n = 10; n > 0; n -= 2)
    {
        cosine = sub(splat(1), mul(cosine, mul(square(x), splat(1.0F / (float)(n * (n - 1))))));
        sine = sub(splat(1), mul(sine, mul(square(x), splat(1.0F / (float)(n * (n + 1))))));
    }
    lanes2 half = {cosine, mul(sine, x)};
    return rotate(half, half);
}

void KERNEL(commit_bodies)(const body_columns *columns, const solver_bodies *bodies, span rows)
{
    for (uint32_t first = rows.begin; first < rows.end; first += 8) {
        uint32_t row[8];
        uint32_t at[8];
        consecutive_rows(row, first, rows.end);
        UNROLLED for (int i = 0; i < 8; i++) at[i] = row[i] - bodies->first;
        lanes4 pose = gather(columns->pose, sizeof(body_pose), row);
        lanes4 moved = gather(&bodies->flight->moved, sizeof(body_flight), at);
        lanes4 drift = gather(bodies->drift, sizeof(motion), at);

        lanes2 center = add2(front(pose), add2(front(moved), front(drift)));
        lanes angle = add(moved.z, drift.z);
        lanes2 turned = rotate(rotation_by(angle), back(pose));
        /* One Newton step holds the length at 1. A body that did not turn keeps its bits. */
        turned = scale(turned, sub(splat(1.5F), mul(splat(0.5F), dot(turned, turned))));
        turned = pick2(greater(absolute(angle), zero()), turned, back(pose));
        scatter(columns->pose, sizeof(body_pose), row,
                (lanes4){center.x, center.y, turned.x, turned.y});
    }
    for (uint32_t row = rows.begin; row < rows.end; row++) {
        columns->velocity[row] = bodies->velocity[row - bodies->first];
        columns->force[row] = (body_force){.inverse_inertia = columns->force[row].inverse_inertia};
    }
}
