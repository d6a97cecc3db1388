/* Checking that numbers are in range. A message starts with the name of the one at fault. */
#pragma once

#include "base/arithmetic.h"
#include "base/error.h"
#include "base/position.h"

#include <float.h>

__attribute__((cold)) void describe_range(scree_error *error, const char *name, const char *field,
                                          float value, float low, float high);

static inline scree_status check_field(scree_error *error, const char *name, const char *field,
                                       float value, float low, float high)
{
    if (value >= low && value <= high)
        return SCREE_OK;
    describe_range(error, name, field, value, low, high);
    return SCREE_INVALID;
}

static inline scree_status check_range(scree_error *error, const char *name, float value, float low,
                                       float high)
{
    return check_field(error, name, "", value, low, high);
}

static inline scree_status check_size(scree_error *error, const char *name, float value,
                                      float limit)
{
    return check_range(error, name, value, -limit, limit);
}

static inline scree_status check_vector(scree_error *error, const char *name, vec2 value,
                                        float limit)
{
    TRY(check_field(error, name, ".x", value.x, -limit, limit));
    return check_field(error, name, ".y", value.y, -limit, limit);
}

/* A double that is too large for a float is described as the largest one. */
static inline float narrowed(double value)
{
    return fabs(value) <= DBL_MAX && fabs(value) > (double)FLT_MAX
               ? (float)copysign((double)FLT_MAX, value)
               : (float)value;
}

static inline scree_status check_position(scree_error *error, const char *name, position value,
                                          float limit)
{
    return check_vector(error, name, (vec2){narrowed(value.x), narrowed(value.y)}, limit);
}

/* A point of a definition, which is measured from that definition's `offset`. */
static inline scree_status check_offset_point(scree_error *error, const char *name, vec2 point,
                                              position offset, float limit)
{
    TRY(check_vector(error, name, point, limit));
    if (!(fabs(offset.x) <= DBL_MAX && fabs(offset.y) <= DBL_MAX))
        return check_position(error, "offset", offset, limit);
    return check_position(error, name, position_add(offset, point), limit);
}

static inline scree_status check_count(scree_error *error, const char *name, int64_t value,
                                       int64_t low, int64_t high)
{
    if (value >= low && value <= high)
        return SCREE_OK;
    return FAIL(error, SCREE_INVALID, "%s is %lld; it must be from %lld to %lld", name,
                (long long)value, (long long)low, (long long)high);
}

static inline scree_status check_flags(scree_error *error, uint32_t flags, uint32_t known)
{
    if (flags & ~known)
        return FAIL(error, SCREE_INVALID, "flags is %#x, which has an unknown bit", flags);
    return SCREE_OK;
}
