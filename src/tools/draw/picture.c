#include "draw/picture.h"

#include "draw/framing.h"
#include "draw/image.h"
#include "draw/renderer.h"

/* In points. */
static const float WIDTH = 1000, LEAST_HEIGHT = 250, GREATEST_HEIGHT = 700;
static const float DENSITY = 2, MARGIN_SHARE = 0.03F;

/* The picture takes the frame's proportions, as far as the limits on its height allow. */
static camera camera_for(scree_aabb frame)
{
    frame = aabb_grown(frame, MARGIN_SHARE * aabb_longer_side(frame));
    vec2 span = vec2_sub(frame.max, frame.min);
    float height = fminf(fmaxf(WIDTH * span.y / span.x, LEAST_HEIGHT), GREATEST_HEIGHT);
    camera c = {.size = {WIDTH, floorf(height)}};
    camera_fit(&c, frame, c.size);
    return c;
}

static void draw_background(cairo_t *cairo, float height)
{
    cairo_pattern_t *gradient = cairo_pattern_create_linear(0, 0, 0, (double)height);
    cairo_pattern_add_color_stop_rgb(gradient, 0, 0.05, 0.065, 0.10);
    cairo_pattern_add_color_stop_rgb(gradient, 1, 0.10, 0.125, 0.18);
    cairo_set_source(cairo, gradient);
    cairo_paint(cairo);
    cairo_pattern_destroy(gradient);
}

const char *picture_write(scree_world *world, world_style style, FILE *stream, scree_error *error)
{
    scree_aabb frame;
    if (frame_world(world, &frame, error) != SCREE_OK)
        return error->message;
    camera camera = camera_for(frame);
    image im;
    image_open(&im, IMAGE_PNG, camera.size, DENSITY, stream);
    draw_background(image_cairo(&im), camera.size.y);
    world_renderer renderer = {.style = style};
    scree_status status = render_world(&renderer, world, &camera, &im.canvas, error);
    renderer_free(&renderer);
    const char *failure = image_close(&im);
    return status == SCREE_OK ? failure : error->message;
}
