#include "cli/picture.h"

#include "cli/canvas.h"

#include <math.h>
#include <stdlib.h>

enum { WIDTH = 2000, LEAST_HEIGHT = 500, GREATEST_HEIGHT = 1400, SPECK_SIZE = 3 };
enum { CHAIN_WIDTH = 4, JOINT_DOT = 10 };

typedef struct bounds {
    point low, high;
} bounds;

static const bounds no_bounds = {{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}};

typedef struct picture {
    const live_scene *live;
    canvas canvas;
    scree_convex *pieces; /* with room for those of any one shape */
    uint32_t capacity;
    bounds *extents; /* of each body */
    double *scratch; /* a number for each body */
} picture;

static bounds merged(bounds a, bounds b)
{
    return (bounds){{fmin(a.low.x, b.low.x), fmin(a.low.y, b.low.y)},
                    {fmax(a.high.x, b.high.x), fmax(a.high.y, b.high.y)}};
}

static uint32_t read_pieces(const picture *p, uint32_t shape)
{
    const scene_instance *instance = &p->live->instance;
    uint32_t count = 0;
    (void)scree_geometry_get_pieces(instance->world, instance->geometries[shape], p->pieces,
                                    p->capacity, &count, NULL);
    return count;
}

static bounds extent_of(const picture *p, uint32_t index)
{
    static const canvas unit = {.scale = 1};
    const scene_body *body = &p->live->description.bodies[index];
    bounds extent = no_bounds;
    for (uint32_t shape = 0; shape < body->def.shape_count; shape++) {
        uint32_t count = read_pieces(p, body->first_shape + shape);
        for (const scree_convex *piece = p->pieces; piece < p->pieces + count; piece++) {
            for (uint32_t i = 0; i < piece->count; i++) {
                point v = canvas_pixel(&unit, p->live->states[index].pose, piece->vertices[i]);
                double r = (double)piece->radius;
                extent = merged(extent, (bounds){{v.x - r, -v.y - r}, {v.x + r, -v.y + r}});
            }
        }
    }
    return extent;
}

static int ascending(const void *a, const void *b)
{
    const double *x = a, *y = b;
    return *x < *y ? -1 : *x > *y;
}

/* The least and greatest of one coordinate of the dynamic bodies, once the outer 2% are dropped. */
static void trim(const picture *p, bool vertical, double *low, double *high)
{
    size_t count = 0;
    for (uint32_t i = 0; i < p->live->description.body_count; i++) {
        scree_vec2 center = p->live->states[i].center;
        if (p->live->states[i].type == SCREE_BODY_DYNAMIC && isfinite(center.x + center.y))
            p->scratch[count++] = (double)(vertical ? center.y : center.x);
    }
    qsort(p->scratch, count, sizeof *p->scratch, ascending);
    *low = count ? p->scratch[count / 50] : -HUGE_VAL;
    *high = count ? p->scratch[count - 1 - count / 50] : HUGE_VAL;
}

static double span(bounds b)
{
    return fmax(b.high.x - b.low.x, b.high.y - b.low.y);
}

static bool within_reach(bounds a, bounds b, double reach)
{
    return a.low.x <= b.high.x + reach && b.low.x <= a.high.x + reach &&
           a.low.y <= b.high.y + reach && b.low.y <= a.high.y + reach;
}

/* The dynamic bodies but for strays, and the scenery that is near them and not much larger. */
static bounds subject_of(const picture *p)
{
    uint32_t count = p->live->description.body_count;
    bounds crowd, subject = no_bounds;
    trim(p, false, &crowd.low.x, &crowd.high.x);
    trim(p, true, &crowd.low.y, &crowd.high.y);
    for (uint32_t i = 0; i < count; i++) {
        p->extents[i] = extent_of(p, i);
        if ((p->live->states[i].type == SCREE_BODY_DYNAMIC || isinf(span(crowd))) &&
            within_reach(p->extents[i], crowd, span(crowd) / 4))
            subject = merged(subject, p->extents[i]);
    }
    if (!isfinite(span(subject)))
        return (bounds){{-1, -1}, {1, 1}};

    /* A few bodies need more of their surroundings than a crowd does. */
    double reach = span(subject) * (0.5 + 8.0 / count);
    double room = span(subject) * 3 / count;
    bounds setting = {{subject.low.x - room, subject.low.y - room},
                      {subject.high.x + room, subject.high.y + room}};
    for (uint32_t i = 0; i < count; i++)
        if (p->live->states[i].type != SCREE_BODY_DYNAMIC && span(p->extents[i]) < 4 * reach &&
            within_reach(p->extents[i], subject, reach))
            setting = merged(setting, p->extents[i]);
    return setting;
}

