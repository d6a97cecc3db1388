#include "cli/canvas.h"

#include <math.h>
#include <stdio.h>

enum { MAX_ARC_SEGMENTS = 512, MAX_RING = 2 * MAX_ARC_SEGMENTS, MARGIN = 8 };

typedef struct ring {
    int count;
    point at[MAX_RING];
} ring;

colour colour_of(uint32_t rgb)
{
    return (colour){(rgb >> 16) / 255.0, (rgb >> 8 & 255) / 255.0, (rgb & 255) / 255.0};
}

colour colour_mix(colour a, colour b, double share_of_b)
{
    return (colour){a.red + (b.red - a.red) * share_of_b,
                    a.green + (b.green - a.green) * share_of_b,
                    a.blue + (b.blue - a.blue) * share_of_b};
}

void canvas_set_colour(const canvas *c, colour ink)
{
    cairo_set_source_rgb(c->cairo, ink.red, ink.green, ink.blue);
}

point canvas_pixel(const canvas *c, scree_pose pose, scree_vec2 local)
{
    double cosine = cos((double)pose.angle), sine = sin((double)pose.angle);
    double x = (double)pose.position.x + cosine * (double)local.x - sine * (double)local.y;
    double y = (double)pose.position.y + sine * (double)local.x + cosine * (double)local.y;
    return (point){c->width / 2.0 + (x - c->center.x) * c->scale,
                   c->height / 2.0 - (y - c->center.y) * c->scale};
}

static void append(ring *r, point p)
{
    if (r->count < MAX_RING)
        r->at[r->count++] = p;
}

/* The direction of an edge's outward normal. Flipping y has made the ring run the other way. */
static double normal_angle(point from, point to)
{
    return atan2(to.x - from.x, from.y - to.y);
}

/* Each corner is an arc between the normals of its two edges, within a tenth of a pixel. */
static void flatten(const point *corners, uint32_t count, double radius, ring *out)
{
    double segments_per_turn = fmin(MAX_ARC_SEGMENTS, 8 + 7 * sqrt(radius));
    out->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        point corner = corners[i];
        double start = normal_angle(corners[(i + count - 1) % count], corner);
        double turn =
            fabs(remainder(start - normal_angle(corner, corners[(i + 1) % count]), 2 * M_PI));
        if (count == 1)
            turn = 2 * M_PI;
        int segments = radius > 0 ? (int)ceil(segments_per_turn * turn / (2 * M_PI)) : 0;
        for (int k = 0; k <= segments; k++) {
            double angle = k ? start - turn * k / segments : start;
            append(out, (point){corner.x + radius * cos(angle), corner.y + radius * sin(angle)});
        }
    }
}

/* Keeps the part where dot(normal, p) <= limit (Sutherland and Hodgman, 1974). */
static void clip(const ring *in, point normal, double limit, ring *out)
{
    out->count = 0;
    for (int i = 0; i < in->count; i++) {
        point a = in->at[i], b = in->at[(i + 1) % in->count];
        double past_a = normal.x * a.x + normal.y * a.y - limit;
        double past_b = normal.x * b.x + normal.y * b.y - limit;
        if (past_a <= 0)
            append(out, a);
        if ((past_a <= 0) != (past_b <= 0)) {
            double t = past_a / (past_a - past_b);
            append(out, (point){a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t});
        }
    }
}

void canvas_trace(const canvas *c, scree_pose pose, const scree_convex *piece)
{
    point corners[sizeof piece->vertices / sizeof *piece->vertices];
    for (uint32_t i = 0; i < piece->count; i++) {
        corners[i] = canvas_pixel(c, pose, piece->vertices[i]);
        if (!isfinite(corners[i].x + corners[i].y))
            return;
    }
    /* cairo's coordinates are fixed-point, and a wide floor seen from close by overflows them. */
    ring outline, spare;
    flatten(corners, piece->count, (double)piece->radius * c->scale, &outline);
    clip(&outline, (point){-1, 0}, MARGIN, &spare);
    clip(&spare, (point){1, 0}, c->width + MARGIN, &outline);
    clip(&outline, (point){0, -1}, MARGIN, &spare);
    clip(&spare, (point){0, 1}, c->height + MARGIN, &outline);

    cairo_new_sub_path(c->cairo);
    for (int i = 0; i < outline.count; i++)
        cairo_line_to(c->cairo, outline.at[i].x, outline.at[i].y);
    cairo_close_path(c->cairo);
}

cairo_status_t canvas_write(void *stream, const unsigned char *bytes, unsigned count)
{
    return fwrite(bytes, 1, count, stream) == count ? CAIRO_STATUS_SUCCESS
                                                    : CAIRO_STATUS_WRITE_ERROR;
}
