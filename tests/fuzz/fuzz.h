/* What the libFuzzer targets share. A target is NAME.c, seeds/NAME/ and a name in meson.build. */
#pragma once

#include <scree/scree.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define require(condition) ((condition) ? (void)0 : broken(#condition, __FILE__, __LINE__))

static inline void broken(const char *condition, const char *file, int line)
{
    fprintf(stderr, "%s:%d: not true: %s\n", file, line, condition);
    abort();
}

/* Any input may be refused, but only with a reason. `error` must start zeroed. */
static inline bool accepted(scree_status status, const scree_error *error)
{
    if (status == SCREE_OK)
        return true;
    require(error->status == status && status != SCREE_NO_MEMORY);
    require(error->message[0] && memchr(error->message, '\0', sizeof error->message));
    return false;
}
