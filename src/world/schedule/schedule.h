/* Runs the narrow phase and the solver over the tiles, across threads. It holds no arithmetic. */
#pragma once

#include "world/schedule/tasks.h"

/* What the open tiles last needed, and may need next.
 *
 * How many batches there are is known only after the narrow phase. Room for every pair would double
 * the memory, so the pool is a guess, and the rare step that outgrows it prepares again. */
typedef struct batch_forecast {
    uint32_t needed, room;
} batch_forecast;

typedef struct solver_totals {
    uint32_t contacts, boundary_contacts;
    uint32_t flags; /* the outcome flags of all the bodies and joints */
} solver_totals;

/* Finds and packs the contacts of the open tiles, and changes no body, pair or contact. False if
 * there is no memory. If `needed` is then above the pool's room, call again with the new `room`. */
bool schedule_prepare(schedule *schedule, const schedule_input *input, batch_forecast *forecast,
                      const stage_context *context, stopwatch *watch);

/* Solves and commits every tile, and writes `runs` runs of contacts. It cannot fail. */
solver_totals schedule_solve(schedule *schedule, stopwatch *watch);
