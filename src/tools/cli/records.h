/* All that a run writes to files: what it samples as it goes, and what it leaves at the end. */
#pragma once

#include "cli/film.h"
#include "cli/series.h"

/* The snapshot is first, since after an interrupt it matters most. */
enum { SNAPSHOT, STATE, CONTACTS, TRACE, SERIES, CHART, PICTURE, VIDEO, RECORD_COUNT };

typedef struct records {
    /* What the user asked for. */
    output outputs[RECORD_COUNT];
    optional_number every, checkpoint;
    world_style style;

    const live_scene *live;
    bool has_begun, has_failed; /* the second tells of a write, and not of a step */
    bool has_saved;             /* the snapshot is that of the last step */
    uint64_t samples;
    double first_potential;
    strip_chart *chart;
    film *film;
} records;

/* Opens the outputs, of which none may be the scene's file and only the snapshot may be the one
 * that was resumed. Either may be null. Whatever the result, call records_finish. */
outcome records_open(records *r, const live_scene *live, const char *scene_file,
                     const char *resumed);

/* `start` is the world before its first step. */
outcome records_begin(records *r, const timed_step *start);
outcome records_add(records *r, const timed_step *step);

/* Writes the rest and puts every file in place, or after a failure none. But no other output holds
 * back the snapshot, and after an interrupt each file is kept that can be. */
outcome records_finish(records *r, outcome result);
