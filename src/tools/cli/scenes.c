#include "cli/commands.h"
#include "scene/scene.h"

static outcome list_scenes(const command *self, int argc, char **argv)
{
    const command_option options[] = {{0}};
    outcome result;
    if (!options_parse(self, options, argc, argv, NULL, &result))
        return result;
    for (size_t i = 0; scene_builtin_at(i); i++) {
        const scene_builtin *builtin = scene_builtin_at(i);
        printf("%-11s%6u  %s\n", builtin->name, builtin->bodies, builtin->summary);
    }
    return DONE;
}

const command scenes_command = {
    .name = "scenes",
    .summary = "List the built-in scenes",
    .details = "Each line has a name, the default for --bodies, and what happens.\n",
    .run = list_scenes,
};
