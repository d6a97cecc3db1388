/* Finding a scene: among the built-in ones, in a file, or on standard input. */
#include "scene/error.h"
#include "scene/file.h"
#include "scene/random.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static scree_status load_builtin(scene *out, const scene_builtin *builtin, uint32_t bodies,
                                 uint64_t seed, scree_error *error)
{
    if (bodies > SCENE_MAX_BODIES)
        return SCENE_ERROR(error, SCREE_LIMIT, NULL, "%u bodies are past the limit of %d", bodies,
                           SCENE_MAX_BODIES);
    scene_random random;
    random_seed(&random, seed);
    out->size = bodies ? bodies : builtin->bodies;
    builtin->build(out, out->size, &random);
    if (!out->out_of_memory)
        return SCREE_OK;
    scene_free(out);
    return NO_MEMORY(error);
}

scree_status scene_read_text(const char *source, char **text, size_t *length, scree_error *error)
{
    if (scene_builtin_named(source))
        return SCREE_OK;
    if (strcmp(source, "-") != 0 && !strpbrk(source, "./") && access(source, F_OK) != 0)
        return INVALID(error, NULL, "no such file or built-in scene; 'scree scenes' lists those");
    return scene_read_file(source, text, length, error);
}

scree_status scene_load(scene *out, const char *source, const scene_choices *choices,
                        scree_error *error)
{
    *out = scene_empty();
    const scene_builtin *builtin = scene_builtin_named(source);
    if (builtin)
        return load_builtin(out, builtin, choices ? choices->bodies : 0,
                            choices ? choices->seed : 1, error);

    char *text = NULL;
    size_t length = 0;
    scree_status status = scene_read_text(source, &text, &length, error);
    if (status == SCREE_OK)
        status = scene_parse(out, text, length, choices, error);
    free(text);
    return status;
}
