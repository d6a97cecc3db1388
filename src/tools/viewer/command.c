#include "cli/commands.h"
#include "cli/machine.h"
#include "cli/style_options.h"
#include "viewer/sat_view.h"
#include "viewer/scene_view.h"
#include "viewer/window.h"

#include <string.h>

static outcome open_view(const scene_source *source, const scree_world_def *base, world_style style,
                         view **opened)
{
    if (strcmp(source->name, "sat") != 0)
        return scene_view_open(source, base, style, opened);
    if (source->bodies.given || source->seed.given || source->steps.given || source->no_sleep ||
        source->settings.count)
        return COMPLAIN(BAD_INPUT, "sat is not a scene, so a scene's options cannot apply");
    return sat_view_open(opened);
}

static outcome view_scene(const command *self, int argc, char **argv)
{
    scene_source source = {0};
    machine_choices machine = {0};
    optional_number frames = {0};
    world_style style = style_default();
    output screenshot = {0};
    const command_option options[] = {
        SOURCE_OPTIONS(&source),
        MACHINE_OPTIONS(&machine),
        STYLE_OPTIONS(&style),
        {"frames", "quit after this many frames", .number = &frames, .max = SCENE_MAX_STEPS},
        {"screenshot", "write the last frame as a PNG", .path = &screenshot.path},
        {0},
    };
    outcome result;
    if (!options_parse(self, options, argc, argv, &source.name, &result))
        return result;
    const scree_world_def def = machine_def(&machine);
    view *v = NULL;
    result = open_view(&source, &def, style, &v);
    if (result != DONE)
        return result;

    result = outputs_open(&screenshot, 1, scene_source_path(&source));
    if (result == DONE)
        result = window_show(v, frames, &screenshot);
    v->methods->destroy(v);
    return outputs_finish(&screenshot, 1, result);
}

const command view_command = {
    .name = "view",
    .operand = "SCENE",
    .summary = "Watch a scene in a window, or step through one collision",
    .details = SOURCE_DETAILS "'scree view sat' steps through the separating axis test.\n"
                              "'scree view platformer' is a level to run and jump through.\n"
                              "A scene pauses at --steps, and without that runs on. H lists the "
                              "keys.\n",
    .run = view_scene,
};
