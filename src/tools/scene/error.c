#include "scene/error.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static void append_path(scree_error *error, const key_path *at)
{
    for (const key_path *written = NULL; written != at;) {
        const key_path *next = at;
        while (next->parent != written)
            next = next->parent;
        size_t used = strlen(error->message), room = sizeof error->message - used;
        if (next->key)
            (void)snprintf(error->message + used, room, "%s%s", written ? "." : "", next->key);
        else
            (void)snprintf(error->message + used, room, "[%zu]", next->index);
        written = next;
    }
}

void scene_set_error(scree_error *error, scree_status status, const key_path *at,
                     const char *format, ...)
{
    if (!error)
        return;
    *error = (scree_error){.status = status};
    append_path(error, at);

    size_t used = strlen(error->message);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->message + used, sizeof error->message - used, format, arguments);
    va_end(arguments);

    /* Messages quote the file, whose text must not drive a terminal. */
    for (char *c = error->message; *c; c++)
        if (iscntrl((unsigned char)*c))
            *c = '?';
}
