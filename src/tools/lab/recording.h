/* Boxes whose every frame is known beforehand. */
#pragma once

#include "lab/boxes.h"

typedef struct recorded_box {
    lab_exact_box bounds;
    scree_filter filter;
    double frame;
    uint32_t order; /* among the boxes of its frame */
    uint8_t is_static;
} recorded_box;

/* Takes over `rows`, which come from malloc, even if it fails. There is at least one. */
scree_status recording_open(recorded_box *rows, uint32_t count, bool has_filters, bool has_static,
                            lab_boxes **out, scree_error *error);
