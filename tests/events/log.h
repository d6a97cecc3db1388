/* Gathering the events of several steps. */
#pragma once

#include "support.h"

enum { LOG_ROOM = 64 };

typedef struct event_log {
    uint32_t contacts, hits, sensors, bodies;
    scree_contact_event contact[LOG_ROOM];
    scree_hit_event hit[LOG_ROOM];
    scree_sensor_event sensor[LOG_ROOM];
    scree_body_event body[LOG_ROOM];
} event_log;

event_log log_steps(scree_world *world, int steps);

/* Sets the flags of a body's first shape, and returns the body. */
scree_body flagged(scree_world *world, scree_body body, uint32_t flags);
