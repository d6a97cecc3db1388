/* Reporting on a search for the largest size: as a table, as JSON and as a chart. */
#pragma once

#include "cli/output.h"
#include "cli/report.h"
#include "lab/size_search.h"

typedef struct stress_result {
    size_search search;
    bool is_complete;
    const char *name;
    uint32_t steps, threads;
    scree_isa isa;
    scree_strategy broadphase;
} stress_result;

/* Notes what is the same at every size. */
void stress_describe(stress_result *result, const live_scene *live);

void stress_print_heading(FILE *out, const stress_result *result);
void stress_print_trial(FILE *out, const stress_result *result, const size_trial *trial);
void stress_print_answer(FILE *out, const stress_result *result);
outcome stress_print_json(FILE *out, const stress_result *result);
outcome stress_draw(const stress_result *result, const output *out, bool png);
