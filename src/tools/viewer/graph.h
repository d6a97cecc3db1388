/* The time of each stage over the last steps, against the time of a frame. */
#pragma once

#include "viewer/widgets.h"

#include <scree/stats.h>

enum { GRAPH_STEPS = 98, GRAPH_STAGES = 16 };

typedef struct graph {
    scree_stage stages[GRAPH_STEPS][GRAPH_STAGES]; /* a ring */
    uint32_t stage_count;
    uint64_t steps; /* added so far */
} graph;

void graph_add(graph *g, const scree_world *world);
void graph_draw(const graph *g, const scree_world *world, panel *p);
