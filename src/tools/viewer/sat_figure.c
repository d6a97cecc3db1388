/* Each step of the collision test: the shared diagram, with the viewer's handles and labels. */
#include "viewer/sat_view.h"

#include <stdio.h>

/* In metres. */
static const float AXIS_CLEARANCE = 0.6F, LONGEST_IMPULSE = 2.2F;
static const float METRES_PER_IMPULSE = 0.7F;

enum { GRID_REACH = 40 };

static vec2 project(const sat_diagram *d, vec2 world)
{
    return camera_project(&d->camera, world);
}

static void draw_grid(const sat_diagram *d)
{
    colour faint = colour_mix(COLOUR_BACKGROUND, COLOUR_DIM, 0.07F);
    for (int i = -GRID_REACH; i <= GRID_REACH; i++) {
        float at = (float)i, end = GRID_REACH;
        canvas_line(d->canvas, project(d, (vec2){at, -end}), project(d, (vec2){at, end}), 1, faint);
        canvas_line(d->canvas, project(d, (vec2){-end, at}), project(d, (vec2){end, at}), 1, faint);
    }
}

/* Writes a number past the tip of a vector. */
static void label_vector(const sat_diagram *d, screen *s, vec2 from, vec2 to, colour colour,
                         const char *format, float number)
{
    char text[64];
    (void)snprintf(text, sizeof text, format, (double)number);
    vec2 tip = project(d, to), direction = vec2_with_length(vec2_sub(tip, project(d, from)), 1);
    float width = font_measure(&s->font, FACE_PLAIN, text);
    float clear = lesser((width / 2 + 14) / fabsf(direction.x), 20 / fabsf(direction.y));
    draw_tag(s, vec2_add(tip, vec2_scale(direction, clear)), colour, text);
}

static void draw_vector(const sat_diagram *d, screen *s, vec2 from, vec2 to, colour colour,
                        const char *format, float number)
{
    canvas_arrow(d->canvas, project(d, from), project(d, to), 3, colour);
    label_vector(d, s, from, to, colour, format, number);
}

static void draw_body(const sat_diagram *d, screen *s, const sat_body *body, int side,
                      bool with_knob)
{
    colour colour = SAT_THEME.shapes[side];
    vec2 center = project(d, body->pose.position), knob = project(d, sat_knob(body));
    sat_draw_shape(d, side);
    if (body->preset == CIRCLE) {
        vec2 rim = vec2_transform(d->shapes[side].at, (vec2){d->shapes[side].pieces->radius, 0});
        canvas_line(d->canvas, center, project(d, rim), 1, colour_faded(colour, 0.5F));
    }
    if (with_knob) {
        canvas_dashes(d->canvas, center, knob, 1, colour_faded(colour, 0.35F));
        canvas_disc(d->canvas, knob, 7, colour);
        canvas_disc(d->canvas, knob, 4.5F, COLOUR_BACKGROUND);
    }
    canvas_disc(d->canvas, center, 3.5F, colour);
    screen_text(s, center.x + (side ? 22 : -22), center.y + 8,
                (text_style){FACE_TITLE, colour, 0.5F}, "%c", 'A' + side);
}

/* Highlights the face that gave an axis: of two that are parallel, the one nearer the other shape.
 */
static void draw_face(const sat_diagram *d, const scree_axis *axis)
{
    const diagram_shape *shape = &d->shapes[axis->source];
    const scree_convex *convex = shape->pieces;
    vec2 other = d->shapes[1 - axis->source].at.position, ends[2] = {{0, 0}};
    float nearest = INFINITY;
    for (uint32_t i = 0; i < convex->count; i++) {
        vec2 p = vec2_transform(shape->at, convex->vertices[i]);
        vec2 q = vec2_transform(shape->at, convex->vertices[(i + 1) % convex->count]);
        vec2 inward = vec2_with_length(vec2_perp(vec2_sub(q, p)), 1);
        float behind = vec2_dot(inward, vec2_sub(other, p));
        if (fabsf(vec2_cross(inward, axis->axis)) < 0.01F && behind < nearest) {
            nearest = behind;
            ends[0] = project(d, vec2_sub(p, vec2_scale(inward, convex->radius)));
            ends[1] = project(d, vec2_sub(q, vec2_scale(inward, convex->radius)));
        }
    }
    canvas_line(d->canvas, ends[0], ends[1], 4, COLOUR_TEXT);
}

