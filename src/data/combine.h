/* How two shapes' coefficients make that of their contact. kernels/pack.c has this in lanes. */
#pragma once

#include <scree/world.h>

#include "base/vec2.h"

static inline float combined(scree_combine_rule rule, float a, float b)
{
    switch (rule) {
    case SCREE_COMBINE_GEOMETRIC_MEAN:
        return sqrtf(a * b);
    case SCREE_COMBINE_MEAN:
        return (a + b) * 0.5F;
    case SCREE_COMBINE_MIN:
        return lesser(a, b);
    case SCREE_COMBINE_MAX:
        return larger(a, b);
    default:
        return a * b;
    }
}
