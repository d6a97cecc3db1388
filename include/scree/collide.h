/* Convex shapes a pair at a time, with no world: the separating axis test (SAT), distance, mass,
 * and the textbook response. <scree/convex_set.h> tests many pairs at once.
 *
 * Any unit of length will do, and coordinates may reach 1e9 in size. A transform's rotation must
 * have length 1, to within 0.0005. Nothing here allocates, and the layout of every struct that has
 * no `size` is final. */
#ifndef SCREE_COLLIDE_H
#define SCREE_COLLIDE_H

#include <scree/body.h>
#include <scree/geometry.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Shapes, sized as in scree_geometry_def. Set `radius` afterwards to round a polygon. You may also
 * fill a scree_convex yourself: every function checks it. */
SCREE_API scree_status scree_convex_make_circle(float radius, scree_convex *convex,
                                                scree_error *error);
SCREE_API scree_status scree_convex_make_box(float width, float height, scree_convex *convex,
                                             scree_error *error);
SCREE_API scree_status scree_convex_make_capsule(float length, float radius, scree_convex *convex,
                                                 scree_error *error);
/* 3 to 8 sides. */
SCREE_API scree_status scree_convex_make_regular(uint32_t sides, float radius, scree_convex *convex,
                                                 scree_error *error);
/* A convex ring of up to 64 points in either winding, of which 3 to 8 are corners. */
SCREE_API scree_status scree_convex_make_polygon(const scree_vec2 *points, uint32_t count,
                                                 scree_convex *convex, scree_error *error);

/* Gives the same bits on every machine. An angle beyond 1e8 in size gives a rotation of NaN, which
 * every function refuses. */
SCREE_API scree_transform scree_pose_to_transform(scree_pose pose);

typedef struct scree_convex_mass {
    float area, mass;
    scree_vec2 center; /* in the shape's coordinates */
    float inertia;     /* about that centre */
} scree_convex_mass;

/* `density` is mass per square unit. A point or a segment with no radius has no mass. */
SCREE_API scree_status scree_convex_get_mass(const scree_convex *convex, float density,
                                             scree_convex_mass *mass, scree_error *error);

typedef struct scree_disc {
    scree_vec2 center;
    float radius;
} scree_disc;

/* The tightest box around a placed shape, and a circle around it. Either may be null. */
SCREE_API scree_status scree_convex_get_bounds(const scree_convex *convex, scree_transform at,
                                               scree_aabb *box, scree_disc *disc,
                                               scree_error *error);

/* Cheap tests for ruling a pair out: 1 if the two overlap or touch, and 0 if not or for NaN. */
SCREE_API uint32_t scree_aabbs_overlap(scree_aabb a, scree_aabb b);
SCREE_API uint32_t scree_discs_overlap(scree_disc a, scree_disc b);

/* All zero unless the shapes collide. Shapes that only touch do not. */
typedef struct scree_collision {
    uint32_t point_count; /* 1 or 2 if they collide */
    float depth;
    scree_vec2 normal;    /* unit, from a to b */
    scree_vec2 points[2]; /* on the line across the normal that halves the overlap */
    float point_depths[2];
    scree_vec2 mtv; /* depth * normal: the shortest move that takes b clear of a */
} scree_collision;

/* SAT, which stops at the first axis that separates the shapes. An overlap within the rounding of
 * the coordinates counts as touching. */
SCREE_API scree_status scree_convex_collide(const scree_convex *a, scree_transform at_a,
                                            const scree_convex *b, scree_transform at_b,
                                            scree_collision *collision, scree_error *error);

typedef int32_t scree_axis_source;
enum {
    SCREE_AXIS_FACE_A = 0, /* the normal of a face; opposite faces that are parallel share one */
    SCREE_AXIS_FACE_B = 1,
    SCREE_AXIS_NEAREST = 2 /* through the nearest points, where a shape is round */
};

/* The projections of two shapes on a line through the origin. */
typedef struct scree_axis {
    scree_vec2 axis;  /* unit */
    float a[2], b[2]; /* min and max */
    /* The shortest move that parts the projections, which exceeds their common length when one
     * holds the other. At 0 or below, the axis separates the shapes. */
    float overlap;
    scree_axis_source source;
} scree_axis;

enum { SCREE_MAX_AXES = 17 }; /* of two scree_convex */

/* The same test without the early exit. Writes up to `capacity` axes in the order of testing, and
 * sets `count` to how many there are. */
SCREE_API scree_status scree_convex_explain(const scree_convex *a, scree_transform at_a,
                                            const scree_convex *b, scree_transform at_b,
                                            scree_collision *collision, scree_axis *axes,
                                            uint32_t capacity, uint32_t *count, scree_error *error);

enum { SCREE_MAX_RING_VERTICES = 10000 };

/* A scree_convex with room for more vertices, already in its place. */
typedef struct scree_convex_ring {
    const scree_vec2 *vertices;
    uint32_t count;
    float radius;
} scree_convex_ring;

/* The same for two of those. They have at most one axis more than they have vertices, and the time
 * grows as the square of that number. */
SCREE_API scree_status scree_convex_rings_explain(scree_convex_ring a, scree_convex_ring b,
                                                  scree_collision *collision, scree_axis *axes,
                                                  uint32_t capacity, uint32_t *count,
                                                  scree_error *error);

typedef struct scree_closest {
    float distance;        /* 0 if the shapes touch or overlap */
    scree_vec2 normal;     /* unit, from a to b; zero if the distance is */
    scree_vec2 on_a, on_b; /* at distance 0, both are one point that the shapes share */
} scree_closest;

/* Distance and closest points, by GJK. */
SCREE_API scree_status scree_convex_distance(const scree_convex *a, scree_transform at_a,
                                             const scree_convex *b, scree_transform at_b,
                                             scree_closest *closest, scree_error *error);

typedef struct scree_impact_body {
    scree_vec2 center; /* of mass */
    scree_velocity velocity;
    float inverse_mass, inverse_inertia; /* 0 for a body that cannot be moved, or turned */
} scree_impact_body;

/* Two bodies that meet at one point. Where a collision has two, take the middle. */
typedef struct scree_impact_def {
    uint32_t size;
    scree_impact_body a, b; /* all 0 */
    scree_vec2 point;       /* (0, 0) */
    scree_vec2 normal;      /* (0, 1); unit, from a to b */
    float depth;            /* 0 */
    float restitution;      /* 0; 0 to 1 */
    float friction;         /* 0.6; while sliding */
    float static_friction;  /* 0; while stuck, where it is above `friction` */
    float correction;       /* 0.8; the share of the depth to undo, 0 to 1 */
    float slop;             /* 0.01; depth that is let be */
} scree_impact_def;

SCREE_API void scree_impact_def_init(scree_impact_def *def, uint32_t size);

/* Impulses are those on b; a gets their opposites. */
typedef struct scree_impact {
    scree_vec2 normal_impulse, friction_impulse; /* zero if the bodies were already parting */
    scree_velocity velocity_a, velocity_b;       /* afterwards */
    scree_vec2 shift_a, shift_b;                 /* to add to their positions */
    uint32_t sliding;                            /* 1 if static friction could not hold */
} scree_impact;

/* The textbook response: the impulse that gives Newton's restitution, then Coulomb friction against
 * the slip that is left, then a shift apart that is shared out by inverse mass. */
SCREE_API scree_status scree_impact_resolve(const scree_impact_def *def, scree_impact *impact,
                                            scree_error *error);

#ifdef __cplusplus
}
#endif

#endif
