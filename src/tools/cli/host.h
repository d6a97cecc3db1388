/* What the commands that run for long need from the machine. */
#pragma once

#include "cli/options.h"

enum { MAX_THREADS = 256 };

/* clang-format off */
#define THREADS_OPTION(threads)                                                          \
    {"threads", "how many threads (default: the usable cores)", .number = (threads),     \
     .min = 1, .max = MAX_THREADS}
#define MAX_PAIRS_OPTION(max_pairs, usual)                                               \
    {"max-pairs", "stop if more pairs than this overlap at once (default " #usual ")",   \
     .number = (max_pairs), .min = 1, .max = UINT32_MAX}
/* clang-format on */

uint32_t threads_to_use(optional_number asked);

/* A command then ends after the current step, and leaves no temporary file. */
void catch_interrupts(void);
bool was_interrupted(void);
/* Ends the program by the signal that was caught, if any, so that a shell's loop stops too. */
void pass_on_interrupt(void);

/* True ten times a second, for a line of progress. */
bool time_to_redraw(long *last_tick);
