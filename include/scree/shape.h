/* Shapes: a geometry on a body, with a material and a collision filter. */
#ifndef SCREE_SHAPE_H
#define SCREE_SHAPE_H

#include <scree/base.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct scree_shape_def {
    uint32_t size;
    float density;           /* 1; mass per square unit */
    scree_geometry geometry; /* required */
    /* Two shapes collide when each one's category has a bit in the other's mask. */
    uint64_t category; /* 1 */
    uint64_t mask;     /* all bits */
    uint64_t tag;      /* 0; yours */
    /* Coulomb coefficients. A pair uses the geometric mean. */
    float friction;        /* 0.6; while sliding */
    float static_friction; /* 0; while stuck, where it is above `friction` */
    float restitution;     /* 0; 0 to 1. A pair uses the larger */
    uint32_t flags;        /* 0; none is defined */
} scree_shape_def;

SCREE_API void scree_shape_def_init(scree_shape_def *def, uint32_t size);

#ifdef __cplusplus
}
#endif

#endif
