/* Snapshot files. */
#pragma once

#include "cli/output.h"

#include <scree/base.h>

outcome snapshot_write(const scree_world *world, const output *out);

/* `path` may be - for standard input. */
outcome snapshot_restore(scree_world *world, const char *path);
