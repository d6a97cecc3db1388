/* What a step reports, and what it must remember in order to report only changes. */
#pragma once

#include <scree/events.h>

#include "data/bodies.h"

/* A zeroed one is empty. */
typedef struct event_list {
    buffer storage;
    uint32_t count;
} event_list;

/* Two whole shapes that touch or overlap. It holds all that an event needs, since either may be
 * gone when the link ends. */
typedef struct shape_link {
    scree_party side[2];
} shape_link;

/* The layout of scree_contact_event and scree_sensor_event. */
typedef struct link_event {
    shape_link link;
    scree_event_type type;
    uint32_t reserved;
} link_event;

typedef struct events {
    /* State: later events depend on these three, each sorted by link_key. */
    event_list touching;    /* shape_link, the lower slot first */
    event_list overlapping; /* shape_link, the sensor first */
    event_list landing;     /* uint64_t: keys of the last step's hits that left a gap to close */

    /* The last step's report. A new kind of event is a list here, in events_begin_report and in
     * events_free. */
    event_list contacts, sensors; /* link_event */
    event_list hits;              /* scree_hit_event */
    event_list bodies;            /* scree_body_event */
    event_list joints;            /* scree_joint_event */
    event_list dozed;             /* scree_body: fell asleep, and so moved though not awake */
    bool incomplete;

    /* Scratch. */
    event_list woken; /* scree_body_event; outlasts only a step that fails */
    event_list spare;
    uint32_t overlap_room; /* what the sensors are expected to find */
} events;

void events_free(events *events, heap *heap);

/* Makes room for `extra` more elements, and keeps those that are there. */
bool event_list_reserve(event_list *list, heap *heap, size_t extra, size_t size);

/* Replaces the last report by one that holds the bodies woken since. Cannot fail. */
void events_begin_report(events *events);

/* Notes that every roused body wakes. False, with nothing changed, if there is no memory. */
bool events_note_woken(events *events, heap *heap, const bodies *bodies, uint32_t pending);

/* These two come after the solver, so a lack of memory only marks the report incomplete. */
void events_note_body(events *events, heap *heap, const bodies *bodies, uint32_t row,
                      scree_event_type type);
void events_note_sleepers(events *events, heap *heap, const bodies *bodies, const uint32_t *slots,
                          uint32_t count, bool reported);

static inline scree_party party_of(const shapes *shapes, const bodies *bodies, uint32_t row)
{
    return (scree_party){shape_handle(shapes, row),
                         {table_handle(&bodies->table, shapes->body[row])},
                         shapes->detail[row].tag,
                         bodies->detail[shape_body_row(shapes, bodies, row)].tag};
}

/* From the slots of two whole shapes. */
static inline uint64_t link_key(uint32_t first, uint32_t second)
{
    return (uint64_t)first << 32 | second;
}
