/* Seeded numbers, and the plane in double precision: a point is a complex number, so that turning
 * is a product. */
#pragma once

#include "kernels.h"

#include <complex.h>

typedef double complex point;

#define QUARTER_TURN ((point)I)

static inline point point_of(vec2 a)
{
    return (double)a.x + (double)a.y * QUARTER_TURN;
}

static inline vec2 vec2_of(point a)
{
    return (vec2){(float)creal(a), (float)cimag(a)};
}

static inline double dot(point a, point b)
{
    return creal(a) * creal(b) + cimag(a) * cimag(b);
}

static inline double cross(point a, point b)
{
    return creal(a) * cimag(b) - cimag(a) * creal(b);
}

/* Tests check the baseline against plain C, and wider kernels against the baseline's bits. Those
 * are the ones that SCREE_ISA names, or the widest if this CPU lacks them. */
const kernels *wide_kernels(void);
#define BASELINE kernels_for(SCREE_ISA_BASELINE)
#define WIDE wide_kernels()

/* Each test is a process of its own, and so draws the same numbers on every run. */
double uniform(double low, double high);
float uniform_float(double low, double high);
bool one_in(int count);
point any_direction(void);
point any_point(double radius);
