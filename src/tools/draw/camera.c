#include "draw/camera.h"

/* In points per unit. A fit may go further, for a scene in very small or very large units. */
static const float LEAST_ZOOM = 1e-6F, GREATEST_ZOOM = 1e9F, GREATEST_FIT = 1e20F;

vec2 camera_unproject(const camera *c, vec2 point)
{
    vec2 offset = camera_orient(c, vec2_sub(point, vec2_scale(c->size, 0.5F)));
    return vec2_add(c->center, vec2_scale(offset, 1 / c->scale));
}

scree_aabb camera_bounds(const camera *c)
{
    vec2 half = vec2_scale(c->size, 0.5F / c->scale);
    return (scree_aabb){vec2_sub(c->center, half), vec2_add(c->center, half)};
}

scree_convex camera_project_convex(const camera *c, const scree_convex *world)
{
    scree_convex shown = {.count = world->count, .radius = world->radius * c->scale};
    for (uint32_t i = 0; i < 8; i++)
        shown.vertices[i] = camera_project(c, world->vertices[i]);
    return shown;
}

scree_convex camera_project_local(const camera *c, const scree_convex *local, scree_transform at)
{
    scree_convex world = *local;
    for (uint32_t i = 0; i < world.count; i++)
        world.vertices[i] = vec2_transform(at, world.vertices[i]);
    return camera_project_convex(c, &world);
}

void camera_fit(camera *c, scree_aabb box, vec2 room)
{
    vec2 span = vec2_sub(box.max, box.min);
    c->center = vec2_add(box.min, vec2_scale(span, 0.5F));
    c->scale = fminf(fminf(room.x / span.x, room.y / span.y), GREATEST_FIT);
}

void camera_pan(camera *c, vec2 points)
{
    c->center = vec2_sub(c->center, vec2_scale(camera_orient(c, points), 1 / c->scale));
}

void camera_zoom(camera *c, vec2 about, float factor)
{
    vec2 held = camera_unproject(c, about);
    c->scale = fminf(fmaxf(c->scale * factor, fminf(c->scale, LEAST_ZOOM)),
                     fmaxf(c->scale, GREATEST_ZOOM));
    camera_pan(c, vec2_sub(about, camera_project(c, held)));
}
