/* The Hilbert curve never jumps, as the Morton curve does, so a run of it has tighter bounds. */
#pragma once

#include <stdint.h>

/* Replaces the Morton code in the high half of each item by its place along the Hilbert curve. */
void hilbert_from_morton(uint64_t *items, uint32_t count);
