/* The solver's work on one tile, whoever schedules it. */
#pragma once

#include "base/arena.h"
#include "data/features.h"
#include "kernels.h"

typedef struct solver {
    const kernels *kernels;
    const step_settings *step;
    body_columns columns;
    solver_bodies bodies;
    body_outcomes outcomes;
} solver;

/* Room for `rows` bodies, a still row after them, and `sinks` sinks. Check `arena->failed`. */
solver_bodies solver_bodies_take(arena *arena, uint32_t rows, uint32_t sinks, features features);

/* Each sink has a cache line to itself. */
static inline uint32_t solver_sink(const solver_bodies *bodies, uint32_t index)
{
    return bodies->zero_row + 4 * (index + 1);
}

/* Kinematic bodies move alike in every sub-step, so this is all that they need before commit. */
void solver_move_kinematic(const solver *solver, span rows);

/* Of one tile or group. Contacts are solved last, so they are the ones that hold exactly. */
typedef struct constraints {
    batch_run contacts;
    joint_run joints;
} constraints;

/* An impulse passes along at least one more contact of a row in each round. What is still
 * approaching after the last bounces in the next sub-step. */
enum { BOUNCE_ROUNDS = 8 };

/* Begins a sub-step, once its forces are applied. False if nothing bounced. */
bool solver_bounce(const solver *solver, batch_run contacts);

void solver_solve_biased(const solver *solver, constraints all);
void solver_relax(const solver *solver, constraints all);

/* Most of a sub-step: the biased solve, integrating positions, and the relaxing solve. */
void solver_advance(const solver *solver, span rows, constraints all);

/* Returns the outcome flags of all the bodies. */
uint32_t solver_commit(const solver *solver, span rows);
