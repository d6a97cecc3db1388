#include "base/range.h"

void describe_range(scree_error *error, const char *name, const char *field, float value, float low,
                    float high)
{
    const char *rule = NULL;
    if (isnan(value) || (isinf(value) && isfinite(high)))
        rule = "be finite";
    else if (value <= 0 && low > 0)
        rule = "be positive";
    else if (value < 0 && low == 0)
        rule = "not be negative";
    if (rule)
        error_describe(error, SCREE_INVALID, "%s%s is %g; it must %s", name, field, (double)value,
                       rule);
    else
        error_describe(error, SCREE_INVALID, "%s%s is %g; it must be from %g to %g", name, field,
                       (double)value, (double)low, (double)high);
}
