/* What the stages after the solver know of the step's motion. */
#pragma once

#include "collision/broad/idle_index.h"
#include "data/batches.h"
#include "data/joints.h"
#include "data/outcomes.h"
#include "data/shapes.h"

typedef struct continuous_input {
    const step_settings *step;
    const bodies *bodies; /* poses and velocities are written */
    const shapes *shapes;
    const geometries *geometries;
    const idle_index *idle;
    body_outcomes outcomes;
    const joints *joints;
} continuous_input;
