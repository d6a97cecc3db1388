#include "draw/decomposition.h"

#include "draw/camera.h"
#include "draw/page.h"

enum { LONGER_SIDE = 900, BORDER = 20 };

static camera camera_for(const outline_file *file)
{
    scree_aabb box = EMPTY_AABB;
    for (uint32_t i = 0; i < file->rings.point_count; i++)
        box = aabb_including(box, file->rings.points[i]);
    camera c = {0};
    camera_fit(&c, box, (vec2){LONGER_SIDE, LONGER_SIDE});
    vec2 span = vec2_scale(vec2_sub(box.max, box.min), c.scale);
    c.size = (vec2){roundf(span.x) + 2 * BORDER, roundf(span.y) + 2 * BORDER};
    return c;
}

/* Hues a golden angle apart, so that consecutive pieces differ most. */
static void set_piece_colour(cairo_t *cairo, uint32_t index)
{
    double hue = 2.39996 * index, third = 2 * M_PI / 3;
    cairo_set_source_rgb(cairo, 0.72 + 0.22 * cos(hue), 0.72 + 0.18 * cos(hue - third),
                         0.72 + 0.22 * cos(hue + third));
}

static void add_ring(cairo_t *cairo, const camera *camera, scree_ring ring)
{
    cairo_new_sub_path(cairo);
    for (uint64_t i = 0; i < ring.count; i++) {
        vec2 at = camera_project(camera, ring.points[i]);
        cairo_line_to(cairo, (double)at.x, (double)at.y);
    }
    cairo_close_path(cairo);
}

const char *decomposition_write_svg(const outline_file *file, FILE *stream)
{
    camera camera = camera_for(file);
    image im;
    image_open(&im, IMAGE_SVG, camera.size, 1, stream);
    cairo_t *cairo = image_cairo(&im);
    set_source_colour(cairo, PAGE_BACKGROUND);
    cairo_paint(cairo);

    double line = fmin(2, 40 / sqrt(file->info.piece_count));
    cairo_set_line_width(cairo, line / 2);
    for (uint32_t i = 0; i < file->info.piece_count; i++) {
        add_ring(cairo, &camera, (scree_ring){file->pieces[i].vertices, file->pieces[i].count});
        set_piece_colour(cairo, i);
        cairo_fill_preserve(cairo);
        set_source_colour(cairo, PAGE_SOFT_TEXT);
        cairo_stroke(cairo);
    }
    add_ring(cairo, &camera, (scree_ring){file->rings.points, file->rings.point_count});
    for (uint32_t i = 0; i < file->rings.hole_count; i++)
        add_ring(cairo, &camera, file->rings.holes[i]);
    set_source_colour(cairo, PAGE_TEXT);
    cairo_set_line_width(cairo, line);
    cairo_stroke(cairo);
    return image_close(&im);
}
