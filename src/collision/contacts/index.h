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

/* Visits the contacts of one piece, in an order that a restore keeps. */
static inline void contacts_visit_piece(const contact_store *store, const contact_index *index,
                                        const shapes *shapes, uint32_t slot, contact_visitor *visit,
                                        void *context)
{
    uint32_t row[2];
    const uint32_t *next = index->next.data;
    uint32_t end = slot < index->slots ? ((const uint32_t *)index->heads.data)[slot] : 0;
    for (; end >= index->base; end = next[end - index->base]) {
        const contact *each = &LIST_ITEMS(&store->recent, contact)[(end - index->base) / 2];
        if (contact_rows(store, shapes, each, row))
            visit(context, each, row, store->h);
    }
    FOR_NODE_ENDS (sleeping_end, &store->sleeping, slot) {
        const sleeping_contact *kept = graph_record(&store->sleeping, sleeping_end / 2);
        if (contact_rows(store, shapes, &kept->contact, row))
            visit(context, &kept->contact, row, kept->h);
    }
}
