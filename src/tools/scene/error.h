/* Describing what is wrong with a scene, and where. */
#pragma once

#include <scree/base.h>

/* A path into a scene file. Each link lives on the stack of the function that visits it, and
 * becomes text only if something fails. A null path is the file as a whole. */
typedef struct key_path {
    const struct key_path *parent;
    const char *key; /* null for an element of a list */
    size_t index;
} key_path;

#define AT_KEY(within, name) (&(const key_path){.parent = (within), .key = (name)})
#define AT_INDEX(within, i) (&(const key_path){.parent = (within), .index = (i)})

/* Writes the path, then the text as it is. `error` may be null. */
__attribute__((format(printf, 4, 5), cold)) void scene_set_error(scree_error *error,
                                                                 scree_status status,
                                                                 const key_path *at,
                                                                 const char *format, ...);

/* The same as an expression whose value is `status`. */
#define SCENE_ERROR(error, status, ...) (scene_set_error(error, status, __VA_ARGS__), (status))
#define INVALID(error, ...) SCENE_ERROR(error, SCREE_INVALID, __VA_ARGS__)
#define NO_MEMORY(error) SCENE_ERROR(error, SCREE_NO_MEMORY, NULL, "out of memory")
