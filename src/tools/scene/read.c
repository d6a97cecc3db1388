/* From a JSON tree to a scene. This checks the structure; the library checks the physics when the
 * scene is put in a world. */
#include "scene/read.h"

#include "scene/bodies.h"
#include "scene/fill.h"
#include "scene/ignored.h"
#include "scene/joints.h"
#include "scene/top_level.h"

static scree_status read_scene(scene *s, const top_level *top, const scene_choices *choices,
                               scree_error *error)
{
    scree_status status = top_level_apply(top, &s->settings, error);
    if (status != SCREE_OK)
        return status;
    const json_node *bodies = top_level_value(top, "bodies"), *fills = top_level_value(top, "fill");
    if (!bodies && !fills)
        return INVALID(error, NULL, "bodies is missing; a scene needs a list of them");
    status = read_list(s, bodies, AT_KEY(NULL, "bodies"), read_body, error);
    /* Before the fills, so that neither can name a copy. */
    if (status == SCREE_OK)
        status =
            read_list(s, top_level_value(top, "joints"), AT_KEY(NULL, "joints"), read_joint, error);
    if (status == SCREE_OK)
        status = read_list(s, top_level_value(top, "ignore"), AT_KEY(NULL, "ignore"),
                           read_ignored_pair, error);
    if (status == SCREE_OK && fills)
        status = read_fills(s, fills, AT_KEY(NULL, "fill"), choices, error);
    return status;
}

scree_status scene_from_json(scene *out, const json_node *root, const scene_choices *choices,
                             scree_error *error)
{
    *out = scene_empty();
    top_level top;
    scree_status status = top_level_read(&top, root, choices, error);
    if (status == SCREE_OK)
        status = read_scene(out, &top, choices, error);
    top_level_free(&top);
    if (status != SCREE_OK)
        scene_free(out);
    return status;
}
