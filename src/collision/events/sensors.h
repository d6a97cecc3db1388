/* Enters and leaves. */
#pragma once

#include "collision/continuous/input.h"
#include "collision/events/events.h"

typedef struct sensor_report {
    continuous_input motion;
    shapes *shapes;           /* to clear ROLE_UNCHECKED */
    idle_index *idle_sensors; /* by slot; every unchecked one is pending */
    collider sensor_union;
} sensor_report;

/* For when the bodies have their final poses. False, with the overlapping pairs as they were, if
 * there is no memory. */
bool events_report_sensors(events *events, const sensor_report *input,
                           const stage_context *context);
