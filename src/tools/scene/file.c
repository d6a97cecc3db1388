#include "scene/file.h"

#include "scene/error.h"
#include "scene/scene.h"

#include <errno.h>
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
