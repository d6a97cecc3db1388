/* Box2D's answer to the same queries on the same outlines. */
#pragma once

#include <scree/scree.h>
#include <stdbool.h>

typedef struct peer peer;

/* Each piece becomes a body. */
peer *peer_open(const scree_drawn_piece *pieces, uint32_t count);
/* Returns the sum of the closest fractions, with 1 for a miss. */
double peer_cast(const peer *peer, const scree_ray *rays, uint32_t count);
/* Stores a handle for each shape that it finds by bounds, and returns how many they are. */
uint32_t peer_overlap(const peer *peer, scree_aabb box, bool with_static, uint64_t *found,
                      uint32_t capacity);
void peer_close(peer *peer);
