#include "cli/source.h"

#include <stdlib.h>
#include <string.h>

static const char *title_of(const scene_source *source)
{
    return strcmp(source->name, "-") == 0 ? "standard input" : source->name;
}

outcome scene_source_keep(scene_source *source)
{
    scree_error error;
    return scene_read_source(source->name, &source->file, &error) == SCREE_OK
               ? DONE
               : complain_of(title_of(source), &error);
}

void scene_source_free(scene_source *source)
{
    free(source->file);
    source->file = NULL;
}

/* A message begins with the path of what is at fault, and so with its top-level key. */
static outcome complain_of_scene(const scene_source *source, const scree_error *error)
{
    for (uint32_t i = 0; i < source->settings.count; i++) {
        const char *setting = source->settings.values[i];
        size_t length = strcspn(setting, "=");
        if (strncmp(error->message, setting, length) == 0 && strchr(" .[:", error->message[length]))
            return COMPLAIN(BAD_INPUT, "%s: --set %s", title_of(source), error->message);
    }
    return complain_of(title_of(source), error);
}

static outcome load(scene *s, const scene_source *source)
{
    const scene_choices choices = {.bodies = (uint32_t)source->bodies.value,
                                   .seed = source->seed.given ? source->seed.value : 1,
                                   .settings = source->settings.values,
                                   .setting_count = source->settings.count};
    scree_error error;
    if ((source->file ? scene_from_json(s, source->file, &choices, &error)
                      : scene_load(s, source->name, &choices, &error)) != SCREE_OK)
        return complain_of_scene(source, &error);
    if (s->size || !(source->bodies.given || source->seed.given))
        return DONE;
    scene_free(s);
    return COMPLAIN(
        BAD_INPUT,
        "%s is not a built-in scene and has no fill that makes bodies, so %s cannot apply",
        title_of(source), source->bodies.given ? "--bodies" : "--seed");
}

outcome live_scene_open(live_scene *live, const scene_source *source, const scree_world_def *base)
{
    *live = (live_scene){.name = title_of(source)};
    scene *s = &live->description;
    outcome result = load(s, source);
    if (result != DONE)
        return result;
    if (source->steps.given)
        s->settings.steps = (uint32_t)source->steps.value;
    if (source->no_sleep)
        s->settings.sleep = false;

    scree_error error;
    if (scene_instantiate(s, base, &live->instance, &error) == SCREE_OK)
        return DONE;
    scene_free(s);
    return complain_of_scene(source, &error);
}

outcome live_scene_read_states(live_scene *live)
{
    uint32_t count = live->description.body_count;
    if (!live->states)
        live->states = calloc((size_t)count + 1, sizeof *live->states);
    if (!live->states)
        return COMPLAIN(FAILED, "out of memory");
    scree_error error;
    if (scree_bodies_get_states(live->instance.world, live->instance.bodies, sizeof(scree_body),
                                count, live->states, sizeof *live->states, &error) != SCREE_OK)
        return COMPLAIN(FAILED, "%s: %s", live->name, error.message);
    return DONE;
}

void live_scene_close(live_scene *live)
{
    free(live->states);
    scene_instance_destroy(&live->instance);
    scene_free(&live->description);
}