static canvas framing(bounds subject, uint32_t bodies)
{
    double margin = span(subject) * (0.03 + 0.5 / (bodies + 1));
    double width = subject.high.x - subject.low.x + 2 * margin;
    double height = subject.high.y - subject.low.y + 2 * margin;
    canvas c = {
        .width = WIDTH,
        .height = (int)fmin(GREATEST_HEIGHT, fmax(LEAST_HEIGHT, WIDTH * height / width)),
        .center = {(subject.low.x + subject.high.x) / 2, (subject.low.y + subject.high.y) / 2},
    };
    c.scale = fmin(c.width / width, c.height / height);
    return c;
}

/* Strata by the order of creation, which show how the bodies have mixed, and a little grain. */
static colour body_colour(const picture *p, uint32_t index)
{
    static const uint32_t strata[] = {0x2f6f8f, 0x3fa7a0, 0xa8d0b0, 0xf2dfa7,
                                      0xf2b05e, 0xe8784d, 0xc24a55};
    scree_body_type type = p->live->states[index].type;
    if (type != SCREE_BODY_DYNAMIC)
        return colour_of(type == SCREE_BODY_STATIC ? 0x394456 : 0x566685);
    size_t last = sizeof strata / sizeof *strata - 1;
    double depth = (double)last * (index + 0.5) / p->live->description.body_count;
    size_t layer = (size_t)depth;
    colour ink =
        colour_mix(colour_of(strata[layer]), colour_of(strata[layer + 1]), depth - (double)layer);
    uint32_t noise = index * 0x9e3779b9;
    noise = (noise ^ noise >> 15) * 0x85ebca6b;
    return colour_mix(ink, colour_of(noise >> 31 ? 0xffffff : 0), (noise >> 23 & 255) / 2000.0);
}

static bool is_chain(const picture *p, uint32_t shape)
{
    return p->live->description.shapes[shape].geometry.type == SCREE_GEOMETRY_CHAIN;
}

/* A chain has no thickness to fill, so its line is drawn wide and light. */
static void draw_chain(const picture *p, uint32_t body, uint32_t shape)
{
    const canvas *c = &p->canvas;
    uint32_t count = read_pieces(p, shape);
    for (uint32_t i = 0; i < count; i++) {
        p->pieces[i].radius = fmaxf(p->pieces[i].radius, (float)(CHAIN_WIDTH / c->scale / 2));
        canvas_trace(c, p->live->states[body].pose, &p->pieces[i]);
    }
    canvas_set_colour(c, colour_mix(body_colour(p, body), colour_of(0xffffff), 0.35));
    cairo_fill(c->cairo);
}

static void draw_body(const picture *p, uint32_t index)
{
    const canvas *c = &p->canvas;
    const scene_body *body = &p->live->description.bodies[index];
    colour ink = body_colour(p, index);
    uint32_t end = body->first_shape + (uint32_t)body->def.shape_count;
    for (uint32_t shape = body->first_shape; shape < end; shape++)
        if (is_chain(p, shape))
            draw_chain(p, index, shape);
    for (uint32_t shape = body->first_shape; shape < end; shape++) {
        uint32_t count = is_chain(p, shape) ? 0 : read_pieces(p, shape);
        for (uint32_t i = 0; i < count; i++)
            canvas_trace(c, p->live->states[index].pose, &p->pieces[i]);
    }
    /* The fill covers the inner half of the stroke, and with it the edges between pieces. A speck
     * is thickened instead of outlined, or it would fade into the sky. */
    if (body->def.type == SCREE_BODY_DYNAMIC) {
        double size = span(p->extents[index]) * c->scale;
        bool speck = size < SPECK_SIZE;
        canvas_set_colour(c, speck ? ink : colour_mix(ink, colour_of(0x10141c), 0.7));
        cairo_set_line_width(c->cairo, speck ? SPECK_SIZE - fmax(size, 0) : fmin(3, size / 8));
        cairo_stroke_preserve(c->cairo);
    }
    canvas_set_colour(c, ink);
    cairo_fill(c->cairo);
}

