/* Setting the copies of a scene's fills in their places. */
#pragma once

#include "scene/obstacles.h"
#include "scene/random.h"
#include "scene/templates.h"

typedef struct fill_def {
    precise_box area;
    uint32_t count;
} fill_def;

/* What lasts from one fill to the next. */
typedef struct filler {
    scene *scene;
    double up; /* the y of a unit step from an area's bottom to its top */
    scene_random random;
    obstacle_list obstacles;
    uint64_t pieces; /* of the scene so far */
} filler;

/* The scene has its own bodies, which are checked here. Whatever the result, call filler_end. */
scree_status filler_begin(filler *f, scene *s, uint64_t seed, scree_error *error);
void filler_end(filler *f);

/* `at` is the fill. The scene takes the templates' shapes. */
scree_status filler_add_copies(filler *f, fill_def def, template_set *templates, const key_path *at,
                               scree_error *error);
