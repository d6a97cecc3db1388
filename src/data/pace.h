/* What a step takes from the lengths of the steps before it. */
#pragma once

#include <stdint.h>

typedef struct step_history {
    uint64_t steps;
    float h;          /* the last step's impulse_time; 0 before the first */
    float unevenness; /* of the last step */
} step_history;

/* Cached impulses are those of a sub-step `impulse_time` long. That is h, unless the steps have
 * just become much shorter. What such a step corrects is then an impulse, which must not be taken
 * for a force when a long one follows. So the cache keeps a share of what it held, and adds the
 * short sub-step's impulse to that. */
typedef struct step_pace {
    float impulse_time;
    float warm_scale; /* the share of a cached impulse that starts this step */
    float kept_scale; /* and the share that is kept after it */
    float unevenness; /* the largest recent change of h, as a share of the longer */
} step_pace;
