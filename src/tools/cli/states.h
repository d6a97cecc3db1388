/* The bodies' states as CSV. */
#pragma once

#include "cli/output.h"
#include "cli/source.h"

#define STATE_COLUMNS "index,x,y,angle,vx,vy,angular_velocity,awake"

/* Writes a row for each body, with `prefix` before it. */
outcome states_write(live_scene *live, const char *prefix, const output *out);
