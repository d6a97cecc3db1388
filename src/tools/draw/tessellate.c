#include "draw/tessellate.h"

#include <string.h>

static const float TURN = 6.2831853F;

/* A circle with a radius under this many points is drawn as an octagon, which needs no sines. */
static const float SMALL_RADIUS = 3;
static const vec2 OCTAGON[8] = {{1, 0},  {0.7071F, 0.7071F},   {0, 1},  {-0.7071F, 0.7071F},
                                {-1, 0}, {-0.7071F, -0.7071F}, {0, -1}, {0.7071F, -0.7071F}};

/* A chord of angle t misses its arc by r t^2 / 8, so the count grows as the root of r. */
static float corners_per_turn(float radius)
{
    return lesser(4 + 5 * sqrtf(radius), MAX_CORNERS - 32);
}

/* Writes `count` points, from `radial` onwards, each turned by `step` from the last. */
static int add_arc(vec2 center, vec2 radial, float step, int count, vec2 *corners)
{
    vec2 turn = {cosf(step), sinf(step)};
    for (int i = 0; i < count; i++) {
        corners[i] = vec2_add(center, radial);
        radial = vec2_rotate(turn, radial);
    }
    return count;
}

/* A camera may have reversed the winding. */
static int tessellate_rounded(const scree_convex *shape, vec2 *corners)
{
    int count = 0;
    const vec2 *v = shape->vertices;
    float turning = copysignf(1, polygon_area(v, (int)shape->count));
    for (uint32_t i = 0, n = shape->count; i < n; i++) {
        vec2 in = vec2_sub(v[i], v[(i + n - 1) % n]), out = vec2_sub(v[(i + 1) % n], v[i]);
        float angle = atan2f(fabsf(vec2_cross(in, out)), vec2_dot(in, out));
        int steps = 1 + (int)(corners_per_turn(shape->radius) * angle / TURN);
        if (count + steps < MAX_CORNERS)
            count += add_arc(v[i], vec2_with_length(vec2_perp(in), -turning * shape->radius),
                             turning * angle / (float)steps, steps + 1, corners + count);
    }
    return count;
}

int tessellate(const scree_convex *shape, vec2 *corners)
{
    if (shape->count == 1 && shape->radius < SMALL_RADIUS) {
        for (int i = 0; i < 8; i++)
            corners[i] = vec2_add(shape->vertices[0], vec2_scale(OCTAGON[i], shape->radius));
        return 8;
    }
    if (shape->count == 1) {
        int count = (int)corners_per_turn(shape->radius);
        return add_arc(shape->vertices[0], (vec2){shape->radius, 0}, TURN / (float)count, count,
                       corners);
    }
    if (shape->radius > 0)
        return tessellate_rounded(shape, corners);
    memcpy(corners, shape->vertices, sizeof shape->vertices);
    return (int)shape->count;
}
