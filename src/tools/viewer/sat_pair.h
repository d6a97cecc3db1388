/* The two bodies of `scree view sat`, and the results of the library's pair tests on them. */
#pragma once

#include "draw/vec2.h"

#include <scree/collide.h>

enum { BOX, TRIANGLE, PENTAGON, HEXAGON, CIRCLE, CAPSULE, PRESET_COUNT };

/* Every preset shape has its centre of mass at its origin. */
typedef struct sat_body {
    int32_t preset;
    scree_pose pose;
    scree_velocity velocity;
    float mass;
} sat_body;

typedef struct sat_pair {
    sat_body bodies[2];
    float restitution, friction;
} sat_pair;

typedef struct sat_result {
    scree_axis axes[SCREE_MAX_AXES];
    uint32_t axis_count;
    uint32_t tested; /* the axes up to the first that separates, or all */
    scree_collision collision;
    vec2 point; /* the middle of the contact points */
    scree_impact impact;
} sat_result;

const char *preset_name(int32_t preset);
scree_convex preset_shape(int32_t preset);

sat_result sat_pair_test(const sat_pair *pair);

/* Bounces the shapes if they collide, then lets them fly for `dt` seconds. */
void sat_pair_advance(sat_pair *pair, float dt);
