/* A contact record, brought to the bodies' present poses for a reader. */
#pragma once

#include "collision/contacts/store.h"
#include "collision/narrow/narrow.h"

typedef struct present_contact {
    vec2 normal;    /* from a to b */
    vec2 points[2]; /* in the world; a single point is given twice */
    float separation[2];
    float normal_impulse[2];
    uint32_t point_count;
    bool touching; /* they press, or are within the tolerance */
} present_contact;

/* `row` is that of its two shapes. False if an edit since the step has parted them, or with
 * `only_near` if they neither press nor are within the parting distance. */
bool contact_at_present(const narrow_input *world, const contact_store *store,
                        const contact *contact, const uint32_t row[2], bool only_near,
                        present_contact *out);
