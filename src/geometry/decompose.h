/* Any outline as convex pieces. */
#pragma once

#include "data/geometries.h"
#include "geometry/rings.h"

typedef struct decomposition {
    scree_convex *pieces; /* anticlockwise and strictly convex */
    uint32_t count;
    area_moments moments;
} decomposition;

/* Cuts up an outline that is then turned by `rotation` and grown by `radius`. The pieces are in
 * the arena, which the caller rewinds whatever the result. */
scree_status decompose(const outline *outline, vec2 rotation, float radius, arena *arena,
                       decomposition *out, scree_error *error);
