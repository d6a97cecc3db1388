/* A batch, and beside each copy a lone world that gets the same calls. */
#pragma once

#include "worlds.h"

#define STRIDES(type, count) ((scree_strides){(count) * (uint32_t)sizeof(type), sizeof(type)})

/* What a copy keeps through a reset, by the place of its body or shape. */
typedef struct given_mass {
    bool is_given;
    scree_body_mass value;
} given_mass;

typedef struct given_material {
    bool is_given;
    scree_material value;
} given_material;

typedef struct twin {
    scree_world *world;
    given_mass *masses;
    given_material *materials;
} twin;

typedef struct twins {
    scree_batch *batch;
    twin *lone;
    uint32_t copies;
    snapshot start;

    scree_body *bodies; /* the static ones last */
    scree_shape *shapes;
    scree_joint *joints;
    uint32_t body_count, moving_count, shape_count, joint_count;

    dice dice;
    features with;
    float width;
    scree_error error;
    char context[1024]; /* starts each message */
} twins;

/* The batch takes the machine settings of `world`; the lone worlds have the defaults. */
void twins_create(twins *t, const scree_world *world, uint32_t copies);
void twins_destroy(twins *t);

/* Ends the test unless a call that wrote to `error` succeeded. */
void require(const twins *t, scree_status status);

/* Makes one random call that the features allow, and returns its name. */
const char *make_call(twins *t);

void step_twins(twins *t, float dt);

/* What a reset means: a restore of the start, and then the materials and masses that were given. */
void reset_twin(twins *t, const twin *lone);

/* The motion that a scree_motor stands for. */
scree_joint_motion *driven_motion(scree_joint_def *def);

/* Each ends the test at the first difference. */
void compare_hashes(twins *t);
void compare_everything(twins *t);

/* The caller frees the bytes. */
snapshot save_copy(scree_batch *batch, uint32_t copy);
