#include "scene/file.h"

#include "scene/error.h"
#include "scene/scene.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static scree_status too_large(scree_error *error)
{
    return SCENE_ERROR(error, SCREE_LIMIT, NULL, "the file is larger than the limit of %d MB",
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

scree_status scene_read_file(const char *path, char **text, size_t *length, scree_error *error)
{
    if (strcmp(path, "-") == 0)
        return read_all(stdin, text, length, error);
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return INVALID(error, NULL, "%s", strerror(errno));
    scree_status status = read_all(stream, text, length, error);
    (void)fclose(stream);
    return status;
}
