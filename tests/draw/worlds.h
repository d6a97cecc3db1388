/* Worlds to draw, from the text of a scene file. */
#pragma once

#include "scene/scene.h"

typedef struct test_world {
    scene description;
    scene_instance instance;
} test_world;

/* The text has single quotes for double ones. */
test_world world_after(const char *text, int steps);
void world_free(test_world *w);
