/* Pairs of shapes that are near each other, and the impulses that warm-start them. */
#pragma once

#include "base/memory.h"
#include "base/team.h"
#include "data/records.h"

/* Rows. Shape a is the lower, so it is awake, and is dynamic if either is. It owns the pair. */
typedef struct pair_ends {
    uint32_t shape_a, shape_b;
    uint32_t body_a, body_b;
} pair_ends;

#define STAMP_SLIPPED 0x80000000U

/* The impulses of the last sub-step, which warm-start the next step. */
typedef struct impulse_cache {
    float normal[2];
    float friction;
    /* The step in which the pair last touched, so that parting needs no write, and
     * STAMP_SLIPPED if friction ended that step at its limit. */
    uint32_t stamp;
} impulse_cache;

/* Never 0, which marks a pair that has not touched. */
static inline uint32_t stamp_of_step(uint64_t step)
{
    return (uint32_t)(step % (STAMP_SLIPPED - 1)) + 1;
}

static inline bool touched_at(const impulse_cache *impulses, uint32_t stamp)
{
    return (impulses->stamp & ~STAMP_SLIPPED) == stamp;
}

/* Sorted by (shape_a, shape_b). It may hold pairs that have since parted. */
typedef struct pair_list {
    pair_ends *ends;
    impulse_cache *impulses;
    uint32_t *partner; /* shape b again, for searching eight at a time */
    uint8_t *pairing;  /* see pairing_of */
    uint32_t count;
    buffer storage;
} pair_list;

/* The last is for pairs that can stop nothing, and are not tested. */
enum { PAIRING_NONE = 2 * ROLE_ANY, PAIRING_COUNT };

/* Set in the pairing of a pair that is new to a world with joints or ignored pairs, until it has
 * been checked against them. */
enum { PAIRING_UNCHECKED = 0x80 };

/* Where each pairing lies in a list of pairs. */
typedef struct pair_buckets {
    span of[PAIRING_COUNT];
} pair_buckets;

/* The two kinds, and ROLE_ANY if either shape has a role. Neither may be a sensor. */
static inline uint8_t solid_pairing_of(const uint8_t *kind, const uint16_t *role, uint32_t a,
                                       uint32_t b)
{
    return (uint8_t)(kind[a] * KIND_COUNT + kind[b] + ((role[a] | role[b]) & ROLE_ANY));
}

static inline uint8_t pairing_of(const uint8_t *kind, const uint16_t *role, uint32_t a, uint32_t b)
{
    return (role[a] | role[b]) & ROLE_SENSOR ? PAIRING_NONE : solid_pairing_of(kind, role, a, b);
}

/* The separation of a second point that is not there. */
#define NO_POINT 1e30F

/* Where a pair touches. Both points lie on one line across the normal, and are measured from body
 * a's centre of mass: `reach` along the normal, and `along` the tangent, a quarter turn
 * anticlockwise of it. They are in tangent order, so impulses carry over without feature ids. */
typedef struct manifold {
    vec2 normal; /* from a to b */
    float reach;
    uint32_t pair;
    float along[2];
    float separation[2]; /* negative in overlap */
} manifold;

static inline float least_separation(const manifold *contact)
{
    return lesser(contact->separation[0], contact->separation[1]);
}
