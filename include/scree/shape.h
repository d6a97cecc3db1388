/* Shapes: a geometry on a body, with a material and a collision filter. */
#ifndef SCREE_SHAPE_H
#define SCREE_SHAPE_H

#include <scree/base.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    SCREE_SHAPE_SENSOR = 1, /* stops nothing, and reports what enters and leaves it */
    /* Holds only what comes from above: a platform to jump up through. Above is the +y of its body,
     * or the -y in a world with `y_down`. */
    SCREE_SHAPE_ONE_WAY = 2,
    SCREE_SHAPE_CONTACT_EVENTS = 4, /* reports when its contacts begin and end */
    SCREE_SHAPE_HIT_EVENTS = 8      /* reports impacts above the world's `hit_speed` */
};

typedef struct scree_shape_def {
    uint32_t size;
    float density;           /* 1; mass per square unit. A sensor has mass too */
    scree_geometry geometry; /* required */
    /* Two shapes collide when each one's category has a bit in the other's mask. */
    uint64_t category; /* 1 */
    uint64_t mask;     /* all bits */
    uint64_t tag;      /* 0; yours */
    /* Coulomb coefficients. A pair combines them by the world's `friction_rule`. */
    float friction;        /* 0.6; while sliding */
    float static_friction; /* 0; while stuck, where it is above `friction` */
    float restitution;     /* 0; 0 to 1. See the world's `restitution_rule` */
    uint32_t flags;        /* 0; SCREE_SHAPE_ flags */
    /* A length: the torque against rolling is at most this times the normal force. A pair uses the
     * larger. */
    float rolling_resistance; /* 0 */
    float surface_speed;      /* 0; a conveyor's: its top moves towards +x, whichever way is up */
    /* 0. Shapes that share a negative group never collide, and those that share a positive one
     * always do, whatever their masks. Queries take no notice of it. */
    int32_t group;
    uint32_t reserved; /* 0 */
} scree_shape_def;

SCREE_API void scree_shape_def_init(scree_shape_def *def, uint32_t size);

/* Adds shape i to body i, and writes its handle unless `shapes` is null. Here and wherever shapes
 * change, a body's mass follows, unless you have set it. */
SCREE_API scree_status scree_shapes_create(scree_world *world, const scree_body *bodies,
                                           uint32_t body_stride, const scree_shape_def *defs,
                                           uint32_t count, scree_shape *shapes,
                                           uint32_t shape_stride, scree_error *error);

/* Each may appear once. */
SCREE_API scree_status scree_shapes_destroy(scree_world *world, const scree_shape *shapes,
                                            uint32_t shape_stride, uint32_t count,
                                            scree_error *error);

/* The fields of scree_shape_def of the same names. The layout is final. */
typedef struct scree_material {
    float density, friction, static_friction, restitution, rolling_resistance, surface_speed;
} scree_material;

typedef struct scree_shape_state {
    scree_body body;
    uint64_t tag;
    scree_filter filter;
    scree_material material; /* `static_friction` is the one in effect */
    uint32_t flags;
    uint32_t piece_count;
    int32_t group;
    uint32_t reserved; /* 0 */
} scree_shape_state;

/* `size` is sizeof *states. */
SCREE_API scree_status scree_shapes_get_states(const scree_world *world, const scree_shape *shapes,
                                               uint32_t shape_stride, uint32_t count,
                                               scree_shape_state *states, uint32_t size,
                                               scree_error *error);

/* All but the last wake whatever the change could affect, which is nothing if the value is the
 * same. Making a shape a sensor may give SCREE_NO_MEMORY. */
SCREE_API scree_status scree_shapes_set_materials(scree_world *world, const scree_shape *shapes,
                                                  uint32_t shape_stride, uint32_t count,
                                                  const scree_material *materials, uint32_t stride,
                                                  scree_error *error);
SCREE_API scree_status scree_shapes_set_filters(scree_world *world, const scree_shape *shapes,
                                                uint32_t shape_stride, uint32_t count,
                                                const scree_filter *filters, uint32_t stride,
                                                scree_error *error);
SCREE_API scree_status scree_shapes_set_groups(scree_world *world, const scree_shape *shapes,
                                               uint32_t shape_stride, uint32_t count,
                                               const int32_t *groups, uint32_t stride,
                                               scree_error *error);
SCREE_API scree_status scree_shapes_set_flags(scree_world *world, const scree_shape *shapes,
                                              uint32_t shape_stride, uint32_t count,
                                              const uint32_t *flags, uint32_t stride,
                                              scree_error *error);
SCREE_API scree_status scree_shapes_set_tags(scree_world *world, const scree_shape *shapes,
                                             uint32_t shape_stride, uint32_t count,
                                             const uint64_t *tags, uint32_t stride,
                                             scree_error *error);

/* Writes up to `capacity` of a body's shapes, oldest first, and sets `count`, unless that is null,
 * to how many it has. */
SCREE_API scree_status scree_body_get_shapes(const scree_world *world, scree_body body,
                                             scree_shape *shapes, uint32_t capacity,
                                             uint32_t *count, scree_error *error);

/* The same for many bodies, one after another. */
SCREE_API scree_status scree_bodies_get_shapes(const scree_world *world, const scree_body *bodies,
                                               uint32_t body_stride, uint32_t count,
                                               scree_shape *shapes, uint32_t capacity,
                                               uint32_t *total, scree_error *error);

/* The same for one shape. */
SCREE_API scree_status scree_shape_create(scree_world *world, scree_body body,
                                          const scree_shape_def *def, scree_shape *shape,
                                          scree_error *error);
SCREE_API scree_status scree_shape_destroy(scree_world *world, scree_shape shape,
                                           scree_error *error);

/* 1 if the handle names a shape that is still there, else 0. */
SCREE_API uint32_t scree_shape_exists(const scree_world *world, scree_shape shape);

#ifdef __cplusplus
}
#endif

#endif
