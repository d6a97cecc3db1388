/* Snapshot files. */
#pragma once

#include "cli/output.h"
#include "cli/source.h"

outcome snapshot_write(const live_scene *live, const output *out);

/* Restores a file's snapshot, which must be of this very scene. */
outcome snapshot_resume(live_scene *live, const char *path);
