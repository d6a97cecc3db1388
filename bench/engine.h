/* What the benchmark needs from a physics engine. */
#pragma once

#include "model.h"

typedef struct body_sample {
    scree_transform transform;
    scree_vec2 velocity;          /* of the centre of mass */
    scree_precise_point position; /* as precisely as the engine has it */
} body_sample;

typedef struct engine {
    const char *name;
    void *(*create)(const model *m);
    void (*step)(void *simulation, const scene_settings *settings);
    body_sample (*sample)(const void *simulation, uint32_t body);
    void (*destroy)(void *simulation);
    bool (*has_joint)(const scree_joint_def *def); /* null if it has them all */
} engine;

extern const engine scree_engine, box2d_engine, chipmunk_engine;
/* scree on narrower kernels than the CPU's best. */
extern const engine baseline_engine, avx2_engine;
/* Box2D with chains round the static polygons in their place, so that nothing catches on tiles. */
extern const engine traced_engine;

/* scree and the peers that this build has, and then null. */
extern const engine *const installed_engines[];

/* Ends the program if there is none. */
const engine *engine_named(const char *name);
