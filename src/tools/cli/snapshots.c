#include "cli/snapshots.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

outcome snapshot_write(const live_scene *live, const output *out)
{
    uint64_t size = 0;
    (void)scree_world_save(live->instance.world, NULL, 0, &size, NULL);
    void *bytes = malloc(size);
    if (!bytes)
        return COMPLAIN(FAILED, "out of memory");
    (void)scree_world_save(live->instance.world, bytes, size, &size, NULL);
    (void)fwrite(bytes, 1, size, out->stream);
    free(bytes);
    return output_check(out);
}

/* The file is mapped, so a huge one that is not a snapshot is refused after reading one page. */
static outcome restore_file(scree_world *world, const char *path)
{
    struct stat file;
    int descriptor = open(path, O_RDONLY | O_NONBLOCK);
    if (descriptor < 0)
        return COMPLAIN(BAD_INPUT, "%s: %s", path, strerror(errno));
    void *bytes = MAP_FAILED;
    if (fstat(descriptor, &file) == 0 && S_ISREG(file.st_mode))
        bytes = mmap(NULL, (size_t)file.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    close(descriptor);
    if (bytes == MAP_FAILED)
        return COMPLAIN(BAD_INPUT, "%s: it is empty, or not an ordinary file", path);
    scree_error error;
    scree_status status = scree_world_restore(world, bytes, (uint64_t)file.st_size, &error);
    munmap(bytes, (size_t)file.st_size);
    return status == SCREE_OK ? DONE : complain_of(path, &error);
}

/* A hash of everything that a step never changes. 0 if the world lacks one of the scene's bodies.
 */
static uint64_t fingerprint(const live_scene *live)
{
    scree_stats stats;
    scree_world_get_stats(live->instance.world, &stats, sizeof stats);
    uint64_t hash = stats.bodies + 1;
    for (uint32_t i = 0; i < live->description.body_count; i++) {
        scree_body_state state;
        if (scree_body_get_state(live->instance.world, live->instance.bodies[i], &state,
                                 sizeof state, NULL))
            return 0;
        bool is_static = state.type == SCREE_BODY_STATIC;
        const float numbers[] = {state.mass,
                                 state.inertia,
                                 (float)state.shape_count,
                                 (float)state.type,
                                 is_static ? state.center.x : 0,
                                 is_static ? state.center.y : 0};
        uint32_t bits[sizeof numbers / sizeof *numbers];
        memcpy(bits, numbers, sizeof bits);
        for (size_t k = 0; k < sizeof bits / sizeof *bits; k++)
            hash = (hash ^ bits[k]) * 0x100000001b3;
    }
    return hash;
}

outcome snapshot_resume(live_scene *live, const char *path)
{
    uint64_t expected = fingerprint(live);
    outcome result = restore_file(live->instance.world, path);
    if (result != DONE)
        return result;
    if (fingerprint(live) != expected)
        return COMPLAIN(
            BAD_INPUT,
            "%s: it is a snapshot of another scene than %s, or of another --bodies or --seed", path,
            live->name);
    scree_world_def def;
    scree_world_get_def(live->instance.world, &def, sizeof def);
    def.sleep &= live->description.settings.sleep;
    (void)scree_world_set_def(live->instance.world, &def, NULL);
    return DONE;
}
