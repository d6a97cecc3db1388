/* The drawing of each step of the collision test. */
#include "viewer/sat_view.h"

#include <stdio.h>

/* In metres. */
static const float AXIS_CLEARANCE = 0.6F, AXIS_REACH = 30, LONGEST_IMPULSE = 2.2F;
static const float METRES_PER_IMPULSE = 0.7F;

enum { GRID_REACH = 40 };

typedef struct easel {
    const sat_view *test;
    const camera *camera;
    screen *screen;
    mesh *mesh;
    scree_convex shapes[2];
} easel;

static vec2 shown(const easel *e, vec2 world)
{
    return camera_project(e->camera, world);
}

static void draw_grid(const easel *e)
{
    ink faint = ink_mix(INK_SKY, INK_DIM, 0.07F);
    for (int i = -GRID_REACH; i <= GRID_REACH; i++) {
        float at = (float)i, end = GRID_REACH;
        pen_line(e->mesh, shown(e, (vec2){at, -end}), shown(e, (vec2){at, end}), 1, faint);
        pen_line(e->mesh, shown(e, (vec2){-end, at}), shown(e, (vec2){end, at}), 1, faint);
    }
}

static void draw_shape(const easel *e, const duellist *side, ink colour, bool ghost)
{
    scree_convex placed = form_at(side->form, side->pose);
    scree_convex shape = camera_project_convex(e->camera, &placed);
    vec2 corners[MAX_CORNERS];
    int count = pen_trace(&shape, corners);
    mesh_fill(e->mesh, corners, count, ink_faded(colour, ghost ? 0.05F : 0.25F));
    pen_outline(e->mesh, corners, count, ghost ? 1 : 2, ink_faded(colour, ghost ? 0.55F : 1));
    if (side->form == CIRCLE && !ghost) {
        vec2 spoke = vec2_scale(scree_pose_to_transform(side->pose).rotation, placed.radius);
        pen_line(e->mesh, shape.vertices[0], shown(e, vec2_add(side->pose.position, spoke)), 1,
                 ink_faded(colour, 0.5F));
    }
}

/* An arrow with its length written past its tip. */
static void draw_vector(const easel *e, vec2 from, vec2 to, ink colour, const char *format,
                        float length)
{
    vec2 tail = shown(e, from), tip = shown(e, to), span = vec2_sub(tip, tail);
    pen_arrow(e->mesh, tail, tip, 3, colour);
    char text[64];
    (void)snprintf(text, sizeof text, format, (double)length);
    float points = vec2_length(span), width = font_measure(&e->screen->font, FACE_PLAIN, text);
    vec2 way = points > 0 ? vec2_scale(span, 1 / points) : (vec2){0, 1};
    float clear = lesser((width / 2 + 14) / fabsf(way.x), 20 / fabsf(way.y));
    draw_tag(e->screen, vec2_add(tip, vec2_scale(way, clear)), colour, text);
}

static void draw_side(const easel *e, const duellist *side, int index)
{
    ink colour = SIDE_INKS[index];
    vec2 center = shown(e, side->pose.position), knob = shown(e, sat_knob(side));
    draw_shape(e, side, colour, false);
    if (e->test->phase != BOUNCING) {
        pen_dashes(e->mesh, center, knob, 1, ink_faded(colour, 0.35F));
        pen_disc(e->mesh, knob, 7, colour);
        pen_disc(e->mesh, knob, 4.5F, INK_SKY);
    }
    pen_disc(e->mesh, center, 3.5F, colour);
    screen_text(e->screen, center.x + (index ? 22 : -22), center.y + 8,
                (text_style){FACE_TITLE, colour, 0.5F}, "%c", 'A' + index);
}

/* The point of a shape that is farthest in a direction. */
static vec2 extreme(const scree_convex *shape, vec2 way)
{
    vec2 best = shape->vertices[0];
    for (uint32_t i = 1; i < shape->count; i++)
        if (vec2_dot(shape->vertices[i], way) > vec2_dot(best, way))
            best = shape->vertices[i];
    return vec2_add(best, vec2_scale(way, shape->radius));
}

/* Lights the face that gave an axis: of two that are parallel, the one nearer the other shape. */
static void draw_face(const easel *e, const scree_axis *axis)
{
    const scree_convex *shape = &e->shapes[axis->source];
    vec2 other = e->test->duel.sides[1 - axis->source].pose.position, ends[2] = {{0, 0}};
    float nearest = INFINITY;
    for (uint32_t i = 0; i < shape->count; i++) {
        vec2 p = shape->vertices[i], q = shape->vertices[(i + 1) % shape->count];
        vec2 inward = vec2_scale(vec2_perp(vec2_sub(q, p)), 1 / vec2_length(vec2_sub(q, p)));
        float behind = vec2_dot(inward, vec2_sub(other, p));
        if (fabsf(vec2_cross(inward, axis->axis)) < 0.01F && behind < nearest) {
            nearest = behind;
            ends[0] = shown(e, vec2_sub(p, vec2_scale(inward, shape->radius)));
            ends[1] = shown(e, vec2_sub(q, vec2_scale(inward, shape->radius)));
        }
    }
    pen_line(e->mesh, ends[0], ends[1], 4, INK_TEXT);
}

/* An axis is drawn beside the shapes, `level` along `down`. */
typedef struct ruler {
    const easel *easel;
    vec2 along, down;
    float level;
} ruler;

static vec2 mark(const ruler *r, float place, float points_down)
{
    float level = r->level + points_down / r->easel->camera->scale;
    return shown(r->easel, vec2_add(vec2_scale(r->along, place), vec2_scale(r->down, level)));
}

