/* The options of the commands that draw a world. */
#pragma once

#include "cli/options.h"
#include "draw/style.h"

/* The rows of an option table that fill a world_style. */
/* clang-format off */
#define STYLE_OPTIONS(style)                                                  \
    {"colour", "what colours the bodies: ", .choice = &(style)->colouring,    \
     .choice_name = colouring_name},                                          \
    {"show", "what to draw over them: ", .choices = &(style)->overlays,       \
     .choice_name = overlay_name}
/* clang-format on */
