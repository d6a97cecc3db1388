/* The built-in scenes, and the parts that they are made from.
 *
 * Numbers are worked out in double precision and rounded to a few decimals. That keeps exported
 * files short, and hides the last bits in which maths libraries differ. */
#pragma once

#include "scene/random.h"

typedef void scene_builder(scene *s, uint32_t bodies, scene_random *random);

/* The speed suite. */
scene_builder build_pyramid, build_pyramids, build_rubble, build_pile, build_compounds, build_drum,
    build_smash, build_gas, build_net;

scene_builder build_washer, build_spinner, build_junkyard;
scene_builder build_concave, build_level, build_hopper, build_terrain, build_platformer;
scene_builder build_ragdolls, build_bridge, build_cars;
scene_builder build_bullets, build_sleepers, build_tiles, build_plank;
scene_builder build_tower, build_arch, build_cards, build_masses, build_crammed, build_far;

/* The nearest number of that many decimals. */
double rounded(double value, int decimals);

/* Memory for a shape's points or holes. Null marks the scene as out of memory. */
void *take(scene *s, size_t count, size_t size);
scree_vec2 point_at(double x, double y);
scree_vec2 polar(double radius, double turns);

scene_body body_at(double x, double y);
scene_shape circle_shape(double radius);
scene_shape box_shape(double width, double height);
scene_shape capsule_shape(double length, double radius);
scene_shape regular_shape(uint32_t sides, double radius);
scene_shape traced(scree_geometry_type type, const scree_vec2 *points, uint32_t count);
scene_shape shifted(scene_shape shape, double x, double y);
scene_joint joint_at(scree_joint_type type, uint32_t a, uint32_t b, double x, double y);

void add_simple_body(scene *s, scene_body body, scene_shape shape);
/* A static box, given its centre. */
void add_slab(scene *s, double x, double y, double width, double height);
/* A floor at y = 0 and two walls, given the size of the space inside. */
void add_bin(scene *s, double width, double height);
