/* Shapes as the kernels store them, and their plain geometry. */
#pragma once

#include "fixture.h"

#include <scree/geometry.h>

enum { SHAPES = 2 * 203 };

typedef enum form { CIRCLE, BOX, CAPSULE, QUAD, ROUND_QUAD, OCT, ROUND_OCT, FORMS } form;

/* Each shape has a body to itself, in the row that body_of gives. */
typedef struct shape_set {
    piece_core core[SHAPES];
    uint8_t kind[SHAPES];
    hull hull[SHAPES];
    body_pose pose[SHAPES];
    pose_residue residue[SHAPES];
    scree_convex convex[SHAPES];
    form form[SHAPES];
} shape_set;

static inline uint32_t body_of(uint32_t shape)
{
    return SHAPES - 1 - shape;
}

shape_view view_of(const shape_set *set);

/* About a metre across, off its body's centre of mass, and at any angle. */
void set_any_shape(shape_set *set, uint32_t row, form form, point center);
/* Upright, with a level top and bottom that reach `half.x` each way. Not for a circle. */
void set_slab(shape_set *set, uint32_t row, form form, vec2 half, point center);

/* All that is within `radius` of a convex core. */
typedef struct outline {
    uint32_t count;
    point vertex[MAX_VERTICES];
    double radius;
} outline;

outline outline_of(const shape_set *set, uint32_t row, point origin);
/* How far the shape reaches along a unit vector. */
double support(const outline *shape, point direction);
double gap_along(const outline *a, const outline *b, point axis);
/* The greatest separation along the normal of any face of a. */
double face_separation(const outline *a, const outline *b);
/* In overlap, minus the shortest move that would part them. */
double distance(const outline *a, const outline *b);