static void draw_shadow(const ruler *r, int side, const float span[2])
{
    const easel *e = r->easel;
    ink colour = SIDE_INKS[side];
    float lane = side ? 8 : -8;
    vec2 beam[] = {shown(e, extreme(&e->shapes[side], vec2_scale(r->along, -1))),
                   mark(r, span[0], lane), mark(r, span[1], lane),
                   shown(e, extreme(&e->shapes[side], r->along))};
    mesh_fill(e->mesh, beam, 4, ink_faded(colour, 0.07F));
    pen_dashes(e->mesh, beam[0], beam[1], 1, ink_faded(colour, 0.6F));
    pen_dashes(e->mesh, beam[3], beam[2], 1, ink_faded(colour, 0.6F));
    pen_line(e->mesh, beam[1], beam[2], 7, colour);
}

static void draw_axis(const easel *e, const scree_axis *axis)
{
    ruler r = {e, axis->axis, vec2_perp(axis->axis), 0};
    if (r.down.y > 0)
        r.down = vec2_scale(r.down, -1);
    r.level = AXIS_CLEARANCE + larger(vec2_dot(extreme(&e->shapes[0], r.down), r.down),
                                      vec2_dot(extreme(&e->shapes[1], r.down), r.down));
    float from = larger(axis->a[0], axis->b[0]), to = lesser(axis->a[1], axis->b[1]);
    float middle = (from + to) / 2, reach = AXIS_REACH * e->camera->scale;
    pen_line(e->mesh, mark(&r, middle - AXIS_REACH, 0), mark(&r, middle + AXIS_REACH, 0), 1.5F,
             INK_DIM);
    draw_shadow(&r, 0, axis->a);
    draw_shadow(&r, 1, axis->b);

    bool apart = axis->overlap <= 0;
    ink colour = apart ? INK_GREEN : INK_RED;
    pen_line(e->mesh, mark(&r, from, 0), mark(&r, to, 0), 7, colour);
    if (apart)
        pen_dashes(e->mesh, mark(&r, middle, 0), mark(&r, middle, -reach), 2, colour);
    char text[48];
    (void)snprintf(text, sizeof text, "%s %.3f m", apart ? "gap" : "overlap",
                   fabs((double)axis->overlap));
    draw_tag(e->screen, mark(&r, middle, 32 + 52 * fabsf(r.down.x)), colour, text);
}

static void draw_mtv(const easel *e, const scree_collision *hit)
{
    duellist moved = e->test->duel.sides[1];
    moved.pose.position = vec2_add(moved.pose.position, hit->mtv);
    draw_shape(e, &moved, INK_YELLOW, true);
    vec2 from = vec2_sub(e->test->verdict.point, vec2_scale(hit->mtv, 0.5F));
    draw_vector(e, from, vec2_add(from, hit->mtv), INK_YELLOW, "MTV %.3f m", hit->depth);
}

static void draw_impulses(const easel *e, const verdict *v)
{
    vec2 normal = v->impact.normal_impulse, friction = v->impact.friction_impulse;
    float scale = lesser(METRES_PER_IMPULSE, LONGEST_IMPULSE / vec2_length(normal));
    draw_vector(e, v->point, vec2_add(v->point, vec2_scale(normal, scale)), INK_YELLOW,
                "normal %.2f N·s", vec2_length(normal));
    if (vec2_length(friction) > 0)
        draw_vector(e, v->point, vec2_add(v->point, vec2_scale(friction, scale)), INK_VIOLET,
                    "friction %.2f N·s", vec2_length(friction));
}

static void draw_contact(const easel *e, const verdict *v)
{
    if (e->test->phase == AT_IMPULSE)
        draw_impulses(e, v);
    else
        draw_vector(e, v->point, vec2_add(v->point, vec2_scale(v->collision.normal, 0.7F)),
                    INK_TEXT, "normal", 0);
    for (uint32_t i = 0; i < v->collision.point_count; i++) {
        pen_disc(e->mesh, shown(e, v->collision.points[i]), 7, INK_TEXT);
        pen_disc(e->mesh, shown(e, v->collision.points[i]), 5, INK_RED);
    }
}

void sat_draw_figure(const sat_view *t, screen *s)
{
    easel e = {.test = t, .camera = &t->view.camera, .screen = s, .mesh = &s->figures};
    const duellist *sides = t->phase == BOUNCING ? t->flight.sides : t->duel.sides;
    const scree_axis *axis = &t->verdict.axes[t->axis];
    for (int i = 0; i < 2; i++)
        e.shapes[i] = form_at(sides[i].form, sides[i].pose);
    draw_grid(&e);
    if (t->phase == AT_AXIS)
        draw_axis(&e, axis);
    for (int i = 0; i < 2; i++) {
        if (t->phase == BOUNCING)
            draw_shape(&e, &t->duel.sides[i], SIDE_INKS[i], true);
        draw_side(&e, &sides[i], i);
    }
    (void)screen_flush(s); /* so that tags cover the shapes' letters */

    for (int i = 0; i < 2 && (t->phase == ARRANGING || t->phase == BOUNCING); i++) {
        vec2 center = sides[i].pose.position, velocity = sides[i].velocity.linear;
        draw_vector(&e, center, sat_arrow_tip(center, velocity), SIDE_INKS[i], "%.2f m/s",
                    vec2_length(velocity));
    }
    if (t->phase == AT_AXIS && axis->source != SCREE_AXIS_NEAREST)
        draw_face(&e, axis);
    if (t->phase == AT_MTV)
        draw_mtv(&e, &t->verdict.collision);
    if (t->phase == AT_CONTACT || t->phase == AT_IMPULSE)
        draw_contact(&e, &t->verdict);
}
