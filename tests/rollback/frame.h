/* What a renderer last drew. */
#pragma once

#include "host.h"

typedef struct frame {
    uint32_t count;
    scree_body *bodies;
    scree_transform *transforms;
} frame;

frame frame_of(const scree_world *world);

/* Frees the frame, and ends the test unless each enabled body that it lacks or has elsewhere is
 * among the moved bodies. `when` starts the message. */
void assert_changes_listed(frame drawn, const scree_world *world, const char *when);

bool is_listed(const scree_moved_body *moved, uint32_t count, scree_body body);
