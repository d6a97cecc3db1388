/* A scene with its shapes cut into convex pieces, which every engine can take as they are. */
#pragma once

#include "scene/scene.h"

typedef struct model_piece {
    scree_convex convex; /* in body coordinates */
    const scree_shape_def *shape;
    uint32_t body;
} model_piece;

typedef struct model_body {
    const model_piece *pieces;
    uint32_t piece_count;
    float mass;        /* 0 unless dynamic */
    scree_vec2 center; /* of mass, in body coordinates */
} model_body;

typedef struct model {
    scene scene;
    scree_world_def world; /* scree's settings for it, in metres; peers copy the stiffness */
    model_body *bodies;
    model_piece *pieces;
    uint32_t piece_count;
    scree_joint_def *joints; /* in body coordinates; the scene's joints name the bodies */
} model;

/* `source`, `bodies` and `seed` are those of scene_load(); `base` has the threads and the ISA. */
model model_load(const char *source, uint32_t bodies, uint64_t seed, const scree_world_def *base);
/* Takes over the scene. The name is for messages. */
model model_of(scene s, const char *name, const scree_world_def *base);
void model_free(model *m);

/* Whether a distance joint keeps its length. */
bool is_rod(const scree_joint_def *def);

/* Ends the program with scree's message unless the status is SCREE_OK. */
void require(scree_status status, const scree_error *error);
