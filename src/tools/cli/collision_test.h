/* Two shapes of a scene, and the result of the library's separating axis test on them. */
#pragma once

#include "cli/source.h"

#include <scree/outline.h>

typedef struct tested_shape {
    scree_convex *pieces;
    uint32_t count;
    scree_transform at;
} tested_shape;

typedef struct collision_test {
    tested_shape shapes[2];
    scree_pieces_result result;
    scree_axis *axes;
    uint32_t least; /* the axis of least overlap */
    bool y_down;
} collision_test;

/* Tests the first shapes of the first two bodies. Whatever the result, call collision_test_free. */
outcome collision_test_run(collision_test *test, const live_scene *live);
void collision_test_free(collision_test *test);

typedef struct sentence {
    char text[160];
} sentence;

sentence collision_test_summary(const collision_test *test);
