/* From a shape to its contacts. The index of the last step's is built by the first read after it,
 * in one pass. Sleepers' contacts are in a graph, and need none. */
#pragma once

#include "base/locked_heap.h"
#include "collision/contacts/store.h"

/* A zeroed one is ready. Each shape has a linked list of ends, numbered from `base`. Every build
 * starts above the last one's numbers, so old heads read as empty and need no clearing. */
typedef struct contact_index {
    _Atomic bool is_current;
    uint32_t base, next_base;
    uint32_t slots;
    buffer heads; /* by shape slot */
    buffer next;  /* by end: twice a contact's place, plus its side */
} contact_index;

/* Any number of threads may call this at once. False if there is no memory. */
bool contact_index_update(contact_index *index, const contact_store *store, const shapes *shapes,
                          locked_heap *shared);
void contact_index_free(contact_index *index, heap *heap);

/* Walks the contacts of one piece, in an order that a restore keeps. Some may have ended. */
typedef struct contact_cursor {
    uint32_t recent, sleeping; /* ends */
    float h;                   /* of the recent ones */
} contact_cursor;

/* One end of a contact. */
typedef struct contact_end {
    const contact *contact;
    uint32_t side;
    float h;
} contact_end;

static inline contact_cursor contacts_of_piece(const contact_store *store,
                                               const contact_index *index, uint32_t slot)
{
    return (contact_cursor){slot < index->slots ? ((const uint32_t *)index->heads.data)[slot] : 0,
                            graph_first_end(&store->sleeping, slot), contacts_h_of(store, slot)};
}

/* False when there are no more. It does not read a recent contact, which may be out of cache. */
static inline bool contacts_next(const contact_store *store, const contact_index *index,
                                 contact_cursor *cursor, contact_end *out)
{
    if (cursor->recent >= index->base) {
        uint32_t end = cursor->recent - index->base;
        *out = (contact_end){LIST_ITEMS(&store->recent, contact) + end / 2, end % 2, cursor->h};
        cursor->recent = ((const uint32_t *)index->next.data)[end];
        return true;
    }
    if (cursor->sleeping == NO_SLOT)
        return false;
    const sleeping_contact *kept = graph_record(&store->sleeping, cursor->sleeping / 2);
    *out = (contact_end){&kept->contact, cursor->sleeping % 2, kept->aside.h};
    cursor->sleeping = graph_next_end(&store->sleeping, cursor->sleeping);
    return true;
}
