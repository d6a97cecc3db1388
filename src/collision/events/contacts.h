/* Begins, ends and hits, from the step's contacts. */
#pragma once

#include "collision/contacts/store.h"
#include "collision/events/events.h"
#include "data/impacts.h"

typedef struct contact_report {
    const step_settings *step;
    const shapes *shapes;
    const bodies *bodies;
    const contact_store *contacts;
    const impact *impacts; /* beside the recent contacts */
    float hit_speed;
    const list *swept; /* swept_hit */
} contact_report;

/* False, with the touching pairs as they were, if there is no memory. */
bool events_report_contacts(events *events, const contact_report *input,
                            const stage_context *context);
