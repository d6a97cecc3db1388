/* Timing several finders on the same boxes. */
#pragma once

#include "finder.h"
#include "lab/boxes.h"

enum { MOST_ENTRANTS = 16 };

typedef struct entrant {
    finder finder;
    lab_boxes *boxes; /* its own copy, which the race closes */
    double ms;        /* a frame, in the median round */
    uint64_t pairs;   /* in the last frame */
} entrant;

/* The entrants take turns at a few frames each, so that a noisy moment falls on all alike. */
void race(entrant *entrants, uint32_t count);

entrant enter(finder finder, const char *distribution, uint32_t boxes);
