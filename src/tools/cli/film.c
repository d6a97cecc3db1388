#include "cli/film.h"

#include "cli/encoder.h"
#include "draw/framing.h"
#include "draw/picture.h"

struct film {
    scree_world *world;
    world_renderer renderer;
    camera camera;
    image image;
    encoder encoder;
    bool has_frames;
};

static outcome start(film *f, const live_scene *live, double seconds_between_frames)
{
    scree_aabb frame;
    scree_error error;
    if (frame_world(f->world, &frame, &error) != SCREE_OK)
        return complain_of(live->name, &error);
    const film_format *format = f->encoder.format;
    f->camera = picture_camera(frame, (vec2){format->width, format->height});
    image_open(&f->image, IMAGE_PIXELS, f->camera.size, 1, NULL);
    return encoder_start(&f->encoder, (int)f->camera.size.x, (int)f->camera.size.y,
                         seconds_between_frames);
}

outcome film_open(film **opened, const output *out, const live_scene *live, world_style style,
                  double seconds_between_frames)
{
    film *f = g_new(film, 1);
    *f = (film){.world = live->instance.world, .renderer.style = style};
    style_set_scene(&f->renderer.style, &live->description, &live->instance);
    outcome result = encoder_open(&f->encoder, out);
    if (result == DONE)
        result = start(f, live, seconds_between_frames);
    *opened = result == DONE ? f : NULL;
    return result == DONE ? DONE : film_close(f, result);
}

static outcome draw_frame(film *f)
{
    scree_error error;
    if (picture_draw(&f->image, &f->renderer, f->world, &f->camera, &error) != SCREE_OK)
        return output_check_drawing(f->encoder.out, error.message);
    return output_check_drawing(f->encoder.out, image_failure(&f->image));
}

outcome film_add_frame(film *f)
{
    f->has_frames = true;
    outcome result = draw_frame(f);
    size_t bytes = sizeof(colour) * (size_t)f->camera.size.x * (size_t)f->camera.size.y;
    return result == DONE ? encoder_write(&f->encoder, image_pixels(&f->image), bytes) : result;
}

outcome film_close(film *f, outcome result)
{
    if (!f)
        return result;
    if (result == DONE && !f->has_frames)
        result = film_add_frame(f);
    result = encoder_close(&f->encoder, result);
    if (f->image.cairo)
        (void)image_close(&f->image);
    renderer_free(&f->renderer);
    g_free(f);
    return result;
}