/* A dot on each anchor, and a line between two that are apart. A dot is small beside its body, so
 * that in a crowd the joints do not hide what they join. */
static void draw_joint(const picture *p, uint32_t index)
{
    const canvas *c = &p->canvas;
    const scene_instance *instance = &p->live->instance;
    scree_joint_state state;
    if (scree_joints_get_states(instance->world, &instance->joints[index], 0, 1, &state,
                                sizeof state, NULL) != SCREE_OK)
        return; /* it broke */
    double size = span(p->extents[p->live->description.joints[index].b]) * c->scale;
    double dot = isfinite(size) ? fmin(JOINT_DOT, size / 5) : JOINT_DOT;
    point a = canvas_pixel(c, (scree_pose){0}, state.anchor_a);
    point b = canvas_pixel(c, (scree_pose){0}, state.anchor_b);
    const point strokes[][2] = {{a, b}, {a, a}, {b, b}};
    for (int i = 0; i < 3; i++) {
        cairo_move_to(c->cairo, strokes[i][0].x, strokes[i][0].y);
        cairo_line_to(c->cairo, strokes[i][1].x, strokes[i][1].y);
        cairo_set_line_width(c->cairo, i ? dot : dot / 3);
        cairo_stroke(c->cairo);
    }
}

static void draw_sky(const canvas *c)
{
    cairo_pattern_t *sky = cairo_pattern_create_linear(0, 0, 0, c->height);
    cairo_pattern_add_color_stop_rgb(sky, 0, 0.05, 0.065, 0.10);
    cairo_pattern_add_color_stop_rgb(sky, 1, 0.10, 0.125, 0.18);
    cairo_set_source(c->cairo, sky);
    cairo_paint(c->cairo);
    cairo_pattern_destroy(sky);
}

static outcome render(picture *p, const output *out)
{
    uint32_t count = p->live->description.body_count;
    canvas *c = &p->canvas;
    *c = framing(subject_of(p), count);
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, c->width, c->height);
    c->cairo = cairo_create(surface);
    cairo_set_line_join(c->cairo, CAIRO_LINE_JOIN_ROUND);
    draw_sky(c);
    for (uint32_t i = 0; i < count; i++)
        draw_body(p, i);
    cairo_set_line_cap(c->cairo, CAIRO_LINE_CAP_ROUND);
    canvas_set_colour(c, colour_of(0xf4f6fa));
    for (uint32_t i = 0; i < p->live->description.joint_count; i++)
        draw_joint(p, i);

    cairo_status_t status = cairo_status(c->cairo);
    if (status == CAIRO_STATUS_SUCCESS)
        status = cairo_surface_write_to_png_stream(surface, canvas_write, out->stream);
    outcome result = output_check(out);
    cairo_destroy(c->cairo);
    cairo_surface_destroy(surface);
    if (result == DONE && status != CAIRO_STATUS_SUCCESS)
        return COMPLAIN(FAILED, "cannot draw %s: %s", out->path, cairo_status_to_string(status));
    return result;
}

outcome picture_write(live_scene *live, const output *out)
{
    outcome result = live_scene_read_states(live);
    if (result != DONE)
        return result;
    picture p = {.live = live};
    uint32_t most = 1;
    for (uint32_t i = 0; i < live->description.shape_count; i++) {
        uint32_t count = read_pieces(&p, i);
        most = count > most ? count : most;
    }
    p.capacity = most;
    p.pieces = calloc(most, sizeof *p.pieces);
    p.extents = calloc((size_t)live->description.body_count + 1, sizeof *p.extents);
    p.scratch = calloc((size_t)live->description.body_count + 1, sizeof *p.scratch);
    result =
        p.pieces && p.extents && p.scratch ? render(&p, out) : COMPLAIN(FAILED, "out of memory");
    free(p.pieces);
    free(p.extents);
    free(p.scratch);
    return result;
}
