/* Contacts that the kernels find, but that must stop nothing. */
#pragma once

#include "collision/narrow/input.h"

/* Drops the contacts of near misses. Returns how many
 * are left. */
uint32_t keep_solid(const narrow_input *input, manifold *contacts, uint32_t count);
