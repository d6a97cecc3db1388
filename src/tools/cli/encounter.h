/* Two shapes of a scene, each of any number of convex pieces, and what SAT finds between them. */
#pragma once

#include "cli/source.h"

typedef struct encounter_side {
    scree_pose pose;
    scree_transform at;
    scree_convex *pieces;
    uint32_t count;
    uint32_t chosen; /* see `by_pieces` */
} encounter_side;

typedef struct encounter {
    const char *name;
    encounter_side side[2];
    /* The shapes are not both convex. The axes and points are then those of the deepest or nearest
     * two pieces, which each side has `chosen`. */
    bool by_pieces;
    scree_collision collision;
    float distance;
    scree_axis *axes;
    uint32_t axis_count;
    uint32_t decisive; /* the axis of least overlap */
} encounter;

/* Takes the first shapes of the first two bodies. Whatever the result, call encounter_free. */
outcome encounter_find(encounter *e, const live_scene *live);
void encounter_free(encounter *e);

/* Returns null, or a static text that says what failed. */
const char *encounter_draw(const encounter *e, FILE *stream, bool png);

typedef struct sentence {
    char text[160];
} sentence;

sentence encounter_verdict(const encounter *e);
const char *axis_source_name(scree_axis_source source);
