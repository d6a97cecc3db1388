#include "cli/source.h"

#include <stdlib.h>
#include <string.h>

outcome scene_source_keep(scene_source *source)
{
    scree_error error;
    return scene_read_source(source->name, &source->file, &error) == SCREE_OK
               ? DONE
               : complain_of(input_title(source->name), &error);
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
            return COMPLAIN(BAD_INPUT, "%s: --set %s", input_title(source->name), error->message);
    }
    return complain_of(input_title(source->name), error);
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
        input_title(source->name), source->bodies.given ? "--bodies" : "--seed");
}

outcome live_scene_open(live_scene *live, const scene_source *source, const scree_world_def *base)
{
    *live = (live_scene){.name = input_title(source->name)};
    scene *s = &live->description;
    outcome result = load(s, source);
    if (result != DONE)
        return result;
    if (source->steps.given)
        s->settings.steps = (uint32_t)source->steps.value;
    if (source->no_sleep)
        s->settings.sleep = false;

    scree_world_def def;
    scree_world_def_init(&def, sizeof def);
    def = base ? *base : def;
    def.grid_cell_size /= s->settings.units_per_meter;
    scree_error error;
    if (scene_instantiate(s, &def, &live->instance, &error) == SCREE_OK)
        return DONE;
    scene_free(s);
    return complain_of_scene(source, &error);
}

void live_scene_close(live_scene *live)
{
    scene_instance_destroy(&live->instance);
    scene_free(&live->description);
}
