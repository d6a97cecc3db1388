/* The pairs of a simulation, by the numbers of its pieces. */
#pragma once

#include "lab/benchmark.h"
#include "lab/lab_scene.h"

/* Runs the scene afresh for `steps` steps, and gives `def->take_pair` the pairs of the last. Pieces
 * are numbered from 0 in the scene's order. */
scree_status scene_list_pairs(const benchmark_def *def, const lab_scene *s, uint32_t steps,
                              scree_error *error);
