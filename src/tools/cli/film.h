/* A film of a run, a frame at a time. */
#pragma once

#include "cli/output.h"
#include "cli/source.h"
#include "draw/style.h"

typedef struct film film;

/* Call it once the world stands as it will before the first step. `out` is open, and it and `live`
 * outlive the film. After a failure `*opened` is null. */
outcome film_open(film **opened, const output *out, const live_scene *live, world_style style,
                  double seconds_between_frames);

/* Draws the world as it stands. */
outcome film_add_frame(film *f);

/* Frees the film, which may be null. If `result` is DONE, first writes it to its output. A film
 * with no frame yet gets one, since a player cannot open an empty film. */
outcome film_close(film *f, outcome result);
