/* The command in a build without SDL2. */
#include "cli/commands.h"

static outcome refuse(const command *self, int argc, char **argv)
{
    (void)self, (void)argc, (void)argv;
    return COMPLAIN(FAILED, "this build has no viewer: install SDL2 and configure with "
                            "-Dviewer=enabled, or draw a scene with 'scree run SCENE --png FILE'");
}

const command view_command = {
    .name = "view",
    .operand = "SCENE",
    .summary = "Watch a scene in a window (not in this build)",
    .run = refuse,
};
