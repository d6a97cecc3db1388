/* A scene that is accepted can be stepped, stays finite, and is the same once written and read. */
#include "fuzz.h"

#include "scene/scene.h"

#include <math.h>

enum { STEPS = 3, MOST_SUBSTEPS = 4, MOST_PAIRS = 2000, COPIES = 24 };

static void require_finite(const scene_instance *instance, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        scree_body_state s;
        require(!scree_body_get_state(instance->world, instance->bodies[i], &s, sizeof s, NULL));
        require(isfinite(s.pose.position.x) && isfinite(s.pose.position.y));
        require(isfinite(s.pose.angle) && isfinite(s.velocity.angular));
        require(isfinite(s.velocity.linear.x) && isfinite(s.velocity.linear.y));
        require(isfinite(s.mass) && isfinite(s.inertia));
    }
}

/* 0 if no world can hold it. */
static uint64_t hash_after_steps(scene s)
{
    if (s.settings.substeps > MOST_SUBSTEPS)
        s.settings.substeps = MOST_SUBSTEPS;
    scree_world_def def;
    scree_world_def_init(&def, sizeof def);
    def.max_pairs = MOST_PAIRS;
    scene_instance instance;
    scree_error error = {0};
    if (!accepted(scene_instantiate(&s, &def, &instance, &error), &error))
        return 0;
    for (int i = 0; i < STEPS; i++)
        if (!accepted(scree_world_step(instance.world, s.settings.dt, &error), &error))
            break;
    require_finite(&instance, s.body_count);
    uint64_t hash = scree_world_hash(instance.world);
    scene_instance_destroy(&instance);
    return hash;
}

static scene written_and_read(const scene *s)
{
    char *text = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&text, &length);
    require(stream);
    scene_write(s, stream);
    require(fclose(stream) == 0);
    scene copy;
    require(scene_parse(&copy, text, length, NULL, NULL) == SCREE_OK);
    free(text);
    return copy;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* A fill's own count could be millions. */
    const scene_choices choices = {.bodies = COPIES, .seed = size};
    scene s;
    scree_error error = {0};
    if (!accepted(scene_parse(&s, (const char *)data, size, &choices, &error), &error))
        return 0;
    uint64_t hash = hash_after_steps(s);
    if (hash) {
        scene copy = written_and_read(&s);
        require(hash_after_steps(copy) == hash);
        scene_free(&copy);
    }
    scene_free(&s);
    return 0;
}
