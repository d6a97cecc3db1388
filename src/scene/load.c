/* Finding a scene: among the built-in ones, in a file, or on standard input. */
#include "scene/fault.h"
#include "scene/random.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static scree_status too_large(scree_error *error)
{
    return FAULT(error, SCREE_LIMIT, NULL, "the file is larger than the limit of %d MB",
                 SCENE_MAX_FILE_BYTES >> 20);
}

/* The caller frees `*text`, whatever the result. */
static scree_status read_all(FILE *stream, char **text, size_t *length, scree_error *error)
{
    struct stat file;
    if (fstat(fileno(stream), &file) == 0 && file.st_size > SCENE_MAX_FILE_BYTES)
        return too_large(error);

    /* A pipe has no size to ask for. Each capacity is one byte past a power of two, so the last
     * fills up only if the limit is passed. */
    for (size_t size = 1 << 16; size <= SCENE_MAX_FILE_BYTES; size *= 2) {
        char *grown = realloc(*text, size + 1);
        if (!grown)
            return NO_MEMORY(error);
        *text = grown;
        *length += fread(grown + *length, 1, size + 1 - *length, stream);
        if (ferror(stream))
            return INVALID(error, NULL, "%s", strerror(errno));
        if (feof(stream))
            return SCREE_OK;
    }
    return too_large(error);
}

static scree_status load_stream(scene *out, FILE *stream, scree_error *error)
{
    char *text = NULL;
    size_t length = 0;
    scree_status status = read_all(stream, &text, &length, error);
    if (status == SCREE_OK)
        status = scene_parse(out, text, length, error);
    free(text);
    return status;
}

static scree_status load_builtin(scene *out, const scene_builtin *builtin, uint32_t bodies,
                                 uint64_t seed, scree_error *error)
{
    if (bodies > SCENE_MAX_BODIES)
        return FAULT(error, SCREE_LIMIT, NULL, "%u bodies are past the limit of %d", bodies,
                     SCENE_MAX_BODIES);
    scene_random random;
    random_seed(&random, seed);
    builtin->build(out, bodies ? bodies : builtin->bodies, &random);
    if (!out->out_of_memory)
        return SCREE_OK;
    scene_free(out);
    return NO_MEMORY(error);
}

scree_status scene_load(scene *out, const char *source, uint32_t bodies, uint64_t seed,
                        scree_error *error)
{
    *out = scene_empty();
    const scene_builtin *builtin = scene_builtin_named(source);
    if (builtin)
        return load_builtin(out, builtin, bodies, seed, error);
    if (strcmp(source, "-") == 0)
        return load_stream(out, stdin, error);

    FILE *stream = fopen(source, "rb");
    if (!stream && errno == ENOENT && !strpbrk(source, "./"))
        return INVALID(error, NULL, "no such file or built-in scene; 'scree scenes' lists those");
    if (!stream)
        return INVALID(error, NULL, "%s", strerror(errno));
    scree_status status = load_stream(out, stream, error);
    (void)fclose(stream);
    return status;
}
