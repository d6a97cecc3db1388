/* Putting a convex shape back together from the pieces that it was cut into. */
#pragma once

#include <scree/collide.h>

/* The room that `rejoin` needs for each piece, in vertices. */
enum { REJOIN_ROOM = 3 * 8 };

/* The placed shape as one ring, whose vertices lie in `room`. The ring is empty if the shape is not
 * convex, or has more vertices than a ring may. */
scree_convex_ring rejoin(const scree_convex *pieces, uint32_t count, scree_transform at,
                         scree_vec2 *room);
