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

double precise_angle_of(vec2 direction)
{
    double low = (double)lesser(fabsf(direction.x), fabsf(direction.y));
    double high = (double)larger(fabsf(direction.x), fabsf(direction.y));
    /* Past pi/8, measure from the diagonal. Selections are by arithmetic, because the angles of a
     * pile would defeat the branch predictor. */
    double diagonal = low > 0.41421356 * high;
    double t = (low - diagonal * high) / (high + diagonal * low);
    double u = t * t;
    double v = u * u;
    double even = 1 + v * (1.0 / 5 + v * (1.0 / 9 + v * (1.0 / 13 + v * (1.0 / 17))));
    double odd = 1.0 / 3 + v * (1.0 / 7 + v * (1.0 / 11 + v * (1.0 / 15 + v * (1.0 / 19))));
    double angle = diagonal * (PI / 4) + t * (even - u * odd);
    angle = fabs((fabsf(direction.y) > fabsf(direction.x)) * (PI / 2) - angle);
    angle = fabs((direction.x < 0) * PI - angle);
    return copysign(angle, (double)direction.y + 0.0);
}
