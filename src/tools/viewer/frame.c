#include "viewer/frame.h"

#include "cli/canvas.h"
#include "viewer/input.h"

/* A file is drawn in software, at this many times its size, so it is smooth whatever the driver. */
enum { OVERSAMPLING = 3 };

bool frame_draw(view *v, screen *s, vec2 size, float density)
{
    if (!screen_begin(s, size, density))
        return false;
    v->methods->draw(v, s);
    if (v->helping)
        draw_help(s, v->methods->keys, COMMON_KEYS);
    return screen_flush(s);
}

static cairo_status_t write_reduced(const SDL_Surface *large, FILE *stream)
{
    cairo_surface_t *source = cairo_image_surface_create_for_data(large->pixels, CAIRO_FORMAT_RGB24,
                                                                  large->w, large->h, large->pitch);
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, large->w / OVERSAMPLING,
                                                        large->h / OVERSAMPLING);
    cairo_t *cairo = cairo_create(image);
    cairo_scale(cairo, 1.0 / OVERSAMPLING, 1.0 / OVERSAMPLING);
    cairo_set_source_surface(cairo, source, 0, 0);
    cairo_paint(cairo);
    cairo_destroy(cairo);
    cairo_status_t status = cairo_surface_write_to_png_stream(image, canvas_write, stream);
    cairo_surface_destroy(image);
    cairo_surface_destroy(source);
    return status;
}

outcome frame_write(view *v, vec2 size, const output *out)
{
    SDL_Surface *large = SDL_CreateRGBSurfaceWithFormat(
        0, OVERSAMPLING * (int)size.x, OVERSAMPLING * (int)size.y, 32, SDL_PIXELFORMAT_RGB888);
    screen s = {.renderer = large ? SDL_CreateSoftwareRenderer(large) : NULL};
    const char *failure = NULL;
    if (s.renderer && frame_draw(v, &s, size, OVERSAMPLING) && SDL_RenderFlush(s.renderer) == 0) {
        cairo_status_t status = write_reduced(large, out->stream);
        failure = status == CAIRO_STATUS_SUCCESS ? NULL : cairo_status_to_string(status);
    } else {
        failure = SDL_GetError();
    }
    outcome result = output_check(out);
    if (result == DONE && failure)
        result = COMPLAIN(FAILED, "cannot draw %s: %s", out->path, failure);
    screen_close(&s);
    SDL_FreeSurface(large);
    return result;
}
