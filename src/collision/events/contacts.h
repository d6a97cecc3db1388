/* Begins, ends and hits. */
#pragma once

#include "collision/events/events.h"
#include "collision/events/outcomes.h"

typedef struct contact_report {
    const step_settings *step;
    const shapes *shapes;
    const bodies *bodies;
    const pair_list *pairs;
    outcomes outcomes; /* null if nothing was awake */
    float hit_speed;
} contact_report;

/* False, with the touching set as it was, if there is no memory. */
bool events_report_contacts(events *events, const contact_report *input,
                            const stage_context *context);
