/* One convex shape with no world: making it, checking it and measuring it. */
#include "api/convex.h"

#include <scree/collide.h>

#include "base/trig.h"
#include "geometry/convex.h"
#include "geometry/mass.h"

#include <float.h>

enum { MAX_POLYGON_POINTS = 64 };

static bool is_in_range(vec2 a)
{
    return fabsf(a.x) <= MAX_LENGTH && fabsf(a.y) <= MAX_LENGTH;
}

static scree_status check_points(scree_error *error, const char *name, const char *field,
                                 const vec2 *points, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (!is_in_range(points[i]))
            return FAIL(error, SCREE_INVALID, "%s%s[%u] is (%g, %g); it must be from %g to %g",
                        name, field, i, (double)points[i].x, (double)points[i].y,
                        -(double)MAX_LENGTH, (double)MAX_LENGTH);
    }
    return SCREE_OK;
}

scree_status check_ring(scree_error *error, const char *name, convex_view ring, uint32_t most)
{
    if (ring.count < 1 || ring.count > most)
        return FAIL(error, SCREE_INVALID, "%s.count is %u; it must be from 1 to %u", name,
                    ring.count, most);
    if (!ring.vertices)
        return FAIL(error, SCREE_INVALID, "%s.vertices is null", name);
    TRY(check_field(error, name, ".radius", ring.radius, 0, MAX_LENGTH));
    TRY(check_points(error, name, ".vertices", ring.vertices, ring.count));

    uint32_t i = 0;
    switch (convex_find_defect(ring.vertices, ring.count, &i)) {
    case DEFECT_REPEATED_VERTEX:
        return FAIL(error, SCREE_INVALID, "%s.vertices[%u] is the same as the next", name, i);
    case DEFECT_RIGHT_TURN:
        return FAIL(error, SCREE_INVALID,
                    "%s.vertices[%u] turns right; they must be convex and anticlockwise", name, i);
    case DEFECT_NO_AREA:
        return FAIL(error, SCREE_INVALID, "%s.vertices enclose no area", name);
    default:
        return SCREE_OK;
    }
}

scree_status check_convex(scree_error *error, const char *name, const scree_convex *convex)
{
    TRY(check_present(error, name, convex));
    return check_ring(error, name, convex_viewed(convex), MAX_VERTICES);
}

scree_status check_unit(scree_error *error, const char *name, const char *field, vec2 direction)
{
    if (fabsf(vec2_dot(direction, direction) - 1) <= UNIT_SLACK)
        return SCREE_OK;
    return FAIL(error, SCREE_INVALID, "%s%s is (%g, %g); it must have length 1", name, field,
                (double)direction.x, (double)direction.y);
}

scree_status check_transform(scree_error *error, const char *name, scree_transform at)
{
    TRY(check_field(error, name, ".position.x", at.position.x, -MAX_LENGTH, MAX_LENGTH));
    TRY(check_field(error, name, ".position.y", at.position.y, -MAX_LENGTH, MAX_LENGTH));
    return check_unit(error, name, ".rotation", at.rotation);
}

static scree_status check_length(scree_error *error, const char *name, float length)
{
    return check_range(error, name, length, LEAST_LENGTH, MAX_LENGTH);
}

static scree_status write_convex(scree_convex made, scree_convex *convex, scree_error *error)
{
    TRY(check_present(error, "convex", convex));
    *convex = made;
    return SCREE_OK;
}

scree_status scree_convex_make_circle(float radius, scree_convex *convex, scree_error *error)
{
    return scree_convex_make_capsule(0, radius, convex, error);
}

scree_status scree_convex_make_box(float width, float height, scree_convex *convex,
                                   scree_error *error)
{
    ENTER_FLOAT_MODE();
    TRY(check_length(error, "width", width));
    TRY(check_length(error, "height", height));
    return write_convex(convex_box(width, height), convex, error);
}

scree_status scree_convex_make_capsule(float length, float radius, scree_convex *convex,
                                       scree_error *error)
{
    ENTER_FLOAT_MODE();
    TRY(check_length(error, "radius", radius));
    if (length != 0)
        TRY(check_length(error, "length", length));
    return write_convex(convex_capsule(length, radius), convex, error);
}

scree_status scree_convex_make_regular(uint32_t sides, float radius, scree_convex *convex,
                                       scree_error *error)
{
    ENTER_FLOAT_MODE();
    TRY(check_count(error, "sides", sides, 3, MAX_VERTICES));
    TRY(check_length(error, "radius", radius));
    scree_convex made = {.count = sides};
    convex_regular_ring(sides, radius, made.vertices);
    return write_convex(made, convex, error);
}

scree_status scree_convex_make_polygon(const scree_vec2 *points, uint32_t count,
                                       scree_convex *convex, scree_error *error)
{
    ENTER_FLOAT_MODE();
    TRY(check_count(error, "count", count, 3, MAX_POLYGON_POINTS));
    TRY(check_present(error, "points", points));
    TRY(check_points(error, "points", "", points, count));
    vec2 ring[MAX_POLYGON_POINTS];
    memcpy(ring, points, count * sizeof *ring);
    count = convex_tidy(ring, count);
    if (count < 3)
        return FAIL(error, SCREE_INVALID, "points enclose no area");
    if (convex_find_defect(ring, count, &(uint32_t){0}) != DEFECT_NONE)
        return FAIL(error, SCREE_INVALID, "points are not convex");
    if (count > MAX_VERTICES)
        return FAIL(error, SCREE_LIMIT, "points have %u corners; the limit is %d", count,
                    MAX_VERTICES);
    scree_convex made = {.count = count};
    memcpy(made.vertices, ring, count * sizeof *ring);
    return write_convex(made, convex, error);
}

scree_transform scree_pose_to_transform(scree_pose pose)
{
    ENTER_FLOAT_MODE();
    if (!(fabsf(pose.angle) <= MAX_ANGLE))
        return (scree_transform){pose.position, {NAN, NAN}};
    vec2 rotation = rotation_of((double)pose.angle);
    return (scree_transform){pose.position, rotation};
}

scree_status scree_convex_get_mass(const scree_convex *convex, float density,
                                   scree_convex_mass *mass, scree_error *error)
{
    ENTER_FLOAT_MODE();
    TRY(check_convex(error, "convex", convex));
    TRY(check_range(error, "density", density, 0, FLT_MAX));
    TRY(check_present(error, "mass", mass));
    scree_convex_mass found = convex_mass(convex, density);
    if (!isfinite(found.inertia))
        return FAIL(error, SCREE_INVALID, "density is %g, which makes the inertia overflow",
                    (double)density);
    *mass = found;
    return SCREE_OK;
}

scree_status scree_convex_get_bounds(const scree_convex *convex, scree_transform at,
                                     scree_aabb *box, scree_disc *disc, scree_error *error)
{
    ENTER_FLOAT_MODE();
    TRY(check_convex(error, "convex", convex));
    TRY(check_transform(error, "at", at));
    scree_convex placed = {0};
    convex_place(convex, at, (vec2){0, 0}, &placed);
    aabb bounds = convex_bounds(placed);
    if (box)
        *box = (scree_aabb){{bounds.min_x, bounds.min_y}, {bounds.max_x, bounds.max_y}};
    if (disc)
        *disc = convex_bounding_disc(&placed, bounds);
    return SCREE_OK;
}
