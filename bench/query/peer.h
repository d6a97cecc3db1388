/* Box2D's answer to the same rays on the same outlines. */
#pragma once

#include <scree/scree.h>

typedef struct peer peer;

/* Each piece becomes a body. */
peer *peer_open(const scree_drawn_piece *pieces, uint32_t count);
/* Returns the sum of the closest fractions, with 1 for a miss. */
double peer_cast(const peer *peer, const scree_ray *rays, uint32_t count);
void peer_close(peer *peer);
