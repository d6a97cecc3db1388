/* Finding the pieces that a drawing needs. */
#pragma once

#include "api/listing.h"

typedef void piece_drawer(const scree_world *world, uint32_t row, listing *list);

/* Calls `draw` for pieces in play, in the order of their slots. Those that reach into the list's
 * view are among them. */
void draw_in_view(const scree_world *world, listing *list, bool has_view, piece_drawer *draw);
