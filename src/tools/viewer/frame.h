/* One whole frame of a view, on a screen or in a file. */
#pragma once

#include "cli/output.h"
#include "viewer/view.h"

/* On failure, SDL_GetError says why. */
bool frame_draw(view *v, screen *s, vec2 size, float density);

/* A PNG with a pixel to a point. */
outcome frame_write(view *v, vec2 size, const output *out);
