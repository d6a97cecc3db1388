#include "viewer/camera.h"

static const float LEAST_SCALE = 1e-6F, GREATEST_SCALE = 1e7F;

/* The share of the window that a subject fills, which leaves room for a heading and a toolbar. */
static const vec2 FILL = {0.92F, 0.76F};

static float allowed_scale(float scale)
{
    return fminf(fmaxf(scale, LEAST_SCALE), GREATEST_SCALE);
}

vec2 camera_unproject(const camera *c, vec2 point)
{
    return (vec2){c->center.x + (point.x - c->size.x / 2) / c->scale,
                  c->center.y - (point.y - c->size.y / 2) / c->scale};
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

void camera_fit(camera *c, scree_aabb subject)
{
    vec2 span = vec2_sub(subject.max, subject.min);
    c->center = vec2_add(subject.min, vec2_scale(span, 0.5F));
    c->scale = allowed_scale(fminf(FILL.x * c->size.x / span.x, FILL.y * c->size.y / span.y));
}

void camera_pan(camera *c, vec2 points)
{
    c->center.x -= points.x / c->scale;
    c->center.y += points.y / c->scale;
}

void camera_zoom(camera *c, vec2 about, float factor)
{
    vec2 held = camera_unproject(c, about);
    c->scale = allowed_scale(c->scale * factor);
    camera_pan(c, vec2_sub(about, camera_project(c, held)));
}
