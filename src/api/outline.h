/* Checking the points that the caller gave. */
#pragma once

#include "geometry/rings.h"

/* That the outer ring has at least `fewest` points, and no coordinate's size is above `limit`. */
scree_status check_outline(const outline *outline, uint32_t fewest, float limit,
                           scree_error *error);
