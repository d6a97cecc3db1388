/* Reporting on benchmarks between broad phases: as a table, as JSON and as a chart. */
#pragma once

#include "cli/options.h"
#include "cli/output.h"
#include "lab/benchmark.h"

typedef struct ranking {
    benchmark_result benchmark;
    bool brute_left_out;
} ranking;

/* A ranking for each count, from the smallest. */
typedef struct rankings {
    const char *input;
    uint32_t threads;
    uint32_t count;
    ranking at[MAX_LIST];
} rankings;

/* Prints the latest one. */
void rankings_print(FILE *out, const rankings *all);
outcome rankings_print_json(FILE *out, const rankings *all);
outcome rankings_draw(const rankings *all, const output *out, bool png);
