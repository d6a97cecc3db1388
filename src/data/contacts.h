/* The record that the solver leaves of each contact. */
#pragma once

#include "data/pairs.h"

/* A contact begins within the step's tolerance and ends beyond this many, so that it does not
 * flicker. */
#define PARTING_TOLERANCES 4

/* Above the slot in contact.a. */
enum {
    CONTACT_SLOT = (1 << 28) - 1,
    CONTACT_SLIPPED = 1 << 28,  /* friction ended the step at its limit */
    CONTACT_PRESSED = 1 << 29,  /* there was a normal impulse at some time in the step */
    CONTACT_REPORTED = 1 << 30, /* one of its shapes asked for events */
};

/* Three 16-byte records. The normal, `reach` and `along` are those of the manifold, and so belong
 * to the poses that the step began with. The rest is as the step ended. */
typedef struct contact {
    uint32_t a, b;           /* shape slots. The body of a is dynamic */
    float normal_impulse[2]; /* of the last sub-step, and 0 after a bounce */
    vec2 normal;
    float reach;
    float friction_impulse;
    float along[2];
    float separation[2];
} contact;

static inline uint32_t contact_slot(const contact *contact, uint32_t side)
{
    return side ? contact->b : contact->a & CONTACT_SLOT;
}

static inline float contact_separation(const contact *contact)
{
    return lesser(contact->separation[0], contact->separation[1]);
}
