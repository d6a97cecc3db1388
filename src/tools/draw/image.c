#include "draw/image.h"

#include <cairo-svg.h>

void set_source_colour(cairo_t *cairo, colour colour)
{
    cairo_set_source_rgba(cairo, (colour >> 16 & 255) / 255.0, (colour >> 8 & 255) / 255.0,
                          (colour & 255) / 255.0, 1 - (colour >> 24) / 255.0);
}

cairo_t *image_cairo(image *im)
{
    if (im->is_gathering) {
        set_source_colour(im->cairo, im->gathered);
        cairo_fill(im->cairo);
    }
    im->is_gathering = false;
    return im->cairo;
}

/* Every polygon is given the same winding, or two that overlap would cancel out. */
static void add_polygon(cairo_t *cairo, const vec2 *corners, int count)
{
    bool reversed = polygon_area(corners, count) < 0;
    cairo_new_sub_path(cairo);
    for (int i = 0; i < count; i++) {
        vec2 corner = corners[reversed ? count - 1 - i : i];
        cairo_line_to(cairo, (double)corner.x, (double)corner.y);
    }
    cairo_close_path(cairo);
}

static void fill(canvas *self, const vec2 *corners, int count, colour colour)
{
    image *im = (image *)self;
    add_polygon(colour == im->gathered ? im->cairo : image_cairo(im), corners, count);
    im->is_gathering = true;
    im->gathered = colour;
}

static void stroke(canvas *self, const vec2 *corners, int count, float width, colour colour)
{
    cairo_t *cairo = image_cairo((image *)self);
    add_polygon(cairo, corners, count);
    set_source_colour(cairo, colour);
    cairo_set_line_width(cairo, (double)width);
    cairo_stroke(cairo);
}

static cairo_status_t write_bytes(void *stream, const unsigned char *bytes, unsigned count)
{
    (void)fwrite(bytes, 1, count, stream);
    return ferror(stream) ? CAIRO_STATUS_WRITE_ERROR : CAIRO_STATUS_SUCCESS;
}

void image_open(image *im, image_format format, vec2 size, float density, FILE *stream)
{
    cairo_surface_t *surface;
    if (format != IMAGE_SVG) {
        surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)(density * size.x),
                                             (int)(density * size.y));
        cairo_surface_set_device_scale(surface, (double)density, (double)density);
    } else {
        surface = cairo_svg_surface_create_for_stream(write_bytes, stream, (double)size.x,
                                                      (double)size.y);
        cairo_svg_surface_set_document_unit(surface, CAIRO_SVG_UNIT_PX);
    }
    *im = (image){.canvas = {fill, stroke, size, .least_outlined = 2},
                  .cairo = cairo_create(surface),
                  .stream = stream,
                  .format = format};
    cairo_surface_destroy(surface); /* the context holds it */
    cairo_set_line_join(im->cairo, CAIRO_LINE_JOIN_ROUND);
}

const char *image_failure(image *im)
{
    cairo_status_t status = cairo_status(image_cairo(im));
    return status == CAIRO_STATUS_SUCCESS ? NULL : cairo_status_to_string(status);
}

uint32_t *image_pixels(image *im)
{
    cairo_surface_t *surface = cairo_get_target(image_cairo(im));
    cairo_surface_flush(surface);
    return (void *)cairo_image_surface_get_data(surface);
}

const char *image_close(image *im)
{
    cairo_t *cairo = image_cairo(im);
    cairo_surface_t *surface = cairo_get_target(cairo);
    cairo_status_t status = cairo_status(cairo);
    if (im->format == IMAGE_PNG && status == CAIRO_STATUS_SUCCESS)
        status = cairo_surface_write_to_png_stream(surface, write_bytes, im->stream);
    cairo_surface_finish(surface);
    if (status == CAIRO_STATUS_SUCCESS)
        status = cairo_surface_status(surface);
    cairo_destroy(cairo);
    return status == CAIRO_STATUS_SUCCESS ? NULL : cairo_status_to_string(status);
}
