/* What a step reports, and what it must remember in order to report only changes. */
#pragma once

#include "collision/continuous/input.h"
#include "collision/events/pair_set.h"

/* A body that has moved, though it is not awake: it fell asleep, or a restore moved it. */
typedef struct moved_body {
    scree_body body;
    bool restored; /* it stays through the next step's report too */
} moved_body;

/* The last step's events. A new kind is a list here, and a line in report_lists. */
typedef struct event_report {
    list contacts, sensors; /* pair_event */
    list hits;              /* scree_hit_event */
    list bodies;            /* scree_body_event */
    list joints;            /* scree_joint_event */
    list moved;             /* moved_body */
    bool incomplete;
} event_report;

typedef struct events {
    /* State: later events depend on these four. */
    pair_set touching;    /* the lower slot first */
    pair_set overlapping; /* the sensor first */
    list landing; /* uint64_t: sorted keys of the last step's hits that left a gap to close */
    list woken;   /* scree_body_event, for the next report; outlasts only a step that fails */

    event_report report;

    /* Scratch. */
    list spare;
    sweep_log swept;
    uint32_t overlap_room; /* what the sensors are expected to find */
} events;

events events_make(void);
void events_free(events *events, heap *heap);

/* Gives back the memory that the report does not use. */
void report_shrink(event_report *report, heap *heap);

/* Forgets the last step's events. What has moved stays listed. */
void events_clear(events *events);

/* Replaces the last report by one that holds the bodies woken since. It cannot fail. */
void events_begin_report(events *events, const bodies *bodies);

/* Notes that every pending body wakes. False, with nothing changed, if there is no memory. */
bool events_note_woken(events *events, heap *heap, const bodies *bodies);

/* These come after the solver, so a lack of memory only marks the report incomplete. */
void events_note_body(events *events, heap *heap, const bodies *bodies, uint32_t row,
                      scree_event_type type);
void events_note_sleepers(events *events, heap *heap, const bodies *bodies, const uint32_t *slots,
                          uint32_t count, bool reported);

/* As if no shapes had yet touched or overlapped. */
void events_forget(events *events);
