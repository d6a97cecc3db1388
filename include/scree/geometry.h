/* Geometry: immutable outlines that any number of a world's bodies can share. */
#ifndef SCREE_GEOMETRY_H
#define SCREE_GEOMETRY_H

#include <scree/base.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef int32_t scree_geometry_type;
enum {
    SCREE_GEOMETRY_CIRCLE = 0,  /* radius */
    SCREE_GEOMETRY_BOX = 1,     /* width and height: full sizes, centred */
    SCREE_GEOMETRY_CAPSULE = 2, /* radius, and length along x between the two centres */
    SCREE_GEOMETRY_REGULAR = 3, /* sides, and radius to a vertex; the first vertex is on +x */
    /* points and holes: rings in either winding, convex or not, that may touch but not cross. They
     * are cut into convex pieces, as scree/outline.h describes, which act as one shape. */
    SCREE_GEOMETRY_POLYGON = 4,
    /* points: a line with no mass, solid on its right (below, if it runs left to right). Shapes
     * pass through it from that side. A loop that runs clockwise is solid inside. Right, below
     * and clockwise are as seen in a picture with up at the top, so `y_down` mirrors them. */
    SCREE_GEOMETRY_CHAIN = 5,
    SCREE_GEOMETRY_HULL = 6 /* points: a cloud, of which this is the convex hull */
};

enum {
    SCREE_GEOMETRY_LOOP = 1 /* a chain's last point joins its first */
};

typedef struct scree_ring {
    const scree_vec2 *points;
    uint64_t count;
} scree_ring;

/* Each type reads the fields that it names above, and `offset`, `angle` and `round`. Sizes run
 * from 0.00001 of the world's `body_size` to 10,000 km. Mass is exact, but for a concave polygon
 * with `round`: where the margins of two edges overlap, some of that area counts twice. */
typedef struct scree_geometry_def {
    uint32_t size;
    scree_geometry_type type; /* SCREE_GEOMETRY_CIRCLE */
    float radius;             /* 0.5 */
    float width, height;      /* 1, 1 */
    float length;             /* 1 */
    uint32_t sides;           /* 6; 3 to 1,024 */
    uint32_t point_count;     /* 3 to 1,000,000; an open chain may have 2 */
    const scree_vec2 *points;
    scree_vec2 offset; /* (0, 0); where the outline's origin lies in the body */
    float angle;       /* 0; how it is turned about that origin */
    float round;       /* 0; the outline grows by this much all round, which rounds its corners */
    const scree_ring *holes; /* of a polygon; their points count towards its 1,000,000 */
    uint32_t hole_count;     /* 0 */
    uint32_t flags;          /* 0; SCREE_GEOMETRY_LOOP */
} scree_geometry_def;

SCREE_API void scree_geometry_def_init(scree_geometry_def *def, uint32_t size);

/* Makes `count` geometries and writes their handles. Each lasts until it is released and no shape
 * uses it, or until the world is destroyed. */
SCREE_API scree_status scree_geometries_create(scree_world *world, const scree_geometry_def *defs,
                                               uint32_t count, scree_geometry *geometries,
                                               uint32_t geometry_stride, scree_error *error);

/* Gives up the handles, each of which may appear once. Shapes that use them are unaffected. */
SCREE_API scree_status scree_geometries_release(scree_world *world,
                                                const scree_geometry *geometries,
                                                uint32_t geometry_stride, uint32_t count,
                                                scree_error *error);

/* The same for one geometry. */
SCREE_API scree_status scree_geometry_create(scree_world *world, const scree_geometry_def *def,
                                             scree_geometry *geometry, scree_error *error);
SCREE_API scree_status scree_geometry_create_circle(scree_world *world, float radius,
                                                    scree_geometry *geometry, scree_error *error);
SCREE_API scree_status scree_geometry_create_box(scree_world *world, float width, float height,
                                                 scree_geometry *geometry, scree_error *error);
SCREE_API scree_status scree_geometry_release(scree_world *world, scree_geometry geometry,
                                              scree_error *error);

/* All points within `radius` of a point (one vertex), a segment (two), or an anticlockwise convex
 * polygon (three to eight). Every geometry is a union of these. The layout is final. */
typedef struct scree_convex {
    uint32_t count;
    float radius;
    scree_vec2 vertices[8];
} scree_convex;

/* Writes up to `capacity` of a geometry's pieces, in body coordinates, and sets `count` to how
 * many it has. An outline that is concave or has more than eight vertices has several, and a chain
 * has one for each link. */
SCREE_API scree_status scree_geometry_get_pieces(const scree_world *world, scree_geometry geometry,
                                                 scree_convex *pieces, uint32_t capacity,
                                                 uint32_t *count, scree_error *error);

#ifdef __cplusplus
}
#endif

#endif
