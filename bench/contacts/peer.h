/* Box2D's contacts among the same outlines in the same places. */
#pragma once

#include <scree/scree.h>

typedef struct peer peer;

/* Each piece becomes a body. Those whose `body` is one of the `count` in `watched` are read. */
peer *peer_open(const scree_drawn_piece *pieces, uint32_t piece_count, const scree_body *watched,
                uint32_t count);
void peer_step(peer *peer);
/* Reads the contacts of each watched body, and returns how many they have in all. */
uint32_t peer_read(peer *peer);
void peer_close(peer *peer);
