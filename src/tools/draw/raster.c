/* Coverage is exact. Each edge adds the signed area that it cuts from the pixels that it crosses,
 * and a running sum along the row then gives how much of each pixel is inside. */
#include "draw/raster.h"

#include <limits.h>
#include <stdlib.h>

static const float LEAST_OUTLINED = 6; /* pixels. Outlines are most of the cost of a crowd */
static const pixel_range NO_PIXELS = {INT_MAX, 0};

/* An edge on the right border leaves steps in two more columns. */
static float *steps_of_row(const raster *r, int y)
{
    return r->steps + (size_t)y * ((size_t)r->width + 2);
}

static void include(pixel_range *range, int begin, int end)
{
    range->begin = begin < range->begin ? begin : range->begin;
    range->end = end > range->end ? end : range->end;
}

/* The part of an edge that lies in one row, where it spans `left` to `right` and `height`. */
static void add_crossing(raster *r, int y, float left, float right, float height)
{
    float *steps = steps_of_row(r, y), width = (float)r->width;
    int first = (int)lesser(larger(left, 0), width), last = (int)lesser(larger(right, 0), width);
    include(&r->columns[y], first, last + 2);
    float slope = left < right ? height / (right - left) : 0;
    if (left < 0 && right > 0) { /* what is left of the image covers whole rows of it */
        steps[0] -= left * slope;
        height += left * slope;
        left = 0;
    }
    for (int x = first; x < last; x++) {
        float across = (float)(x + 1) - left, part = across * slope;
        steps[x] += part * across / 2;
        steps[x + 1] += part * (1 - across / 2);
        height -= part;
        left = (float)(x + 1);
    }
    float middle = lesser(larger((left + right) / 2 - (float)last, 0), 1);
    steps[last] += height * (1 - middle);
    steps[last + 1] += height * middle;
}

static void add_edge(raster *r, vec2 from, vec2 to, float sign)
{
    vec2 top = vec2_scale(from.y < to.y ? from : to, r->density);
    vec2 bottom = vec2_scale(from.y < to.y ? to : from, r->density);
    float y = larger(top.y, 0), end = lesser(bottom.y, (float)r->height);
    if (!(y < end))
        return;
    sign = from.y < to.y ? sign : -sign;
    float run = (bottom.x - top.x) / (bottom.y - top.y), x = top.x + run * (y - top.y);
    int first = (int)y, row = first;
    for (; y < end; row++) {
        float next_y = lesser((float)(row + 1), end), next_x = top.x + run * (next_y - top.y);
        add_crossing(r, row, lesser(x, next_x), larger(x, next_x), sign * (next_y - y));
        x = next_x;
        y = next_y;
    }
    include(&r->rows, first, row);
}

void raster_flush(raster *r)
{
    float opacity = 1 - (float)(r->gathered >> 24) / 255;
    for (int y = r->rows.begin; y < r->rows.end; y++) {
        float *steps = steps_of_row(r, y), covered = 0;
        uint32_t *pixels = r->pixels + (size_t)y * (size_t)r->width;
        pixel_range columns = r->columns[y];
        for (int x = columns.begin; x < columns.end; x++) {
            covered += steps[x];
            steps[x] = 0;
            /* The extra half of a level keeps rounding errors out of a covered pixel. */
            if (x < r->width)
                pixels[x] = colour_mix(pixels[x], r->gathered,
                                       opacity * lesser(fabsf(covered), 1) + 0.5F / 256);
        }
        r->columns[y] = NO_PIXELS;
    }
    r->rows = NO_PIXELS;
}

static raster *gather(canvas *self, colour colour)
{
    raster *r = (raster *)self;
    if (colour != r->gathered)
        raster_flush(r);
    r->gathered = colour;
    return r;
}

/* Every polygon is given the same winding, or two that overlap would cancel out. */
static void fill(canvas *self, const vec2 *corners, int count, colour colour)
{
    raster *r = gather(self, colour);
    float sign = copysignf(1, polygon_area(corners, count));
    for (int i = 0, before = count - 1; i < count; before = i++)
        add_edge(r, corners[before], corners[i], sign);
}

/* One side of the line is traced forwards and the other backwards, with bevelled joins. */
static void stroke(canvas *self, const vec2 *corners, int count, float width, colour colour)
{
    raster *r = gather(self, colour);
    vec2 last[4], line[4];
    line_corners(corners[count - 1], corners[0], width, last);
    for (int i = 0; i < count; i++) {
        line_corners(corners[i], corners[i + 1 < count ? i + 1 : 0], width, line);
        add_edge(r, last[1], line[0], -1);
        add_edge(r, line[0], line[1], -1);
        add_edge(r, line[2], line[3], -1);
        add_edge(r, line[3], last[2], -1);
        last[1] = line[1];
        last[2] = line[2];
    }
}

bool raster_open(raster *r, uint32_t *pixels, vec2 size, float density)
{
    *r = (raster){.canvas = {fill, stroke, size, LEAST_OUTLINED / density},
                  .width = (int)(density * size.x),
                  .height = (int)(density * size.y),
                  .density = density,
                  .rows = NO_PIXELS};
    r->pixels = pixels;
    r->steps = calloc((size_t)r->height * ((size_t)r->width + 2), sizeof *r->steps);
    r->columns = malloc((size_t)r->height * sizeof *r->columns);
    for (int y = 0; r->columns && y < r->height; y++)
        r->columns[y] = NO_PIXELS;
    return r->steps && r->columns;
}

void raster_close(raster *r)
{
    free(r->steps);
    free(r->columns);
}
