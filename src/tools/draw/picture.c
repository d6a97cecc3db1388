#include "draw/picture.h"

#include "draw/framing.h"

static const vec2 LARGEST = {1000, 700}; /* in points */
static const float DENSITY = 2, MARGIN_SHARE = 0.03F, FLATTEST = 0.25F;

/* The picture takes the frame's proportions, as far as the limits on its height allow. */
camera picture_camera(scree_aabb frame, vec2 largest)
{
    frame = aabb_grown(frame, MARGIN_SHARE * aabb_longer_side(frame));
    vec2 span = vec2_sub(frame.max, frame.min);
    float height = fminf(largest.x * fmaxf(span.y / span.x, FLATTEST), largest.y);
    camera c = {.size = {largest.x, 2 * floorf(height / 2)}};
    camera_fit(&c, frame, c.size);
    return c;
}

scree_status picture_draw(image *im, world_renderer *renderer, scree_world *world,
                          const camera *camera, scree_error *error)
{
    cairo_t *cairo = image_cairo(im);
    set_source_colour(cairo, COLOUR_BACKGROUND);
    cairo_paint(cairo);
    return render_world(renderer, world, camera, &im->canvas, error);
}

const char *picture_write(scree_world *world, world_style style, FILE *stream, scree_error *error)
{
    scree_aabb frame;
    if (frame_world(world, &frame, error) != SCREE_OK)
        return error->message;
    camera camera = picture_camera(frame, LARGEST);
    image im;
    image_open(&im, IMAGE_PNG, camera.size, DENSITY, stream);
    world_renderer renderer = {.style = style};
    scree_status status = picture_draw(&im, &renderer, world, &camera, error);
    renderer_free(&renderer);
    const char *failure = image_close(&im);
    return status == SCREE_OK ? failure : error->message;
}
