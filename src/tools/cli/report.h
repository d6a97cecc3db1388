/* Reporting on a run. */
#pragma once

#include "cli/json_report.h"
#include "cli/source.h"
#include "lab/timings.h"

#define USUAL_BUDGET_MS 16.7
#define BUDGET_OPTION(budget_ms)                                                              \
    {                                                                                         \
        "budget", "the time that a step may take (default 16.7)", .milliseconds = (budget_ms) \
    }

void report_text(FILE *out, const live_scene *live, const timings *times);

/* Both are null if there is no memory. */
json_t *report_as_json(const live_scene *live, const timings *times);
json_t *summary_as_json(time_summary summary);
