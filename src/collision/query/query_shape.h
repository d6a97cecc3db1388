/* A query's shape, expressed about an origin near it, so that distance costs no precision. */
#pragma once

#include "collision/query/search.h"

/* The box is clamped to coordinates of size `limit`. */
void query_set_box(query_request *query, scree_aabb box, float limit);

void query_set_convex(query_request *query, const scree_convex *convex, scree_transform at);
