/* Queries, from the index down to their hits. They allocate nothing and write only their
 * results. */
#pragma once

#include "collision/query/request.h"
#include "collision/query/tracing.h"

/* Sets the hits and counts of up to BUNDLE queries, as scree_query_mode says. */
void query_run(const query_scene *scene, scree_query_mode mode, query_request *queries,
               uint32_t count);
