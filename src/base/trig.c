#include "base/trig.h"

/* Both are Taylor series, on a range small enough that they are exact to a float. */

vec2 rotation_of(double angle)
{
    double quarters = floor(angle * (2 / PI) + 0.5);
    double x = angle - quarters * (PI / 2);
    double cosine = 1;
    double sine = 1;
    for (int n = 12; n > 0; n -= 2) {
        cosine = 1 - cosine * x * x / (n * (n - 1));
        sine = 1 - sine * x * x / (n * (n + 1));
    }
    vec2 rotation = {(float)cosine, (float)(sine * x)};
    for (int64_t turn = (int64_t)quarters & 3; turn > 0; turn--)
        rotation = (vec2){0 - rotation.y, rotation.x};
    return rotation;
}

/* Compiler vectors, which every target has. They select without branches, which the angles of a
 * pile would defeat. */
typedef double two_doubles __attribute__((vector_size(16)));
typedef int64_t two_masks __attribute__((vector_size(16)));

static inline two_doubles when(two_masks mask, two_doubles a)
{
    return (two_doubles)(mask & (two_masks)a);
}

static inline two_doubles size_of(two_doubles a)
{
    return when((two_masks){INT64_MAX, INT64_MAX}, a);
}

static inline two_doubles both(double a)
{
    return (two_doubles){a, a};
}

static inline two_doubles two_angles(vec2 a, vec2 b)
{
    two_doubles x = {(double)a.x, (double)b.x};
    two_doubles y = {(double)a.y, (double)b.y};
    two_masks is_steep = (two_masks)(size_of(y) > size_of(x));
    two_doubles low = when(is_steep, size_of(x)) + when(~is_steep, size_of(y));
    two_doubles high = when(is_steep, size_of(y)) + when(~is_steep, size_of(x));
    /* Past pi/8, measure from the diagonal. */
    two_masks diagonal = (two_masks)(low > 0.41421356 * high);
    two_doubles t = (low - when(diagonal, high)) / (high + when(diagonal, low));
    two_doubles u = t * t;
    two_doubles v = u * u;
    two_doubles even = 1 + v * (1.0 / 5 + v * (1.0 / 9 + v * (1.0 / 13 + v * (1.0 / 17))));
    two_doubles odd = 1.0 / 3 + v * (1.0 / 7 + v * (1.0 / 11 + v * (1.0 / 15 + v * (1.0 / 19))));
    two_doubles angle = when(diagonal, both(PI / 4)) + t * (even - u * odd);
    angle = size_of(when(is_steep, both(PI / 2)) - angle);
    angle = size_of(when((two_masks)(x < 0), both(PI)) - angle);
    return (two_doubles)((two_masks)angle | ((two_masks)(y < 0) & INT64_MIN));
}

double precise_angle_of(vec2 direction)
{
    return two_angles(direction, direction)[0];
}

void angles_of(const vec2 *directions, uint32_t count, float *angles)
{
    for (uint32_t i = 0; i < count; i += 2) {
        uint32_t next = i + (i + 1 < count);
        two_doubles two = two_angles(directions[i], directions[next]);
        angles[i] = (float)two[0];
        angles[next] = (float)two[1];
    }
}
