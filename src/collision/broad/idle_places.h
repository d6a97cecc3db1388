/* Where an idle index has each id. For its own files only. */
#pragma once

#include "base/memory.h"

/* A place is a position among a tier's items, above the tier's number plus one. Zero is nowhere. */
enum { TIER_BITS = 3, PENDING = (1 << TIER_BITS) - 2 };

typedef struct idle_place {
    uint32_t tier; /* PENDING, or above that if the id is absent */
    uint32_t position;
} idle_place;

static inline void set_place(const buffer *places, uint32_t id, uint32_t tier, uint32_t position)
{
    ((uint32_t *)places->data)[id] = position << TIER_BITS | (tier + 1);
}

static inline idle_place place_of(const buffer *places, uint32_t id)
{
    uint32_t place = ((const uint32_t *)places->data)[id];
    return (idle_place){place % (1U << TIER_BITS) - 1, place >> TIER_BITS};
}
