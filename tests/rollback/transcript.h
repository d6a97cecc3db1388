/* Arrays read from a world, kept so that two worlds can be compared field by field. */
#pragma once

#include "fixture.h"

typedef struct field {
    const char *name;
    size_t offset;
} field;

/* `fields` only name a difference: every byte is compared. They end with a null name. */
typedef struct layout {
    uint32_t size;
    const field *fields;
} layout;

extern const layout WORD_LAYOUT, HANDLE_LAYOUT, ERROR_LAYOUT, STATS_LAYOUT, WORLD_LAYOUT,
    BODY_LAYOUT, PRECISE_LAYOUT, BOUNDS_LAYOUT, SHAPE_LAYOUT, JOINT_LAYOUT, JOINT_DEF_LAYOUT,
    TOUCH_LAYOUT, CONTACT_LAYOUT, CONTACT_EVENT_LAYOUT, HIT_LAYOUT, SENSOR_EVENT_LAYOUT,
    BODY_EVENT_LAYOUT, JOINT_EVENT_LAYOUT, MOVED_LAYOUT, QUERY_LAYOUT, DRAWN_PIECE_LAYOUT,
    DRAWN_CONTACT_LAYOUT, DRAWN_JOINT_LAYOUT, IGNORED_LAYOUT, BYTE_LAYOUT;

typedef struct section {
    const char *name;
    const layout *layout;
    uint32_t count;
    unsigned char *bytes;
} section;

typedef struct transcript {
    uint32_t count;
    section sections[40];
} transcript;

/* Adds a section, and returns zeroed room for its records. */
void *transcript_add(transcript *t, const char *name, const layout *of, uint32_t count);
void transcript_free(transcript *t);

/* Frees both, and ends the test at the first difference. `when` starts the message. */
void assert_same(transcript *expected, transcript *actual, const char *when);

/* All that can be read at any time, but for what describes the machine: its settings, the stats of
 * pairs, workers, memory and time, and the drawn boxes and cells. `seed` places the queries. */
void record_state(transcript *t, scree_world *world, uint64_t seed);

/* The last step's events, which a restore clears. */
void record_events(transcript *t, const scree_world *world);
void record_moved_bodies(transcript *t, const scree_world *world);
