/* Two shapes, and all that the library's one-pair functions say about them. */
#pragma once

#include "draw/vec2.h"

#include <scree/collide.h>

enum { BOX, TRIANGLE, PENTAGON, HEXAGON, CIRCLE, CAPSULE, FORM_COUNT };

/* Every form has its centre of mass at its origin. */
typedef struct duellist {
    int32_t form;
    scree_pose pose;
    scree_velocity velocity;
    float mass;
} duellist;

typedef struct duel {
    duellist sides[2];
    float restitution, friction;
} duel;

typedef struct verdict {
    scree_axis axes[SCREE_MAX_AXES];
    uint32_t axis_count;
    uint32_t tested; /* the axes up to the first that separates, or all */
    scree_collision collision;
    vec2 point; /* the middle of the contact points */
    scree_impact impact;
} verdict;

const char *form_name(int32_t form);

/* A form in its place. */
scree_convex form_at(int32_t form, scree_pose pose);

verdict duel_judge(const duel *d);

/* Bounces the shapes if they collide, then lets them fly for `dt` seconds. */
void duel_advance(duel *d, float dt);
