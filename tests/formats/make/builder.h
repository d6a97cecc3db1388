/* Builds a fixture's world, and keeps the notes that tell the tests what is in it. A call that
 * fails ends the program. */
#pragma once

#include "readings.h"

typedef struct builder {
    scree_world *world;
    float dt;
    /* Named lists of ids. The builder keeps "geometries", "stale_bodies", "stale_shapes",
     * "stale_joints" and "stale_geometries", and two lists of pairs of scree_party: "touching" and
     * "overlapping", which have begun and not ended. */
    json_t *notes;
} builder;

void require(scree_status status);
extern scree_error error;

scree_world_def default_settings(void);
builder start_world(scree_world_def def, float dt);
void note(builder *b, const char *list, uint64_t id);
void run(builder *b, int steps);

scree_geometry_def box(float width, float height);
scree_geometry_def circle(float radius);

/* Makes a geometry, and returns the default shape of it. */
scree_shape_def shape_of(builder *b, scree_geometry_def outline);
scree_body_def body_at(scree_body_type type, float x, float y);
scree_joint_def joint_between(scree_joint_type type, scree_body a, scree_body b);

scree_body add_body(builder *b, scree_body_def def, scree_shape_def shape);
scree_shape add_shape(builder *b, scree_body body, scree_shape_def shape);
scree_joint add_joint(builder *b, scree_joint_def def);

void destroy_body(builder *b, scree_body body);
void destroy_shape(builder *b, scree_shape shape);
void destroy_joint(builder *b, scree_joint joint);
void release_geometry(builder *b, scree_geometry geometry);

/* Makes and destroys jointed bodies, which leaves free slots of several ages in every table. */
void leave_free_slots(builder *b);

builder build_catalog(void);
builder build_pyramid(void);
builder build_resting(void);
builder build_parted(void);
