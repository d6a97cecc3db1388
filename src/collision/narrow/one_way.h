/* Deciding whether a body is passing through a one-way surface.
 *
 * That is one fact about the whole body and the whole surface. It is decided when they meet, by
 * whether the body came from above, and then kept: a body that is held stays held while it touches,
 * and one that is passing goes on until it is clear. */
#pragma once

#include "collision/narrow/passing.h"

/* Makes this step's list from the last one's and the world's pairs. False if there is no memory. */
bool one_way_decide(const narrow_input *input, list before, list *after,
                    const stage_context *context);

/* For a piece that leaves play, since its slot and its body's may be another's by the next step. */
void one_way_forget(list *passing, const shapes *shapes, uint32_t row);
