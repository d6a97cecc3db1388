/* The scene that a command works on. */
#pragma once

#include "cli/options.h"
#include "scene/read.h"

typedef struct scene_source {
    const char *name;
    optional_number bodies, seed, steps;
    text_list settings;
    bool no_sleep;
    json_node *file; /* after scene_source_keep */
} scene_source;

/* The rows of an option table that fill a source. */
/* clang-format off */
#define SOURCE_OPTIONS(source)                                               \
    {"bodies", "the size of a built-in scene, or of a file's fills",         \
     .number = &(source)->bodies, .min = 1, .max = SCENE_MAX_BODIES},        \
    {"seed", "the random seed of a built-in scene or a fill (default 1)",    \
     .number = &(source)->seed, .max = UINT64_MAX},                          \
    {"set", "override a top-level key of the scene; may be repeated",        \
     .settings = &(source)->settings},                                       \
    {"steps", "how many steps to take (default: the scene's own)",           \
     .number = &(source)->steps, .max = SCENE_MAX_STEPS},                    \
    {"no-sleep", "turn off the scene's sleep setting", .flag = &(source)->no_sleep}
/* clang-format on */

#define SOURCE_DETAILS \
    "SCENE is a built-in name (see 'scree scenes'), a scene file, or - for standard input.\n"

/* Reads the file now and keeps it, so that the source and its copies can be opened many
 * times, even if it is a pipe. Whatever the result, call scene_source_free. A source that is opened
 * once needs neither. */
outcome scene_source_keep(scene_source *source);
void scene_source_free(scene_source *source);

/* The file that no output may replace, or null for a built-in scene. */
static inline const char *scene_source_path(const scene_source *source)
{
    return scene_builtin_named(source->name) ? NULL : source->name;
}

typedef struct live_scene {
    const char *name; /* for messages */
    scene description;
    scene_instance instance;
} live_scene;

/* Loads the scene and puts it in a world. `base` is as for scene_instantiate, but that its cell
 * size is in the scene's units. After a failure there is nothing to close. */
outcome live_scene_open(live_scene *live, const scene_source *source, const scree_world_def *base);
void live_scene_close(live_scene *live);
