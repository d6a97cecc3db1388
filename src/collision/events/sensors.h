/* Enters and leaves. */
#pragma once

#include "collision/continuous/continuous.h"
#include "collision/events/events.h"

/* For when the bodies have their final poses. False, with the overlapping set as it was, if there
 * is no memory. */
bool events_report_sensors(events *events, const continuous_input *input, bool any_asleep,
                           const stage_context *context);
