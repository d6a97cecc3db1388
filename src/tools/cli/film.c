#include "cli/film.h"

#include "cli/encoder.h"
#include "draw/framing.h"
#include "draw/picture.h"
#include "draw/preview.h"

#include <string.h>

/* The share of the way to the needed frame that is left after each step. */
static const double CAMERA_LAG = 0.85;

struct film {
    scree_world *world;
    picture picture;
    encoder encoder;
    uint64_t frames, previewed_frames;
    scree_aabb shown, needed; /* neither ever shrinks, so the camera cannot jitter */
    float widening;           /* the share of the way from one to the other that each frame goes */
};

static outcome start(film *f, const live_scene *live, world_style style,
                     double seconds_between_frames)
{
    const scene_settings *settings = &live->description.settings;
    preview ahead;
    scree_error error;
    if (preview_run(f->world, settings, style, &ahead, &error) != SCREE_OK)
        return complain_of(live->name, &error);
    double steps_per_frame = seconds_between_frames / (double)settings->dt;
    f->previewed_frames = (uint64_t)llround(ahead.steps / steps_per_frame);
    f->widening = (float)(1 - pow(CAMERA_LAG, steps_per_frame));
    f->shown = f->needed = ahead.frame;
    memcpy(style.scales, ahead.scales, sizeof style.scales);

    const film_format *format = f->encoder.format;
    const char *failure = picture_open(&f->picture, style, f->shown,
                                       (picture_size){{format->width, format->height}, 1}, NULL);
    if (failure)
        return output_check_drawing(f->encoder.out, failure);
    return encoder_start(&f->encoder, f->picture.raster.width, f->picture.raster.height,
                         seconds_between_frames);
}

outcome film_open(film **opened, const output *out, const live_scene *live, world_style style,
                  double seconds_between_frames)
{
    film *f = g_new0(film, 1);
    f->world = live->instance.world;
    outcome result = encoder_open(&f->encoder, out);
    if (result == DONE)
        result = start(f, live, style, seconds_between_frames);
    *opened = result == DONE ? f : NULL;
    return result == DONE ? DONE : film_close(f, result);
}

/* The camera and the scales stand still for as far as the preview saw, and then follow. */
static const char *draw_frame(film *f, scree_error *error)
{
    bool previewed = f->frames++ < f->previewed_frames;
    f->picture.renderer.holds_scales = previewed;
    if (!previewed && frame_widen(f->world, &f->needed, error) != SCREE_OK)
        return error->message;
    f->shown = (scree_aabb){vec2_mix(f->shown.min, f->needed.min, f->widening),
                            vec2_mix(f->shown.max, f->needed.max, f->widening)};
    picture_aim(&f->picture, f->shown);
    return picture_draw(&f->picture, f->world, error);
}

outcome film_add_frame(film *f)
{
    scree_error error;
    const char *failure = draw_frame(f, &error);
    if (failure)
        return output_check_drawing(f->encoder.out, failure);
    const raster *r = &f->picture.raster;
    return encoder_write(&f->encoder, image_pixels(&f->picture.image),
                         sizeof *r->pixels * (size_t)r->width * (size_t)r->height);
}

outcome film_close(film *f, outcome result)
{
    if (!f)
        return result;
    if (result == DONE && !f->frames)
        result = film_add_frame(f);
    result = encoder_close(&f->encoder, result);
    if (f->picture.image.cairo)
        (void)picture_close(&f->picture);
    g_free(f);
    return result;
}
