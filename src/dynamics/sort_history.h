/* When the awake bodies are worth sorting again. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct sort_history {
    uint32_t age;               /* steps since the last sort */
    uint32_t displaced;         /* rows added or moved since */
    uint32_t boundary_contacts; /* in the first step after it */
    uint32_t lacked_contacts;   /* it knew too few to see the islands */
    uint32_t contacts;          /* in the first step after it; 0 if unknown */
} sort_history;

/* The counts of contacts are those of the last step. */
bool sort_is_due(const sort_history *last, uint32_t awake, uint32_t contacts,
                 uint32_t boundary_contacts);

static inline void sort_history_note_step(sort_history *last, uint32_t contacts,
                                          uint32_t boundary_contacts)
{
    if (last->age++ > 0)
        return;
    last->contacts = contacts;
    last->boundary_contacts = boundary_contacts;
}
