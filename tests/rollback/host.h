/* A program that builds a random world and edits it at random. Equal hosts with equal worlds make
 * equal calls, so a copy of a host, kept beside a snapshot, replays them. */
#pragma once

#include "dice.h"
#include "fixture.h"

enum { GEOMETRIES = 12, BATCH = 4, PLOT_WIDTH = 12 };

/* What is wrong with the last element of a call's arrays. */
typedef enum flaw { FLAWLESS = 0, STALE_HANDLE = 1, BAD_VALUE = 2 } flaw;

typedef struct host {
    scree_world *world;
    dice dice;
    uint32_t plots; /* stretches of ground side by side from x = 0, each with its own bodies */
    bool has_rules; /* it uses groups, ignored pairs and other combining rules */
    flaw flaw;
    scree_geometry geometries[GEOMETRIES];
    scree_body gone_body;
    scree_shape gone_shape;
    scree_joint gone_joint;
    scree_error error;
} host;

/* Chooses the physical settings, and fills the world. */
void furnish(host *h, uint32_t plots, uint32_t bodies_per_plot);

scree_status make_geometry(host *h, uint32_t index);
scree_vec2 somewhere(host *h);
scree_filter some_filter(host *h);
scree_material some_material(host *h);
uint32_t some_shape_flags(host *h);
uint32_t some_body_flags(host *h);
scree_shape_def some_shape(host *h);

/* `shapes` has room for three. */
scree_body_def some_body(host *h, scree_shape_def *shapes);

scree_joint_def some_joint(host *h, scree_body a, scree_body b, scree_vec2 anchor);
void vary_joint(host *h, scree_joint_def *def);

/* The caller frees the array. */
scree_body *all_bodies(const scree_world *world, uint32_t *count);
scree_joint *all_joints(const scree_world *world, uint32_t *count);
