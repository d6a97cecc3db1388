/* A scene that is ready to be timed, and how large it is. */
#pragma once

#include "scene/scene.h"

typedef struct lab_scene {
    const scene *scene;
    scree_world_def base;    /* as for scene_instantiate */
    uint32_t pieces;         /* convex ones, each of which has a box */
    uint32_t worlds_at_once; /* at least 1, and otherwise as many as fit a budget of memory */
} lab_scene;

/* Tries one step of the scene, to learn its size. The scene must outlast `out`, which needs no
 * closing. Of `machine`, it takes the threads, the instruction set and the limit on pairs. */
scree_status lab_scene_measure(const scene *s, const scree_broadphase_def *machine, lab_scene *out,
                               scree_error *error);

/* Steps a world of the scene. A failure's message names the step, which here counts from 0. */
scree_status lab_scene_step(const lab_scene *s, scree_world *world, uint32_t step,
                            scree_error *error);
