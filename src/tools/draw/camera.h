/* Maps the world to a canvas, in points with y down. */
#pragma once

#include "draw/vec2.h"

#include <scree/geometry.h>
#include <stdbool.h>

typedef struct camera {
    vec2 size;   /* of the viewport, in points */
    vec2 center; /* in the world */
    float scale; /* points per unit */
    bool y_down; /* in the world too */
} camera;

/* Turns a direction in the world into one on the canvas, or back. Only this knows which way y goes.
 */
static inline vec2 camera_orient(const camera *c, vec2 direction)
{
    return (vec2){direction.x, c->y_down ? direction.y : -direction.y};
}

static inline vec2 camera_project(const camera *c, vec2 world)
{
    vec2 offset = camera_orient(c, vec2_scale(vec2_sub(world, c->center), c->scale));
    return vec2_add(vec2_scale(c->size, 0.5F), offset);
}

vec2 camera_unproject(const camera *c, vec2 point);
/* The part of the world that is in the viewport. */
scree_aabb camera_bounds(const camera *c);
scree_convex camera_project_convex(const camera *c, const scree_convex *world);
/* The same for a shape that is given in a body's coordinates. */
scree_convex camera_project_local(const camera *c, const scree_convex *local, scree_transform at);

/* Centres `box`, as large as fits in `room`, which is in points. */
void camera_fit(camera *c, scree_aabb box, vec2 room);
void camera_pan(camera *c, vec2 points);
/* What is under the point `about` stays there. */
void camera_zoom(camera *c, vec2 about, float factor);
