/* All that a stage may use besides its own arrays. */
#pragma once

#include "base/arena.h"
#include "base/team.h"

typedef struct stage_context {
    const struct kernels *kernels;
    heap *heap;
    arena *arena;
    team *team;
} stage_context;
