/* The window, and its loop of events and frames. */
#pragma once

#include "cli/options.h"
#include "cli/output.h"
#include "viewer/view.h"

/* Shows a view until the user quits or the frames are done. The last frame goes to `screenshot`,
 * if that is open. */
outcome window_show(view *v, optional_number frames, const output *screenshot);
