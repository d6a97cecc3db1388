/* Timing several finders on the same boxes. */
#pragma once

#include "finder.h"
#include "lab/boxes.h"

enum { MAX_CANDIDATES = 16 };

typedef struct candidate {
    finder finder;
    lab_boxes *boxes; /* its own copy, which time_candidates closes */
    double ms;        /* a frame, in the median round */
    uint64_t pairs;   /* in the last frame */
} candidate;

/* The candidates take turns at a few frames each, so that noise affects them all alike. */
void time_candidates(candidate *candidates, uint32_t count);

candidate make_candidate(finder finder, const char *distribution, uint32_t boxes);