static void draw_axis(const sat_diagram *d, screen *s, const scree_axis *axis)
{
    axis_line line = sat_axis_line(d, axis, AXIS_CLEARANCE);
    float middle = sat_draw_axis(d, axis, line);
    bool apart = axis->overlap <= 0;
    char text[48];
    (void)snprintf(text, sizeof text, "%s %.3f m", apart ? "gap" : "overlap",
                   fabs((double)axis->overlap));
    line.offset += (32 + 52 * fabsf(line.across.x)) / d->camera.scale;
    draw_tag(s, project(d, axis_line_at(line, middle)), apart ? SAT_THEME.gap : SAT_THEME.overlap,
             text);
}

static void draw_impulses(const sat_diagram *d, screen *s, const sat_result *result)
{
    vec2 at = result->point, normal = result->impact.normal_impulse;
    vec2 friction = result->impact.friction_impulse;
    float scale = lesser(METRES_PER_IMPULSE, LONGEST_IMPULSE / vec2_length(normal));
    draw_vector(d, s, at, vec2_add(at, vec2_scale(normal, scale)), COLOUR_YELLOW, "normal %.2f N·s",
                vec2_length(normal));
    if (vec2_length(friction) > 0)
        draw_vector(d, s, at, vec2_add(at, vec2_scale(friction, scale)), COLOUR_VIOLET,
                    "friction %.2f N·s", vec2_length(friction));
}

static void draw_result(const sat_diagram *d, screen *s, const sat_result *result, phase phase)
{
    const scree_collision *hit = &result->collision;
    if (phase == AT_MTV) {
        vec2 tail = sat_draw_mtv(d, hit);
        label_vector(d, s, tail, vec2_add(tail, hit->mtv), SAT_THEME.mtv, "MTV %.3f m", hit->depth);
        return;
    }
    if (phase == AT_IMPULSE)
        draw_impulses(d, s, result);
    else
        draw_vector(d, s, result->point, vec2_add(result->point, vec2_scale(hit->normal, 0.7F)),
                    COLOUR_TEXT, "normal", 0);
    sat_draw_contact_points(d, hit);
}

static diagram_shape shape_at(const scree_convex *convex, scree_pose pose)
{
    return (diagram_shape){convex, 1, .at = scree_pose_to_transform(pose)};
}

void sat_draw_figure(const sat_view *t, screen *s)
{
    const sat_body *bodies = t->phase == BOUNCING ? t->bouncing.bodies : t->pair.bodies;
    const scree_convex shapes[2] = {preset_shape(bodies[0].preset), preset_shape(bodies[1].preset)};
    sat_diagram d = {
        &s->figures.canvas, t->view.camera, &SAT_THEME, .line = 2,
        .shapes = {shape_at(&shapes[0], bodies[0].pose), shape_at(&shapes[1], bodies[1].pose)}};
    const scree_axis *axis = &t->result.axes[t->axis];
    draw_grid(&d);
    if (t->phase == AT_AXIS)
        draw_axis(&d, s, axis);
    for (int i = 0; i < 2; i++) {
        if (t->phase == BOUNCING)
            sat_draw_ghost(&d, shape_at(&shapes[i], t->pair.bodies[i].pose), SAT_THEME.shapes[i]);
        draw_body(&d, s, &bodies[i], i, t->phase != BOUNCING);
    }
    (void)screen_flush(s); /* so that tags cover the shapes' letters */

    if (t->phase == ARRANGING || t->phase == BOUNCING) {
        for (int i = 0; i < 2; i++) {
            vec2 center = bodies[i].pose.position, velocity = bodies[i].velocity.linear;
            draw_vector(&d, s, center, sat_arrow_tip(center, velocity), SAT_THEME.shapes[i],
                        "%.2f m/s", vec2_length(velocity));
        }
    } else if (t->phase != AT_AXIS) {
        draw_result(&d, s, &t->result, t->phase);
    } else if (axis->source != SCREE_AXIS_NEAREST) {
        draw_face(&d, axis);
    }
}
