#include "api/batch_arrays.h"

#include <stdio.h>

scree_status check_batch_output(const scree_batch *batch, const char *name, const void *array,
                                uint32_t count, scree_strides strides, size_t size,
                                scree_error *error)
{
    TRY(check_output(error, name, array, count, strides.item, size));
    if (!count || batch->copies == 1 || strides.copy >= offset_in(strides, 0, count - 1) + size ||
        (strides.copy >= size && strides.item >= offset_in(strides, batch->copies - 1, 0) + size))
        return SCREE_OK;
    return FAIL(error, SCREE_INVALID, "%s has strides of %u and %u, so its copies overlap", name,
                strides.copy, strides.item);
}

scree_status fail_in_copy(scree_error *error, scree_status status, const char *array, uint32_t copy,
                          uint32_t item)
{
    char name[64];
    (void)snprintf(name, sizeof name, "%s[%u]", array, copy);
    error_locate(error, name, item);
    error->index = copy;
    return status;
}
