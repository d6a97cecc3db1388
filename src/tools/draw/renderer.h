/* Draws a world on any canvas. The program's pictures and the viewer's frames both come from here.
 * What lies outside the camera's view is never listed, so it is not drawn. */
#pragma once

#include "draw/camera.h"
#include "draw/canvas.h"
#include "draw/style.h"

/* Set `style`, and leave the rest zero. Keep it between frames, so that its buffer is reused. */
typedef struct world_renderer {
    world_style style;
    void *records; /* what the library last listed */
    size_t bytes;
} world_renderer;

scree_status render_world(world_renderer *r, scree_world *world, const camera *camera, canvas *c,
                          scree_error *error);

void renderer_free(world_renderer *r);
