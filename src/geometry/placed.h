/* One shape row in the world, for the work that is too rare or too branchy for the kernels. */
#pragma once

#include "data/shapes.h"
#include "geometry/distance.h"

/* A convex piece with its face normals, measured from some nearby origin. Spare entries repeat
 * entry 0. */
typedef struct placed {
    uint32_t count;
    float radius;
    bool one_sided;
    vec2 middle; /* a point inside it */
    vec2 vertex[MAX_VERTICES], normal[MAX_VERTICES];
} placed;

/* Where the row would be if its body had that pose. */
void place_shape(const shapes *shapes, const geometries *geometries, uint32_t row,
                 precise_pose pose, position origin, placed *out);

/* A row as it is now, in world coordinates. Its bounds are the tight ones that the API means. */
scree_convex shape_outline(const shapes *shapes, const bodies *bodies, const geometries *geometries,
                           uint32_t row);

/* As place_shape, in the frame of its body. */
static inline void place_in_body(const shapes *shapes, const geometries *geometries, uint32_t row,
                                 placed *out)
{
    place_shape(shapes, geometries, row, (precise_pose){.rotation = {1, 0}}, (position){0, 0}, out);
}

/* The same in the frame of its own core. */
static inline void place_in_core(const shapes *shapes, const geometries *geometries, uint32_t row,
                                 placed *out)
{
    place_shape(shapes, geometries, row, (precise_pose){.rotation = {1, 0}},
                position_of(shapes->core[row].origin), out);
}

static inline convex_view placed_viewed(const placed *piece)
{
    return (convex_view){piece->vertex, piece->count, piece->radius};
}

static inline closest_points placed_distance(const placed *a, const placed *b)
{
    return view_distance(placed_viewed(a), placed_viewed(b));
}

static inline uint32_t placed_faces(const placed *piece)
{
    return piece->count > 1 ? piece->count : 0;
}

static inline vec2 face_end(const placed *piece, uint32_t face)
{
    return piece->vertex[face + 1 < piece->count ? face + 1 : 0];
}

/* How far a point is outside the line of a face, radius aside. */
static inline float above_face(const placed *piece, uint32_t face, vec2 point)
{
    return vec2_dot(piece->normal[face], vec2_sub(point, piece->vertex[face]));
}

static inline aabb placed_bounds(const placed *piece)
{
    aabb box = NO_BOX;
    for (const vec2 *v = piece->vertex; v < piece->vertex + piece->count; v++)
        box = enclose_both(box, (aabb){v->x, v->y, v->x, v->y});
    float r = piece->radius;
    return (aabb){box.min_x - r, box.min_y - r, box.max_x + r, box.max_y + r};
}

/* The point of its surface that is farthest along a unit vector. */
vec2 placed_support(const placed *piece, vec2 direction);

/* The face whose normal is nearest to a direction. The piece must have faces. */
uint32_t placed_face_towards(const placed *piece, vec2 direction);

/* Whether a point is inside it, or within `slack` of it. */
bool placed_holds(const placed *piece, vec2 point, float slack);

/* From the origin to the farthest vertex. */
static inline float placed_lever(const placed *piece)
{
    float lever = 0;
    for (uint32_t i = 0; i < piece->count; i++)
        lever = larger(lever, vec2_length(piece->vertex[i]));
    return lever;
}

/* About half its least width. */
float placed_thickness(const placed *piece);
