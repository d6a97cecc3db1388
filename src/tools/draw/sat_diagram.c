#include "draw/sat_diagram.h"

#include <stdbool.h>

/* In line widths. The projections lie on either side of the axis, and their overlap on it. */
static const float BAR_WIDTH = 3.5F, BAR_OFFSET = 4;

const char *axis_source_name(scree_axis_source source)
{
    static const char *const names[] = {"face of A", "face of B", "nearest points"};
    return names[source];
}

vec2 diagram_support(const diagram_shape *shape, vec2 direction)
{
    vec2 best = shape->at.position;
    float farthest = -INFINITY;
    for (const scree_convex *piece = shape->pieces; piece < shape->pieces + shape->count; piece++) {
        for (uint32_t i = 0; i < piece->count; i++) {
            vec2 point = vec2_add(vec2_transform(shape->at, piece->vertices[i]),
                                  vec2_scale(direction, piece->radius));
            float reach = vec2_dot(point, direction);
            best = reach > farthest ? point : best;
            farthest = larger(farthest, reach);
        }
    }
    return best;
}

static vec2 tested_support(diagram_shape shape, vec2 direction)
{
    if (shape.tested) {
        shape.pieces = shape.tested;
        shape.count = 1;
    }
    return diagram_support(&shape, direction);
}

axis_line sat_axis_line(const sat_diagram *d, const scree_axis *axis, float clearance)
{
    vec2 shown = camera_orient(&d->camera, axis->axis);
    vec2 across = camera_orient(&d->camera, vec2_scale(vec2_perp(shown), shown.x > 0 ? 1 : -1));
    float reach = larger(vec2_dot(diagram_support(&d->shapes[0], across), across),
                         vec2_dot(diagram_support(&d->shapes[1], across), across));
    return (axis_line){axis->axis, across, reach + clearance};
}

vec2 axis_line_at(axis_line line, float position)
{
    return vec2_add(vec2_scale(line.along, position), vec2_scale(line.across, line.offset));
}

static void fill_pieces(const sat_diagram *d, diagram_shape shape, colour colour)
{
    for (uint32_t i = 0; i < shape.count; i++) {
        scree_convex piece = camera_project_local(&d->camera, &shape.pieces[i], shape.at);
        canvas_fill_convex(d->canvas, &piece, colour);
    }
}

static void stroke_pieces(const sat_diagram *d, diagram_shape shape, float width, colour colour)
{
    for (uint32_t i = 0; i < shape.count; i++) {
        scree_convex piece = camera_project_local(&d->camera, &shape.pieces[i], shape.at);
        canvas_stroke_convex(d->canvas, &piece, width, colour);
    }
}

void sat_draw_shape(const sat_diagram *d, int side)
{
    diagram_shape shape = d->shapes[side];
    colour colour = d->theme->shapes[side];
    fill_pieces(d, shape, colour_faded(colour, 0.25F));
    if (shape.count == 1) {
        stroke_pieces(d, shape, d->line, colour);
        return;
    }
    /* The edges between pieces stay faint, and the tested piece stands out. */
    stroke_pieces(d, shape, d->line / 2, colour_faded(colour, 0.3F));
    if (shape.tested)
        stroke_pieces(d, (diagram_shape){shape.tested, 1, .at = shape.at}, d->line, colour);
}

void sat_draw_ghost(const sat_diagram *d, diagram_shape shape, colour colour)
{
    fill_pieces(d, shape, colour_faded(colour, 0.05F));
    stroke_pieces(d, shape, d->line / 2, colour_faded(colour, shape.count == 1 ? 0.55F : 0.2F));
}

/* The point of the canvas that is `lanes` line widths across from a position on the axis. */
static vec2 beside_axis(const sat_diagram *d, axis_line line, float position, float lanes)
{
    vec2 across = camera_orient(&d->camera, line.across);
    return vec2_add(camera_project(&d->camera, axis_line_at(line, position)),
                    vec2_scale(across, lanes * d->line));
}

static void draw_projection(const sat_diagram *d, axis_line line, int side, const float range[2])
{
    colour colour = d->theme->shapes[side];
    float lane = side ? BAR_OFFSET : -BAR_OFFSET;
    vec2 low = tested_support(d->shapes[side], vec2_scale(line.along, -1));
    vec2 high = tested_support(d->shapes[side], line.along);
    vec2 from = beside_axis(d, line, range[0], lane), to = beside_axis(d, line, range[1], lane);
    canvas_dashes(d->canvas, camera_project(&d->camera, low), from, d->line / 2, colour);
    canvas_dashes(d->canvas, camera_project(&d->camera, high), to, d->line / 2, colour);
    canvas_line(d->canvas, from, to, BAR_WIDTH * d->line, colour);
}

float sat_draw_axis(const sat_diagram *d, const scree_axis *axis, axis_line line)
{
    /* The bar is the shorter of the two moves that separate the projections. */
    bool forwards = axis->a[1] - axis->b[0] <= axis->b[1] - axis->a[0];
    float from = axis->a[forwards], to = axis->b[!forwards], middle = (from + to) / 2;
    float reach = 4 * vec2_length(d->camera.size) / d->camera.scale;
    canvas_line(d->canvas, beside_axis(d, line, middle - reach, 0),
                beside_axis(d, line, middle + reach, 0), 0.6F * d->line, d->theme->axis);
    draw_projection(d, line, 0, axis->a);
    draw_projection(d, line, 1, axis->b);

    colour colour = axis->overlap > 0 ? d->theme->overlap : d->theme->gap;
    canvas_line(d->canvas, beside_axis(d, line, from, 0), beside_axis(d, line, to, 0),
                BAR_WIDTH * d->line, colour);
    if (axis->overlap <= 0) /* the line that passes between the shapes */
        canvas_dashes(d->canvas, beside_axis(d, line, middle, 0),
                      beside_axis(d, line, middle, -reach * d->camera.scale / d->line),
                      0.75F * d->line, colour);
    return middle;
}

vec2 sat_draw_mtv(const sat_diagram *d, const scree_collision *hit)
{
    diagram_shape moved = d->shapes[1];
    moved.at.position = vec2_add(moved.at.position, hit->mtv);
    sat_draw_ghost(d, moved, d->theme->mtv);
    vec2 tail = tested_support(d->shapes[1], vec2_scale(hit->normal, -1));
    canvas_arrow(d->canvas, camera_project(&d->camera, tail),
                 camera_project(&d->camera, vec2_add(tail, hit->mtv)), 1.5F * d->line,
                 d->theme->mtv);
    return tail;
}

void sat_draw_contact_points(const sat_diagram *d, const scree_collision *hit)
{
    for (uint32_t i = 0; i < hit->point_count; i++)
        canvas_disc(d->canvas, camera_project(&d->camera, hit->points[i]), 2.5F * d->line,
                    d->theme->contact);
}
