/* The way out for a piece whose middle is inside a surface. */
#pragma once

#include "collision/narrow/surface.h"

/* If the middle of one piece of a pair is inside the other, piece `side`, makes the contact lead to
 * the nearest boundary of the whole surface. False, with the contact as it was, if not. */
bool buried_contact(const narrow_input *input, uint32_t side, manifold *contact);
