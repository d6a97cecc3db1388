/* The scene that a command works on. */
#pragma once

#include "cli/options.h"
#include "scene/scene.h"

typedef struct scene_source {
    const char *name;
    optional_number bodies, seed, steps;
    bool no_sleep;
} scene_source;

/* The rows of an option table that fill a source. */
/* clang-format off */
#define SOURCE_OPTIONS(source)                                               \
    {"bodies", "the size of a built-in scene", .number = &(source)->bodies,  \
     .min = 1, .max = SCENE_MAX_BODIES},                                     \
    {"seed", "the random seed of a built-in scene (default 1)",              \
     .number = &(source)->seed, .max = UINT64_MAX},                          \
    {"steps", "how many steps to take (default: the scene's own)",           \
     .number = &(source)->steps, .max = SCENE_MAX_STEPS},                    \
    {"no-sleep", "turn off the scene's sleep setting", .flag = &(source)->no_sleep}
/* clang-format on */

#define SOURCE_DETAILS \
    "SCENE is a built-in name (see 'scree scenes'), a scene file, or - for standard input.\n"

typedef struct live_scene {
    const char *name; /* for messages */
    scene description;
    scene_instance instance;
    scree_body_state *states; /* one for each body, as of the last live_scene_read_states */
} live_scene;

/* Loads the scene and puts it in a world. After a failure there is nothing to close. */
outcome live_scene_open(live_scene *live, const scene_source *source, const scree_world_def *base);
outcome live_scene_read_states(live_scene *live);
void live_scene_close(live_scene *live);
