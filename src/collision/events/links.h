/* Turns what a step found between pieces into changes to a set of links between whole shapes. */
#pragma once

#include "collision/events/events.h"

enum {
    FOUND_JOINED = 1, /* makes a link */
    FOUND_NEAR = 2,   /* keeps one */
    FOUND_PASSED = 4, /* makes one and ends it */
};

typedef struct finding {
    uint64_t key;
    uint32_t found;
    uint32_t pair; /* of a contact */
} finding;

/* A stable sort by key, into the arena. Null if there is no memory. */
finding *findings_sort(const finding *findings, uint32_t count, const stage_context *context);

typedef struct link_update {
    const shapes *shapes;
    const bodies *bodies;
    const finding *findings; /* sorted */
    uint32_t count;
    scree_event_type begin, end;
    bool sleepers_stay; /* a sleeping pair is not looked at, and keeps its link */
} link_update;

/* Updates `links` and fills `changes`. False, with `links` as it was, if there is no memory. */
bool links_update(event_list *links, event_list *changes, event_list *spare,
                  const link_update *update, heap *heap);

static inline shape_link link_of_key(const shapes *shapes, const bodies *bodies, uint64_t key)
{
    const uint32_t *row_of_slot = shapes->table.row_of_slot;
    return (shape_link){{party_of(shapes, bodies, row_of_slot[key >> 32]),
                         party_of(shapes, bodies, row_of_slot[(uint32_t)key])}};
}
