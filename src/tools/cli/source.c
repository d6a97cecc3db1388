#include "cli/source.h"

#include <stdlib.h>
#include <string.h>

outcome live_scene_open(live_scene *live, const scene_source *source, const scree_world_def *base)
{
    *live = (live_scene){.name = strcmp(source->name, "-") == 0 ? "standard input" : source->name};
    if ((source->bodies.given || source->seed.given) && !scene_builtin_named(source->name))
        return COMPLAIN(BAD_INPUT,
                        "%s is not a built-in scene (see 'scree scenes'), so %s cannot apply",
                        live->name, source->bodies.given ? "--bodies" : "--seed");

    scene *s = &live->description;
    scree_error error;
    if (scene_load(s, source->name, (uint32_t)source->bodies.value,
                   source->seed.given ? source->seed.value : 1, &error) != SCREE_OK)
        return complain_of(live->name, &error);
    if (source->steps.given)
        s->settings.steps = (uint32_t)source->steps.value;
    if (source->no_sleep)
        s->settings.sleep = false;

    if (scene_instantiate(s, base, &live->instance, &error) == SCREE_OK)
        return DONE;
    scene_free(s);
    return complain_of(live->name, &error);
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
