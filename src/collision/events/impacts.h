/* What events need of a contact beyond its record, taken while its batch is still at hand. */
#pragma once

#include "data/batches.h"
#include "data/contacts.h"
#include "data/shapes.h"

typedef struct impact {
    float speed; /* of approach, at a bounce or as the step began; 0 if nothing pressed, or no shape
                    asks */
    float along; /* where it landed, as in `manifold` */
    float impulse; /* along the normal, over the step and with the bounce */
} impact;

typedef struct impact_input {
    const step_settings *step;
    const pair_ends *ends;
    const shapes *shapes;
    const bodies *bodies; /* not yet committed */
} impact_input;

/* Marks the records of finished batches whose shapes ask for events, and writes an impact beside
 * each of those. */
void impacts_record(const impact_input *input, batch_run run, contact *contacts, impact *impacts);
