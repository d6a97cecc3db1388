/* Trigonometry from the four basic operations, since C libraries differ in the last bit. */
#pragma once

#include "base/vec2.h"

#define PI 3.14159265358979323846

/* (cos, sin) of an angle below 1e9 in size. */
vec2 rotation_of(double angle);

/* The angle of a nonzero vector, in [-pi, pi]. */
double precise_angle_of(vec2 direction);

static inline float angle_of(vec2 direction)
{
    return (float)precise_angle_of(direction);
}

/* The same for many, which is faster. */
void angles_of(const vec2 *directions, uint32_t count, float *angles);
