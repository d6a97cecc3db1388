#include "collision/events/events.h"

void events_free(events *events, heap *heap)
{
    event_list *const lists[] = {&events->touching, &events->overlapping, &events->landing,
                                 &events->contacts, &events->sensors,     &events->hits,
                                 &events->bodies,   &events->dozed,       &events->woken,
                                 &events->spare,    &events->joints};
    for (size_t i = 0; i < sizeof lists / sizeof(event_list *); i++)
        buffer_free(&lists[i]->storage, heap);
}

bool event_list_reserve(event_list *list, heap *heap, size_t extra, size_t size)
{
    return !extra ||
           buffer_reserve(&list->storage, heap, (list->count + extra) * size, list->count * size);
}

void events_begin_report(events *events)
{
    events->contacts.count = events->sensors.count = events->hits.count = 0;
    events->bodies.count = events->dozed.count = events->joints.count = 0;
    events->incomplete = false;
    if (!events->woken.count)
        return;
    event_list empty = events->bodies;
    events->bodies = events->woken;
    events->woken = empty;
}

static void append_body(event_list *list, const bodies *bodies, uint32_t row, scree_event_type type)
{
    ((scree_body_event *)list->storage.data)[list->count++] =
        (scree_body_event){body_handle(bodies, row), bodies->detail[row].tag, type, 0};
}

bool events_note_woken(events *events, heap *heap, const bodies *bodies, uint32_t pending)
{
    if (!event_list_reserve(&events->woken, heap, pending, sizeof(scree_body_event)))
        return false;
    for (uint32_t row = bodies->awake; pending; row++)
        if (bodies->activation[row] == ACTIVATION_PENDING) {
            append_body(&events->woken, bodies, row, SCREE_EVENT_WOKE);
            pending--;
        }
    return true;
}

void events_note_body(events *events, heap *heap, const bodies *bodies, uint32_t row,
                      scree_event_type type)
{
    if (event_list_reserve(&events->bodies, heap, 1, sizeof(scree_body_event)))
        append_body(&events->bodies, bodies, row, type);
    else
        events->incomplete = true;
}

void events_note_sleepers(events *events, heap *heap, const bodies *bodies, const uint32_t *slots,
                          uint32_t count, bool reported)
{
    if (!event_list_reserve(&events->dozed, heap, count, sizeof(scree_body))) {
        events->incomplete = true;
        return;
    }
    scree_body *dozed = events->dozed.storage.data;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = bodies->table.row_of_slot[slots[i]];
        dozed[events->dozed.count++] = body_handle(bodies, row);
        if (reported)
            events_note_body(events, heap, bodies, row, SCREE_EVENT_SLEPT);
    }
}
