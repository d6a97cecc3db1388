/* Finding a scene: among the built-in ones, in a file, or on standard input. */
#include "scene/random.h"
#include "scene/read.h"
#include "scene/top_level.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const scene_choices USUAL = {.seed = 1};

static scree_status build(scene *out, const scene_builtin *builtin, const top_level *top,
                          const scene_choices *choices, scree_error *error)
{
    for (const field *f = settings_fields; f->name; f++)
        if (f->kind == FIELD_STRUCTURE && top_level_value(top, f->name))
            return INVALID(error, AT_KEY(NULL, f->name),
                           " is not a setting of a built-in scene; --bodies sets its size, and "
                           "'scree export' makes it a file");
    if (choices->bodies > SCENE_MAX_BODIES)
        return SCENE_ERROR(error, SCREE_LIMIT, NULL, "%u bodies are past the limit of %d",
                           choices->bodies, SCENE_MAX_BODIES);
    scene_random random;
    random_seed(&random, choices->seed);
    out->size = choices->bodies ? choices->bodies : builtin->bodies;
    builtin->build(out, out->size, &random);
    return out->out_of_memory ? NO_MEMORY(error) : top_level_apply(top, &out->settings, error);
}

static scree_status load_builtin(scene *out, const scene_builtin *builtin,
                                 const scene_choices *choices, scree_error *error)
{
    top_level top;
    scree_status status = top_level_read(&top, NULL, choices, error);
    if (status == SCREE_OK)
        status = build(out, builtin, &top, choices, error);
    top_level_free(&top);
    if (status != SCREE_OK)
        scene_free(out);
    return status;
}

scree_status scene_read_source(const char *source, json_node **root, scree_error *error)
{
    *root = NULL;
    if (scene_builtin_named(source))
        return SCREE_OK;
    if (strcmp(source, "-") != 0 && !strpbrk(source, "./") && access(source, F_OK) != 0)
        return INVALID(error, NULL, "no such file or built-in scene; 'scree scenes' lists those");
    return json_parse_file(source, root, error);
}

scree_status scene_load(scene *out, const char *source, const scene_choices *choices,
                        scree_error *error)
{
    *out = scene_empty();
    choices = choices ? choices : &USUAL;
    json_node *root;
    scree_status status = scene_read_source(source, &root, error);
    if (status == SCREE_OK)
        status = root ? scene_from_json(out, root, choices, error)
                      : load_builtin(out, scene_builtin_named(source), choices, error);
    free(root);
    return status;
}

scree_status scene_parse(scene *out, const char *text, size_t length, const scene_choices *choices,
                         scree_error *error)
{
    *out = scene_empty();
    json_node *root;
    scree_status status = json_parse(text, length, &root, error);
    if (status == SCREE_OK)
        status = scene_from_json(out, root, choices ? choices : &USUAL, error);
    free(root);
    return status;
}
