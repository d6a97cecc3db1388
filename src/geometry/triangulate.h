/* From rings to triangles. */
#pragma once

#include "geometry/mesh.h"
#include "geometry/rings.h"

/* Fails, naming the place, if edges cross or a hole is outside the outline or in another. */
scree_status triangulate(const rings *rings, arena *arena, mesh *out, scree_error *error);
