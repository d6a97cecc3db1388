/* Reporting on a run. */
#pragma once

#include "cli/source.h"
#include "lab/timings.h"

#include <jansson.h>

#define USUAL_BUDGET_MS 16.7
#define BUDGET_OPTION(budget_ms)                                                              \
    {                                                                                         \
        "budget", "the time that a step may take (default 16.7)", .milliseconds = (budget_ms) \
    }

void report_text(FILE *out, const live_scene *live, const timings *times);

/* Both are null if there is no memory. */
json_t *report_as_json(const live_scene *live, const timings *times);
json_t *summary_as_json(time_summary summary);

/* Takes over `report`, which is null if there was no memory for it. */
outcome print_json(FILE *out, json_t *report);
