/* Grouping pairs by pairing, since the lanes of a batch must all run the same test. */
#pragma once

#include "data/pairs.h"

/* Rearranges `list`, and keeps the order within each pairing. `spare` has room for `count`. */
void buckets_fill(pair_buckets *buckets, const uint8_t *pairing, uint32_t *list, uint32_t count,
                  uint32_t *spare);
