/* The kernel that sorts each row's partners, for the broad phase. */
#pragma once

#include "isa.h"
#include <stdbool.h>
#include <stdint.h>

/* The longest run that it sorts. */
enum { SHORT_RUN = 64 };

/* Run r is start[r] to start[r + 1] - 1, and holds distinct rows. Writes each short run in
 * order to the same place in `to`, and returns whether that was all of them. It may read 8
 * values past the last run, and overwrite the places of long ones. */
typedef bool sort_runs_kernel(const uint32_t *from, const uint32_t *start, uint32_t runs,
                              uint32_t *to);

sort_runs_kernel EIGHT_LANE_KERNEL(sort_runs);
