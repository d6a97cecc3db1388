#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

void error_describe(scree_error *error, scree_status status, const char *format, ...)
{
    if (!error)
        return;
    *error = (scree_error){.status = status};
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

void error_locate(scree_error *error, const char *array, uint32_t index)
{
    if (!error)
        return;
    scree_error inner = *error;
    /* A message about the element as a whole has an empty path, and so starts with a space. */
    const char *dot = inner.message[0] == ' ' ? "" : ".";
    error_describe(error, inner.status, "%s[%u]%s%s", array, index, dot, inner.message);
    error->index = index;
}

void failure_report(first_failure *first, const scree_error *error)
{
    while (atomic_exchange(&first->locked, true)) {
    }
    if (first->error.status == SCREE_OK || error->index < first->error.index)
        first->error = *error;
    first->locked = false;
}
