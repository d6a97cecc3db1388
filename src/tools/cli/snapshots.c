#include "cli/snapshots.h"

#include <errno.h>
#include <scree/snapshot.h>
#include <stdlib.h>
#include <string.h>

outcome snapshot_write(const scree_world *world, const output *out)
{
    uint64_t size = 0;
    (void)scree_world_save(world, NULL, 0, &size, NULL);
    void *bytes = malloc(size);
    if (!bytes)
        return COMPLAIN(FAILED, "out of memory");
    (void)scree_world_save(world, bytes, size, &size, NULL);
    (void)fwrite(bytes, 1, size, out->stream);
    free(bytes);
    return output_check(out);
}

/* Reads on only while the library wants more, so an endless stream of something else is refused
 * after one block. The caller frees `*bytes`. */
static outcome restore_stream(scree_world *world, FILE *stream, const char *title, char **bytes)
{
    for (size_t size = 0, room = 1 << 16;; room *= 2) {
        char *grown = realloc(*bytes, room);
        if (!grown)
            return COMPLAIN(FAILED, "out of memory");
        *bytes = grown;
        size += fread(grown + size, 1, room - size, stream);
        if (ferror(stream) || !size)
            return COMPLAIN(BAD_INPUT, "%s: %s", title,
                            ferror(stream) ? strerror(errno) : "it is empty");
        scree_error error;
        if (scree_world_restore(world, grown, size, &error) == SCREE_OK)
            return DONE;
        if (feof(stream) || !strstr(error.message, "truncated"))
            return complain_of(title, &error);
    }
}

outcome snapshot_restore(scree_world *world, const char *path)
{
    FILE *stream = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    if (!stream)
        return COMPLAIN(BAD_INPUT, "%s: %s", path, strerror(errno));
    char *bytes = NULL;
    outcome result = restore_stream(world, stream, input_title(path), &bytes);
    free(bytes);
    if (stream != stdin)
        (void)fclose(stream);
    return result;
}
