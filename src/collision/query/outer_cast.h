/* A sliding convex shape against the outer edges of a piece. Both are false for a miss. */
#pragma once

#include "collision/query/outer_hit.h"

/* `piece` is the row, measured from the query's origin. */
bool outer_cast_hits(const query_pass *pass, uint32_t row, const placed *piece, piece_hit *out);

/* Checks a hit that was taken on trust, and may change it. */
bool outer_cast_check(const query_pass *pass, uint32_t row, const placed *piece, piece_hit *hit);
