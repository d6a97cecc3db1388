/* Continuous collision: after the solver, each fast body is taken back to its first impact. The
 * next step's contact then stops or bounces it. */
#pragma once

#include "collision/continuous/input.h"

/* Sweeps fast dynamic bodies against static ones, and bullets against all that are idle. */
void sweep_against_idle(const continuous_input *input, team *team);

/* Sweeps bullets against the other awake bodies. The arena must have `bullet_scratch` bytes. */
void sweep_bullets(const continuous_input *input, const stage_context *context);
size_t bullet_scratch(const bodies *bodies, const shapes *shapes);
