#include "brute.h"

#include <complex.h>
#include <stdlib.h>

typedef double complex point;

static const double ROUNDING = 3e-5;

/* Each test is a process of its own, and so draws the same numbers every time. */
double uniform(double low, double high)
{
    static unsigned short state[3] = {1, 2, 3};
    return low + (high - low) * erand48(state);
}

static float any(double low, double high, bool on_grid)
{
    double value = uniform(low, high);
    return (float)(on_grid ? ceil(4 * value) / 4 : value);
}

placed any_shape(form form, bool on_grid)
{
    placed out = {
        .at = scree_pose_to_transform((scree_pose){{any(-1, 1, on_grid), any(-1, 1, on_grid)},
                                                   on_grid ? 0 : any(-4, 4, false)})};
    float width = any(0.05, 2, on_grid);
    float height = any(0.05, 1, on_grid);
    if (form == CIRCLE) {
        assert_ok(scree_convex_make_circle(height, &out.shape, NULL));
    } else if (form == BOX) {
        assert_ok(scree_convex_make_box(width, height, &out.shape, NULL));
    } else if (form == CAPSULE) {
        assert_ok(scree_convex_make_capsule(width, height / 2, &out.shape, NULL));
    } else {
        scree_vec2 points[8];
        uint32_t count = (uint32_t)uniform(3, 9);
        for (uint32_t i = 0; i < count; i++) {
            double angle = -2 * M_PI * (i + (on_grid ? 0 : uniform(0, 0.8))) / count;
            points[i] = (scree_vec2){width * (float)cos(angle), height * (float)sin(angle)};
        }
        assert_ok(scree_convex_make_polygon(points, count, &out.shape, NULL));
        out.shape.radius = form == ROUND_POLYGON ? any(0.01, 0.5, on_grid) : 0;
    }
    float offset = any(-0.3, 0.3, on_grid);
    for (uint32_t i = 0; i < out.shape.count; i++)
        out.shape.vertices[i].x += offset;
    return out;
}

placed dot_at(scree_vec2 at)
{
    return (placed){{.count = 1}, {at, {1, 0}}};
}

static point point_of(scree_vec2 a)
{
    return (double)a.x + (double)a.y * (point)I;
}

static point vertex(const placed *p, uint32_t i)
{
    return point_of(p->at.position) + point_of(p->at.rotation) * point_of(p->shape.vertices[i]);
}

double shadow_end(const placed *shape, scree_vec2 axis, double sign)
{
    double most = -HUGE_VAL;
    for (uint32_t i = 0; i < shape->shape.count; i++)
        most = fmax(most, sign * creal(vertex(shape, i) * conj(point_of(axis))));
    return sign * (most + (double)shape->shape.radius);
}

static bool is_boundary(const point *cloud, uint32_t count, point from, point edge)
{
    for (uint32_t k = 0; k < count; k++)
        if (cimag((cloud[k] - from) * conj(edge)) < -1e-13)
            return false;
    return true;
}

double signed_distance(const placed *a, const placed *b)
{
    point cloud[64] = {0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < a->shape.count; i++)
        for (uint32_t j = 0; j < b->shape.count; j++)
            cloud[count++] = vertex(b, j) - vertex(a, i);

    double nearest = cabs(cloud[0]);
    bool inside = count > 2;
    bool flat = true;
    for (uint32_t k = 0; k < count * count; k++) {
        point from = cloud[k / count];
        point edge = cloud[k % count] - from;
        if (edge == 0 || !is_boundary(cloud, count, from, edge) || cabs(edge) < 1e-6)
            continue;
        double share = fmin(1, fmax(0, creal(-from / edge)));
        nearest = flat ? cabs(from + share * edge) : fmin(nearest, cabs(from + share * edge));
        inside &= cimag(-from * conj(edge)) > 0;
        flat = false;
    }
    return (inside ? -nearest : nearest) - (double)a->shape.radius - (double)b->shape.radius;
}

void expect_collision(const placed *a, const placed *b, const scree_collision *found)
{
    double depth = (double)found->depth;
    expect_near(depth, fmax(0, -signed_distance(a, b)), ROUNDING);
    if (!found->point_count) {
        expect_near(depth + cabs(point_of(found->mtv)) + cabs(point_of(found->normal)), 0, 0);
        return;
    }
    point normal = point_of(found->normal);
    expect_near(cabs(normal), 1, ROUNDING);
    expect_near(cabs(point_of(found->mtv) - depth * normal), 0, ROUNDING);
    double a_ends = shadow_end(a, found->normal, 1);
    expect_near(a_ends - shadow_end(b, found->normal, -1), depth, ROUNDING);

    /* Half the depth either way from the deepest point lies each shape's surface. */
    uint32_t deepest = found->point_depths[1] > found->point_depths[0];
    expect_near(found->point_depths[deepest], depth, ROUNDING);
    for (int sign = -1; sign <= 1; sign += 2) {
        point end = point_of(found->points[deepest]) + sign * depth / 2 * normal;
        placed dot = dot_at((scree_vec2){(float)creal(end), (float)cimag(end)});
        expect_near(signed_distance(sign > 0 ? a : b, &dot), 0, 10 * ROUNDING);
    }
}
