/* The obstacles of one fill, met from the bottom up. */
#pragma once

#include "scene/obstacles.h"

typedef struct obstacle_sweep obstacle_sweep;

/* Takes the obstacles that a shape of `templates` could collide with. Those that reach less than
 * `slack` into a band are not in it. Null if out of memory. The list must not change meanwhile. */
obstacle_sweep *sweep_create(const obstacle_list *list, const scene *templates, precise_box area,
                             double slack);
void sweep_destroy(obstacle_sweep *sweep);

typedef struct obstacle_band {
    const interval *blocked; /* in order of their low ends; they may overlap */
    size_t count;
    double lowest_top; /* of the obstacles; infinite if there is none */
} obstacle_band;

/* What is blocked between two heights, with the space behind a hopper's walls. Each band must be
 * higher than the last, and lasts until the next. */
obstacle_band obstacles_in_band(obstacle_sweep *sweep, interval heights);
