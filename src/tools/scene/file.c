#include "scene/file.h"

#include "scene/error.h"
#include "scene/scene.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

scree_status scene_file_too_large(scree_error *error)
{
    return SCENE_ERROR(error, SCREE_LIMIT, NULL, "the file is larger than the limit of %u MB",
                       SCENE_MAX_FILE_BYTES >> 20);
}

scree_status scene_open_file(const char *path, FILE **stream, scree_error *error)
{
    *stream = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    if (!*stream)
        return INVALID(error, NULL, "%s", strerror(errno));
    struct stat file;
    if (fstat(fileno(*stream), &file) == 0 && file.st_size > SCENE_MAX_FILE_BYTES)
        return scene_file_too_large(error);
    return SCREE_OK;
}

void scene_close_file(FILE *stream)
{
    if (stream && stream != stdin)
        (void)fclose(stream);
}

static scree_status read_all(FILE *stream, char **text, size_t *length, scree_error *error)
{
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
    return scene_file_too_large(error);
}

scree_status scene_read_file(const char *path, char **text, size_t *length, scree_error *error)
{
    FILE *stream = NULL;
    scree_status status = scene_open_file(path, &stream, error);
    if (status == SCREE_OK)
        status = read_all(stream, text, length, error);
    scene_close_file(stream);
    return status;
}
