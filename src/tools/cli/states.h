/* The bodies' states, as CSV or as a NumPy array. */
#pragma once

#include "cli/output.h"
#include "cli/source.h"

/* A header, and a row for each body. */
outcome states_write(const live_scene *live, const output *out);

/* A trace is a NumPy array if its name ends in .npy. Its header promises `samples` of them. */
void trace_begin(const live_scene *live, const output *out, uint64_t samples);
outcome trace_add(const live_scene *live, const output *out, uint64_t step);
/* Corrects the promise, for a run that ended early. A pipe's cannot be taken back. */
void trace_end(const live_scene *live, const output *out, uint64_t samples);
