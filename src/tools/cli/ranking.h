/* Reporting on benchmarks between broad phases: as a table, as JSON and as a chart. */
#pragma once

#include "cli/options.h"
#include "cli/output.h"
#include "cli/short_text.h"
#include "lab/benchmark.h"

typedef struct ranking {
    benchmark_result benchmark;
    bool brute_left_out;
} ranking;

/* A ranking for each count, from the smallest. */
typedef struct rankings {
    const char *input;
    bool of_scene;
    uint32_t threads;
    uint32_t count;
    ranking at[MAX_LIST];
} rankings;

/* The strategy's name, with the value that was asked for if the ranking has it with several. */
short_text ranking_label(const standings *s, uint32_t place);
/* The options of `scree run` that choose a candidate. */
short_text ranking_run_options(candidate c);

/* Prints the latest one. */
void rankings_print(FILE *out, const rankings *all);
outcome rankings_print_json(FILE *out, const rankings *all);
outcome rankings_draw(const rankings *all, const output *out, bool png);
