/* Seeded random numbers. C leaves the order of arguments and of initialisers open, so a statement
 * throws at most once: then a seed means the same scene under every compiler. */
#pragma once

#include <scree/base.h>

#include <stdbool.h>
#include <stdlib.h>

typedef struct dice {
    uint64_t state;
} dice;

static inline uint32_t below(dice *d, uint32_t limit)
{
    d->state = d->state * 6364136223846793005U + 1442695040888963407U;
    uint64_t mixed = (d->state ^ d->state >> 29) * 0xbf58476d1ce4e5b9U;
    return (uint32_t)((mixed >> 32) * limit >> 32);
}

static inline bool one_in(dice *d, uint32_t odds)
{
    return below(d, odds) == 0;
}

static inline float between(dice *d, float low, float high)
{
    return low + (high - low) * ((float)below(d, 1U << 20) / (float)(1U << 20));
}

static inline scree_vec2 vector_within(dice *d, float size)
{
    float x = between(d, -size, size);
    return (scree_vec2){x, between(d, -size, size)};
}

/* SCREE_ROUNDS multiplies the seeds, for a longer search than a test has time for. */
static inline uint32_t seeds(uint32_t usual)
{
    const char *text = getenv("SCREE_ROUNDS");
    return usual * (text ? (uint32_t)strtoul(text, NULL, 10) : 1);
}
