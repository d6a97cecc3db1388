/* A shape is reported once, by the piece that is hit first. */
#pragma once

#include "collision/query/outer_hit.h"
#include "trace.h"

/* Whether no other piece of its shape is hit before a row is, or at that fraction from a lower
 * slot. `path` is the query's own tracer. It keeps no list of shapes, so they may be of any number.
 */
bool is_first_of_shape(const query_pass *pass, const tracer *path, uint32_t row, float fraction);
