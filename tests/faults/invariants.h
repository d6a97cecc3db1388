/* What is true of a world's insides between any two calls. A breach ends the test. */
#pragma once

#include "support.h"

void assert_sound(const scree_world *world);

/* Compares the pair list with brute force. Call it straight after a step. */
void assert_pairs_complete(const scree_world *world);

static inline uint64_t digest(uint64_t hash, const void *data, size_t bytes)
{
    for (size_t i = 0; i < bytes; i++)
        hash = hash * 1000003 + ((const uint8_t *)data)[i];
    return hash;
}
