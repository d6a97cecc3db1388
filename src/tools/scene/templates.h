/* The bodies that a fill copies. */
#pragma once

#include "scene/records.h"

typedef struct template_set {
    scene description;  /* with every body at the origin */
    scree_aabb *bounds; /* of each body */
    uint32_t *pieces;   /* how many convex pieces each has */
} template_set;

/* Has the library check the bodies, so that an error names a template and never a copy. Whatever
 * the result, call templates_free. */
scree_status templates_read(template_set *set, const scene_settings *settings,
                            const json_node *list, const key_path *at, scree_error *error);
void templates_free(template_set *set);

/* Hands the shapes over to `s`, and has the bodies name them there. */
scree_status templates_move_shapes(template_set *set, scene *s, scree_error *error);

/* The convex pieces of one of a scene's bodies. */
uint32_t count_pieces(const scene_body *body, const scene_instance *made);
