#include "dynamics/solver.h"

solver_bodies solver_bodies_take(arena *arena, uint32_t rows, uint32_t sinks, features features)
{
    solver_bodies bodies = {.dynamic = rows, .moving = rows, .zero_row = rows};
    uint32_t with_sinks = solver_sink(&bodies, sinks);
    bodies.velocity = ARENA_ARRAY(arena, body_velocity, with_sinks);
    bodies.displacement = ARENA_ARRAY(arena, motion, rows + 1);
    bodies.anchor = ARENA_ARRAY(arena, body_anchor, rows + 1);
    bodies.unconstrained = ARENA_ARRAY(arena, motion, with_sinks);
    bodies.setback = features.bounces ? ARENA_ARRAY(arena, motion, with_sinks) : NULL;
    bodies.moved = ARENA_ARRAY(arena, motion, rows);
    bodies.external = ARENA_ARRAY(arena, motion, rows + 1);
    bodies.decay = features.damping ? ARENA_ARRAY(arena, motion, rows) : NULL;
    if (arena->failed)
        return bodies;
    bodies.velocity[rows] = (body_velocity){0};
    bodies.displacement[rows] = bodies.external[rows] = bodies.unconstrained[rows] = (motion){0};
    if (bodies.setback)
        bodies.setback[rows] = (motion){0};
    bodies.anchor[rows] = (body_anchor){0};
    return bodies;
}

/* What the cap takes away comes off `unconstrained` too, or it would be taken for the work of
 * contacts and repeated in the next warm start. */
static void cap_speeds(const solver *solver, span rows)
{
    float cap = solver->step->max_speed;
    if (isinf(cap))
        return;
    for (uint32_t row = rows.begin; row < rows.end; row++) {
        body_velocity *velocity = &solver->bodies.velocity[row - solver->bodies.first];
        float speed = vec2_length(velocity->linear);
        if (speed <= cap || velocity->inverse_mass == 0)
            continue;
        vec2 capped = vec2_scale(velocity->linear, cap / speed);
        motion *unconstrained = &solver->bodies.unconstrained[row - solver->bodies.first];
        unconstrained->linear = vec2_add(vec2_sub(unconstrained->linear, velocity->linear), capped);
        velocity->linear = capped;
    }
}

void solver_move_kinematic(const solver *solver, span rows)
{
    solver->kernels->begin_bodies(solver->step, &solver->columns, &solver->bodies, rows);
    for (uint32_t substep = 0; substep < solver->step->substeps; substep++)
        solver->kernels->integrate_positions(solver->step, &solver->bodies, rows);
}

bool solver_bounce(const solver *solver, batch_run contacts)
{
    int rounds = 0;
    while (solver->bodies.setback && rounds < BOUNCE_ROUNDS &&
           solver->kernels->bounce_contacts(solver->step, &solver->bodies, contacts))
        rounds++;
    return rounds > 0;
}

void solver_solve_biased(const solver *solver, constraints all)
{
    if (all.joints.count)
        solver->kernels->solve_joints(solver->step, &solver->bodies, all.joints);
    solver->kernels->solve_contacts(solver->step, &solver->bodies, all.contacts);
}

void solver_relax(const solver *solver, constraints all)
{
    if (solver->bodies.setback)
        solver->kernels->rebound_contacts(solver->step, &solver->bodies, all.contacts);
    if (all.joints.count)
        solver->kernels->relax_joints(solver->step, &solver->bodies, all.joints);
    solver->kernels->relax_contacts(solver->step, &solver->bodies, all.contacts);
}

void solver_advance(const solver *solver, span rows, constraints all)
{
    solver_solve_biased(solver, all);
    cap_speeds(solver, rows);
    solver->kernels->integrate_positions(solver->step, &solver->bodies, rows);
    solver_relax(solver, all);
}

uint32_t solver_commit(const solver *solver, span rows)
{
    cap_speeds(solver, rows);
    return solver->kernels->commit_bodies(solver->step, &solver->columns, &solver->bodies, rows,
                                          solver->outcomes);
}
