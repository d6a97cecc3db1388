/* The pieces near a box. */
#pragma once

#include "collision/query/index.h"

typedef void piece_visitor(void *context, uint32_t row);

/* Visits once each piece in play whose bounds touch `box` and whose category has a bit in `mask`.
 * A mask of all ones admits category 0 too. Sensors are included.
 *
 * Pieces a little farther off may be visited as well. Which those are, and the order of the visits,
 * depend on the index's history, so a result must depend on neither. */
void query_visit_near(const query_scene *scene, aabb box, uint64_t mask, piece_visitor *visit,
                      void *context);
