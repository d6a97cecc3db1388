/* The program's commands, each in the file of its name. */
#pragma once

#include "cli/options.h"

extern const command run_command, stress_command, scenes_command, export_command,
    broadphase_command;
extern const command collide_command, decompose_command, view_command;
