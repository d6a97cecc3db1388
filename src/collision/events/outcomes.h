/* What the solver did at the contacts whose shapes ask for events. */
#pragma once

#include "data/batches.h"
#include "data/bodies.h"
#include "data/pairs.h"

enum { ROLES_REPORTING = ROLE_CONTACT_EVENTS | ROLE_HIT_EVENTS };

/* A contact begins within the step's tolerance and ends beyond this many, so that it does not
 * flicker. */
#define PARTING_TOLERANCES 4

typedef struct outcome {
    float separation; /* the least, as the step ended */
    float impulse;    /* along the normal */
    /* Set only where there is an impulse and a shape asks for hits; else the speed is 0. */
    float speed;
    vec2 point, normal;
} outcome;

/* By pair, so that threads share no writes. Null if no shape asks. */
typedef struct outcomes {
    uint8_t *written;
    outcome *outcome;
} outcomes;

/* Check `arena->failed`. */
outcomes outcomes_take(arena *arena, const shapes *shapes, uint32_t pairs);

/* For batches that are finished, while their bodies are not yet committed. */
void outcomes_record(outcomes out, batch_run run, const step_settings *step, const pair_ends *ends,
                     const shapes *shapes, const bodies *bodies);
