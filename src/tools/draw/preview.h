/* Runs a copy of a world ahead, to choose a frame and scales that will suit a whole film. A copy
 * goes on with the same bits, so what it finds is what the film will show. */
#pragma once

#include "draw/style.h"

typedef struct preview {
    scree_aabb frame;
    scale scales[QUANTITY_COUNT]; /* of the quantities that the style shows */
    uint32_t steps;               /* how far it got */
} preview;

/* Takes the scene's steps, or as many as about a second's work allows. It ends early at a step
 * that fails, and leaves that for the real run to report. */
scree_status preview_run(scree_world *world, const scene_settings *settings, world_style style,
                         preview *found, scree_error *error);
