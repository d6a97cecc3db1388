#include "viewer/frame.h"

#include "draw/image.h"
#include "viewer/input.h"

/* A file is drawn in software, at this many times its size, so it is smooth whatever the driver. */
enum { OVERSAMPLING = 3 };

bool frame_draw(view *v, screen *s, vec2 size, float density)
{
    if (!screen_begin(s, size, density))
        return false;
    v->methods->draw(v, s);
    if (v->shows_help)
        draw_help(s, v->keys, COMMON_KEYS);
    return screen_flush(s);
}

static const char *write_reduced(const SDL_Surface *large, vec2 size, FILE *stream)
{
    cairo_surface_t *source = cairo_image_surface_create_for_data(large->pixels, CAIRO_FORMAT_RGB24,
                                                                  large->w, large->h, large->pitch);
    image im;
    image_open(&im, IMAGE_PNG, size, 1, stream);
    cairo_t *cairo = image_cairo(&im);
    cairo_scale(cairo, 1.0 / OVERSAMPLING, 1.0 / OVERSAMPLING);
    cairo_set_source_surface(cairo, source, 0, 0);
    cairo_paint(cairo);
    cairo_surface_destroy(source);
    return image_close(&im);
}

outcome frame_write(view *v, vec2 size, const output *out)
{
    SDL_Surface *large = SDL_CreateRGBSurfaceWithFormat(
        0, OVERSAMPLING * (int)size.x, OVERSAMPLING * (int)size.y, 32, SDL_PIXELFORMAT_RGB888);
    screen s = {.renderer = large ? SDL_CreateSoftwareRenderer(large) : NULL};
    bool drawn =
        s.renderer && frame_draw(v, &s, size, OVERSAMPLING) && SDL_RenderFlush(s.renderer) == 0;
    outcome result =
        output_check_drawing(out, drawn ? write_reduced(large, size, out->stream) : SDL_GetError());
    screen_close(&s);
    SDL_FreeSurface(large);
    return result;
}
