/* Draws a world on any canvas. The program's pictures and the viewer's frames both come from here.
 * What lies outside the camera's view is never listed, so it is not drawn. */
#pragma once

#include "draw/camera.h"
#include "draw/canvas.h"
#include "draw/loads.h"
#include "draw/style.h"

/* Set `style`, and leave the rest zero. Keep it between frames, so that its buffers are reused. */
typedef struct world_renderer {
    world_style style;
    bool holds_scales; /* they do not follow the frames */
    listing listed;
    world_loads loads;
} world_renderer;

/* Finds the top that would suit each quantity that the style shows, or 0. Speeds count only within
 * `view`, which may be null. */
scree_status renderer_measure(world_renderer *r, scree_world *world, const scree_aabb *view,
                              float tops[QUANTITY_COUNT], scree_error *error);

scree_status render_world(world_renderer *r, scree_world *world, const camera *camera, canvas *c,
                          scree_error *error);

void renderer_free(world_renderer *r);
