/* A PNG of a scene as it stands, framed on its moving bodies. */
#pragma once

#include "cli/output.h"
#include "cli/source.h"

outcome picture_write(live_scene *live, const output *out);
