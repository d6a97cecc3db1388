/* Output files that appear whole or not at all.
 *
 * A regular file is written beside its target and renamed over it at the end. Pipes, devices and
 * standard output cannot be replaced, so they are written in place. */
#pragma once

#include "cli/message.h"

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>

typedef struct output {
    const char *path; /* as the user gave it, or null if this output is not wanted */
    FILE *stream;
    char target[PATH_MAX];         /* the path with its symbolic links followed */
    char temporary[PATH_MAX + 16]; /* empty when writing in place */
} output;

/* Opens each output that has a path. None may be the file `input`, which may be null. Whatever
 * the result, call outputs_finish. */
outcome outputs_open(output *outputs, size_t count, const char *input);

/* Reports a write that has failed. */
outcome output_check(const output *out);

/* The same after drawing into it. `failure` is null, or says why the drawing failed. */
outcome output_check_drawing(const output *out, const char *failure);

/* Closes the outputs, and puts them in place if `result` is DONE, all were written whole, and no
 * interrupt has come. */
outcome outputs_finish(output *outputs, size_t count, outcome result);

/* Chooses where a report goes: standard output, unless an open output has taken that. */
outcome outputs_place_report(const output *outputs, size_t count, bool json, FILE **stream);
