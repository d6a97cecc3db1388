/* The boxes that `scree broadphase` works on. */
#pragma once

#include "cli/options.h"
#include "lab/boxes.h"

typedef struct box_source {
    const char *name;
    number_list counts;
    optional_number seed, frames;
} box_source;

bool box_source_is_builtin(const box_source *source);
/* For messages. */
const char *box_source_title(const box_source *source);

/* A `count` of 0 means the usual one. A scene runs in a world made from `base`. */
outcome box_source_open(const box_source *source, uint32_t count, const scree_world_def *base,
                        lab_boxes **out);

/* How many frames of those boxes to use. */
uint32_t box_source_frames(const box_source *source, const lab_boxes *boxes);
