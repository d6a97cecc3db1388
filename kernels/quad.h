/* One 16-byte record as a vector, for passes that treat its four fields alike. */
#pragma once

#include "lanes.h"

typedef simde__m128 quad;

INLINE quad quad_load(const void *from)
{
    return simde_mm_loadu_ps(from);
}

INLINE void quad_store(void *to, quad a)
{
    simde_mm_storeu_ps(to, a);
}

INLINE quad quad_of(float x, float y, float z, float w)
{
    return simde_mm_setr_ps(x, y, z, w);
}

INLINE quad quad_add(quad a, quad b)
{
    return simde_mm_add_ps(a, b);
}

INLINE quad quad_sub(quad a, quad b)
{
    return simde_mm_sub_ps(a, b);
}

INLINE quad quad_mul(quad a, quad b)
{
    return simde_mm_mul_ps(a, b);
}
