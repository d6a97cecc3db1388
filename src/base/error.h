/* Filling the caller's error record. */
#pragma once

#include <scree/base.h>

#include <stdatomic.h>
#include <stdbool.h>

/* Describes a failure in `error`, which may be null. */
__attribute__((format(printf, 3, 4), cold)) void
error_describe(scree_error *error, scree_status status, const char *format, ...);

/* The same as an expression whose value is `status`. */
#define FAIL(error, status, ...) (error_describe(error, status, __VA_ARGS__), (status))

static inline scree_status fail_no_memory(scree_error *error)
{
    return FAIL(error, SCREE_NO_MEMORY, "out of memory");
}

/* Puts "array[index]" before the path that begins the message. */
__attribute__((cold)) void error_locate(scree_error *error, const char *array, uint32_t index);

static inline scree_status fail_within(scree_error *error, scree_status status, const char *array,
                                       uint32_t index)
{
    if (status != SCREE_NO_MEMORY)
        error_locate(error, array, index);
    return status;
}

/* Of the failures that threads report, keeps the one with the lowest index. A zeroed one has none.
 */
typedef struct first_failure {
    atomic_bool locked;
    scree_error error;
} first_failure;

__attribute__((cold)) void failure_report(first_failure *first, const scree_error *error);

/* Returns from the calling function if the call fails. */
#define TRY(call)                    \
    do {                             \
        scree_status tried = (call); \
        if (tried != SCREE_OK)       \
            return tried;            \
    } while (0)
