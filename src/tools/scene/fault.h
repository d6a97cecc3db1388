/* Describing what is wrong with a scene, and where. */
#pragma once

#include <scree/base.h>

/* A path into a scene file. Each link lives on the stack of the function that visits it, and
 * becomes text only if something fails. The file as a whole is the null place. */
typedef struct place {
    const struct place *parent;
    const char *key; /* null for an element of a list */
    size_t index;
} place;

#define AT_KEY(within, name) (&(const place){.parent = (within), .key = (name)})
#define AT_INDEX(within, i) (&(const place){.parent = (within), .index = (i)})

/* Writes the path, then the text as it is. `error` may be null. */
__attribute__((format(printf, 4, 5), cold)) void scene_describe_fault(scree_error *error,
                                                                      scree_status status,
                                                                      const place *at,
                                                                      const char *format, ...);

/* The same as an expression whose value is `status`. */
#define FAULT(error, status, ...) (scene_describe_fault(error, status, __VA_ARGS__), (status))
#define INVALID(error, ...) FAULT(error, SCREE_INVALID, __VA_ARGS__)
#define NO_MEMORY(error) FAULT(error, SCREE_NO_MEMORY, NULL, "out of memory")
