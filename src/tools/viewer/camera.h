/* From the world, with y up, to the window, in points with y down. */
#pragma once

#include "draw/vec2.h"

#include <scree/geometry.h>

typedef struct camera {
    vec2 size;   /* of the part of the window that shows the world */
    vec2 center; /* in the world */
    float scale; /* points per unit */
} camera;

static inline vec2 camera_project(const camera *c, vec2 world)
{
    return (vec2){c->size.x / 2 + (world.x - c->center.x) * c->scale,
                  c->size.y / 2 - (world.y - c->center.y) * c->scale};
}

static inline scree_aabb aabb_joined(scree_aabb a, scree_aabb b)
{
    return (scree_aabb){{lesser(a.min.x, b.min.x), lesser(a.min.y, b.min.y)},
                        {larger(a.max.x, b.max.x), larger(a.max.y, b.max.y)}};
}

vec2 camera_unproject(const camera *c, vec2 point);
scree_aabb camera_bounds(const camera *c);
scree_convex camera_project_convex(const camera *c, const scree_convex *world);

void camera_fit(camera *c, scree_aabb subject);
void camera_pan(camera *c, vec2 points);
/* What is under the point `about` stays there. */
void camera_zoom(camera *c, vec2 about, float factor);
