#include "cli/commands.h"
#include "cli/source.h"

static outcome export_scene(const command *self, int argc, char **argv)
{
    scene_source source = {0};
    const command_option options[] = {SOURCE_OPTIONS(&source), {0}};
    outcome result;
    if (!options_parse(self, options, argc, argv, &source.name, &result))
        return result;

    /* Putting it in a world proves that what is written will run. */
    live_scene live;
    result = live_scene_open(&live, &source, NULL);
    if (result != DONE)
        return result;
    const scene *s = &live.description;
    if (s->body_count > SCENE_MAX_BODIES || s->joint_count > SCENE_MAX_BODIES)
        result = COMPLAIN(BAD_INPUT,
                          "%s has %u bodies and %u joints; a scene file holds up to %d of each",
                          live.name, s->body_count, s->joint_count, SCENE_MAX_BODIES);
    else
        scene_write(s, stdout);
    live_scene_close(&live);
    return result;
}

const command export_command = {
    .name = "export",
    .operand = "SCENE",
    .summary = "Write a scene file to standard output",
    .details = SOURCE_DETAILS "Running the file gives the same hash as running SCENE.\n",
    .run = export_scene,
};
