/* Taking a scene's steps, with a line of progress on a terminal. */
#pragma once

#include "cli/source.h"
#include "lab/timings.h"

typedef struct stepping {
    bool quiet; /* something else is being written to the terminal */
    /* Called after each step. The steps end when it says so, or fails. */
    outcome (*after_step)(void *context, const timings *times, bool *go_on);
    void *context;
} stepping;

/* Ends early, with DONE, after an interrupt. */
outcome take_steps(const live_scene *live, timings *times, const stepping *how);
