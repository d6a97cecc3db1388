/* Notes on a scene that will run, but not as its author means it to. */
#pragma once

#include "cli/source.h"

/* Says what to set if a file's median dynamic body is over ten times its `body_size`, or under a
 * tenth. */
void advise_on_scale(const live_scene *live);
