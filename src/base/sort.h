/* Sorting by radix. */
#pragma once

#include "base/context.h"

/* Orders the items by their high 32 bits, and keeps equal ones in the order they came. Bits above
 * and below those in which the keys differ cost nothing. Scratch comes from the arena and is given
 * back; false, with the items untouched, if there is none. */
bool sort_by_high_half(uint64_t *items, uint32_t count, const stage_context *context);
