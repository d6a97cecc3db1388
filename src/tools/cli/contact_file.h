/* A world's contacts as CSV, with a row for each point. */
#pragma once

#include "cli/output.h"
#include "cli/source.h"

outcome contacts_write(const live_scene *live, const output *out);
