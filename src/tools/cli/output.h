/* Output files that appear whole or not at all.
 *
 * GIO writes an ordinary file beside its target, syncs it and renames it at the end. Pipes, devices
 * and files that the shell has opened cannot be replaced, so they are written in place. */
#pragma once

#include "cli/message.h"

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>

typedef struct output {
    const char *path; /* as the user gave it, or null if this output is not wanted */
    FILE *stream;
    void *replacement;     /* a GOutputStream, or null when writing in place */
    char target[PATH_MAX]; /* what that replaces, with symbolic links followed */
} output;

/* Opens each output that has a path, and starts to catch interrupts. None may be `input`, as for
 * output_spares. Whatever the result, call outputs_finish. */
outcome outputs_open(output *outputs, size_t count, const char *input);

/* Refuses an output that is the file `input`, which may be null, or - for standard input. */
outcome output_spares(const output *out, const char *input);

/* Whether its name has that ending, in any letter case. */
bool output_is_named(const output *out, const char *ending);

/* Reports a write that has failed. */
outcome output_check(const output *out);

/* The same after drawing into it. `failure` is null, or says why the drawing failed. */
outcome output_check_drawing(const output *out, const char *failure);

/* Closes the outputs, and puts them in place if `result` is DONE and all were written whole. They
 * may then be opened again. */
outcome outputs_finish(output *outputs, size_t count, outcome result);

/* Chooses where a report goes: standard output, unless an open output has taken that. */
outcome outputs_place_report(const output *outputs, size_t count, bool json, FILE **stream);
