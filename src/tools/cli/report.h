/* Timing the steps of a run, and reporting on it. */
#pragma once

#include "cli/source.h"

enum { MAX_STAGES = 32 };

typedef struct timings {
    float *step_ms; /* with room for every step of the run */
    uint32_t steps;
    double total_ms, serial_ms;
    scree_stage stages[MAX_STAGES]; /* summed over the steps */
    uint32_t stage_count;
} timings;

/* Adds the step that the world has just taken. */
void timings_add(timings *times, const scree_world *world);

/* Both sort the step times. */
void report_text(FILE *out, const live_scene *live, timings *times);
outcome report_json(FILE *out, const live_scene *live, timings *times);
