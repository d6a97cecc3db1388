/* Continuous collision: after the solver, each fast body is taken back to its first impact. The
 * next step's contact then stops or bounces it. */
#pragma once

#include "collision/broad/idle_index.h"
#include "data/batches.h"
#include "data/bodies.h"
#include "data/geometries.h"
#include "data/joints.h"
#include "data/sweeps.h"

typedef struct continuous_input {
    const step_settings *step;
    const bodies *bodies; /* poses and velocities are written */
    const shapes *shapes;
    const geometries *geometries;
    const idle_index *idle;
    body_outcomes body_outcomes;
    const joints *joints;
} continuous_input;

/* Sweeps fast dynamic bodies against static ones, and bullets against all that are idle. */
void sweep_against_idle(const continuous_input *input, team *team);

/* Sweeps bullets against the other awake bodies. The arena must have `bullet_scratch` bytes. */
void sweep_bullets(const continuous_input *input, const stage_context *context);
size_t bullet_scratch(const bodies *bodies, const shapes *shapes);
