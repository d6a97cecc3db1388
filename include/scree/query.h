/* Asking a world what is where: rays, points, boxes, and convex shapes at rest or in motion.
 *
 * Answers are for the world as it is now, whether or not it has been stepped since it changed, and
 * are the same on every machine and thread count. They name whole shapes, each at most once,
 * however many convex pieces it has. Touching counts. Disabled bodies are never found, and sensors
 * only on request. A chain has no inside, and stops rays and casts only from its open side.
 *
 * Flush static and kinematic shapes are one surface to a ray or cast, as they are to a body. The
 * edges and corners that they hide are not hit, except that a list of all hits has each shape that
 * is entered.
 *
 * Queries may overlap each other and any other const call, and never affect a step. The first
 * after a change brings an index up to date while the others wait. It may call the world's
 * allocator, from that one thread, and so give SCREE_NO_MEMORY.
 *
 * Coordinates may reach 1e7 m in size, and translations 1e8 m. The layout of every struct that has
 * no `size` is final. */
#ifndef SCREE_QUERY_H
#define SCREE_QUERY_H

#include <scree/geometry.h>

#ifdef __cplusplus
extern "C" {
#endif

/* From `origin` to `origin` + `translation`. */
typedef struct scree_ray {
    scree_vec2 origin, translation;
} scree_ray;

/* A shape in its place. A cast slides it by `translation`, which an overlap does not read. */
typedef struct scree_probe {
    scree_convex convex;
    scree_transform at;
    scree_vec2 translation;
} scree_probe;

enum {
    SCREE_QUERY_SENSORS = 1,      /* sensors are found like any other shape */
    SCREE_QUERY_SKIP_INITIAL = 2, /* a ray or cast ignores the shapes that it starts in or on */
    SCREE_QUERY_SKIP_DYNAMIC = 4, /* these ignore the bodies of one type */
    SCREE_QUERY_SKIP_STATIC = 8,
    SCREE_QUERY_SKIP_KINEMATIC = 16
};

/* A query finds the shapes that would collide with one of this category and mask. A null filter
 * has every bit of both, and is otherwise zero. */
typedef struct scree_query_filter {
    uint64_t category, mask;
    scree_body ignored; /* such as the one that asks; may be null, or gone */
    uint32_t flags;     /* SCREE_QUERY_ flags */
    uint32_t reserved;  /* 0 */
} scree_query_filter;

/* All zero for a miss. */
typedef struct scree_query_hit {
    scree_shape shape;
    scree_body body;
    uint64_t shape_tag, body_tag;
    scree_vec2 point;  /* on the shape's surface */
    scree_vec2 normal; /* unit, out of the shape */
    float fraction;    /* of the translation, 0 to 1 */
    /* 1 if the two overlap from the start, as in every point, box and overlap query. The normal and
     * fraction are then zero, and the point is one that they share. */
    uint32_t initial;
} scree_query_hit;

/* Hits are ordered by fraction, then by shape id. */
typedef int32_t scree_query_mode;
enum {
    SCREE_QUERY_MODE_CLOSEST = 0, /* the first hit, or a miss; the count is 1 or 0 */
    SCREE_QUERY_MODE_ANY = 1,     /* that count alone, which is quicker */
    SCREE_QUERY_MODE_ALL = 2      /* the first `capacity` hits, and the count of them all */
};

/* What a batch looks for, and where its answers go. */
typedef struct scree_query_def {
    uint32_t size;
    scree_query_mode mode;             /* SCREE_QUERY_MODE_CLOSEST */
    const scree_query_filter *filters; /* null; one for each query */
    scree_query_hit *hits;  /* null, for none; query i's begin `i * hit_stride` bytes on */
    uint32_t *counts;       /* null, for none; one for each query */
    uint32_t filter_stride; /* 0, so that one filter serves all */
    uint32_t hit_stride;    /* the size of one hit; a query's own hits are adjacent */
    uint32_t count_stride;  /* 4 */
    uint32_t capacity;      /* 1; the hits that each query has room for */
} scree_query_def;

SCREE_API void scree_query_def_init(scree_query_def *def, uint32_t size);

/* Batches, which run on the world's threads. A box may have infinite sides. */
SCREE_API scree_status scree_world_cast_rays(const scree_world *world, const scree_query_def *def,
                                             const scree_ray *rays, uint32_t stride, uint32_t count,
                                             scree_error *error);
SCREE_API scree_status scree_world_cast_probes(const scree_world *world, const scree_query_def *def,
                                               const scree_probe *probes, uint32_t stride,
                                               uint32_t count, scree_error *error);
SCREE_API scree_status scree_world_overlap_points(const scree_world *world,
                                                  const scree_query_def *def,
                                                  const scree_vec2 *points, uint32_t stride,
                                                  uint32_t count, scree_error *error);
SCREE_API scree_status scree_world_overlap_boxes(const scree_world *world,
                                                 const scree_query_def *def,
                                                 const scree_aabb *boxes, uint32_t stride,
                                                 uint32_t count, scree_error *error);
SCREE_API scree_status scree_world_overlap_probes(const scree_world *world,
                                                  const scree_query_def *def,
                                                  const scree_probe *probes, uint32_t stride,
                                                  uint32_t count, scree_error *error);

/* One query, on the calling thread: the closest hit. */
SCREE_API scree_status scree_world_cast_ray(const scree_world *world, scree_ray ray,
                                            const scree_query_filter *filter, scree_query_hit *hit,
                                            scree_error *error);
SCREE_API scree_status scree_world_cast_probe(const scree_world *world, const scree_probe *probe,
                                              const scree_query_filter *filter,
                                              scree_query_hit *hit, scree_error *error);

/* Sets `blocked` to 1 if the ray hits anything, else 0. */
SCREE_API scree_status scree_world_test_ray(const scree_world *world, scree_ray ray,
                                            const scree_query_filter *filter, uint32_t *blocked,
                                            scree_error *error);

/* These write the first `capacity` hits, and set `count`, unless that is null, to how many there
 * are. */
SCREE_API scree_status scree_world_cast_ray_all(const scree_world *world, scree_ray ray,
                                                const scree_query_filter *filter,
                                                scree_query_hit *hits, uint32_t capacity,
                                                uint32_t *count, scree_error *error);
SCREE_API scree_status scree_world_overlap_point(const scree_world *world, scree_vec2 point,
                                                 const scree_query_filter *filter,
                                                 scree_query_hit *hits, uint32_t capacity,
                                                 uint32_t *count, scree_error *error);
SCREE_API scree_status scree_world_overlap_box(const scree_world *world, scree_aabb box,
                                               const scree_query_filter *filter,
                                               scree_query_hit *hits, uint32_t capacity,
                                               uint32_t *count, scree_error *error);
SCREE_API scree_status scree_world_overlap_probe(const scree_world *world, const scree_probe *probe,
                                                 const scree_query_filter *filter,
                                                 scree_query_hit *hits, uint32_t capacity,
                                                 uint32_t *count, scree_error *error);

/* Bounds queries list what is in a region, such as a player's view, many times faster than an
 * overlap. A shape is found if the tight box of one of its convex pieces touches the query's box.
 * A body is found if one of its shapes is. Each is listed once, as 64 bits, in ascending order of
 * the low 32 bits of its handle. So two lists can be compared by a merge. */
typedef int32_t scree_bounds_output;
enum {
    SCREE_BOUNDS_SHAPES = 0, /* the `id` of each handle */
    SCREE_BOUNDS_BODIES = 1,
    SCREE_BOUNDS_SHAPE_TAGS = 2,
    SCREE_BOUNDS_BODY_TAGS = 3
};

typedef struct scree_bounds_def {
    uint32_t size;
    scree_bounds_output output;        /* SCREE_BOUNDS_SHAPES */
    const scree_query_filter *filters; /* null; one for each query */
    uint64_t *found;        /* null, for none; query i's list begins `i * found_stride` bytes on */
    uint32_t *counts;       /* null, for none; the full length of each query's list */
    uint32_t filter_stride; /* 0, so that one filter serves all */
    uint32_t found_stride;  /* 8; a query's own entries are adjacent */
    uint32_t count_stride;  /* 4 */
    uint32_t capacity;      /* 1; a longer list is cut after this many */
} scree_bounds_def;

SCREE_API void scree_bounds_def_init(scree_bounds_def *def, uint32_t size);

/* A batch, on the world's threads. A box may have infinite sides. */
SCREE_API scree_status scree_world_overlap_bounds(const scree_world *world,
                                                  const scree_bounds_def *def,
                                                  const scree_aabb *boxes, uint32_t stride,
                                                  uint32_t count, scree_error *error);

/* One box, on the calling thread. */
SCREE_API scree_status scree_world_overlap_box_bounds(const scree_world *world, scree_aabb box,
                                                      const scree_query_filter *filter,
                                                      scree_bounds_output output, uint64_t *found,
                                                      uint32_t capacity, uint32_t *count,
                                                      scree_error *error);

/* Brings the index up to date now, on the world's threads. Until the world next changes, no query
 * then waits, allocates or runs out of memory. */
SCREE_API scree_status scree_world_prepare_queries(const scree_world *world, scree_error *error);

#ifdef __cplusplus
}
#endif

#endif
