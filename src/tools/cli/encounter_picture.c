/* The picture of a collision test: the axis that decides it, large, and then every axis, small. */
#include "cli/canvas.h"
#include "cli/encounter.h"
#include "draw/page.h"

#include <math.h>

enum { WIDTH = PAGE_WIDTH - 2 * PAGE_MARGIN, MAIN_HEIGHT = 400, COLUMNS = 4, MOST_PANELS = 20 };
enum { GUTTER = 10, PANEL = (WIDTH - (COLUMNS - 1) * GUTTER) / COLUMNS, CAPTION = 36 };
enum { INK_A = 0x0072b2, INK_B = 0xe08a00, OVERLAP = 0xd6335c, GAP = 0x009e73, GROUND = 0xf7f8fb };

typedef struct figure {
    chart page; /* first, so that the page can hand the whole back */
    const encounter *e;
} figure;

/* A window that is turned to no axis, but knows one: `along` it, and `across` towards the ruler. */
typedef struct panel {
    canvas canvas;
    const encounter *e;
    const scree_axis *axis;
    scree_vec2 across;
    double ruler; /* how far across the shadows are drawn */
    double line;  /* the width of a line, in pixels */
} panel;

static scree_pose moved_clear(const encounter *e)
{
    scree_pose pose = e->side[1].pose;
    pose.position.x += e->collision.mtv.x;
    pose.position.y += e->collision.mtv.y;
    return pose;
}

/* The shape's farthest point along a unit vector; if `tested`, among the pieces that were. */
static point extreme(const encounter *e, int index, scree_vec2 way, bool tested)
{
    const encounter_side *side = &e->side[index];
    const canvas world = {.scale = 1};
    point best = {0, 0};
    double most = -HUGE_VAL;
    for (uint32_t k = 0; k < side->count; k++) {
        const scree_convex *piece = &side->pieces[k];
        bool counts = !(tested && e->by_pieces) || k == side->chosen;
        for (uint32_t i = 0; counts && i < piece->count; i++) {
            point at = canvas_pixel(&world, side->pose, piece->vertices[i]);
            at = (point){at.x + (double)(piece->radius * way.x),
                         -at.y + (double)(piece->radius * way.y)};
            double reach = at.x * (double)way.x + at.y * (double)way.y;
            best = reach > most ? at : best;
            most = fmax(most, reach);
        }
    }
    return best;
}

static double reach_of(const encounter *e, scree_vec2 way, bool with_move)
{
    point a = extreme(e, 0, way, false), b = extreme(e, 1, way, false);
    double x = (double)way.x, y = (double)way.y;
    double move = (double)e->collision.mtv.x * x + (double)e->collision.mtv.y * y;
    return fmax(a.x * x + a.y * y, b.x * x + b.y * y + (with_move ? fmax(move, 0) : 0));
}

static point on_ruler(const panel *p, float along)
{
    return (point){(double)along * (double)p->axis->axis.x + p->ruler * (double)p->across.x,
                   (double)along * (double)p->axis->axis.y + p->ruler * (double)p->across.y};
}

static point pixel_of(const panel *p, point at)
{
    const canvas *c = &p->canvas;
    return (point){c->width / 2.0 + (at.x - c->center.x) * c->scale,
                   c->height / 2.0 - (at.y - c->center.y) * c->scale};
}

/* The pixel of a place on the ruler, `out` line widths beyond it. */
static point ruler_pixel(const panel *p, float along, double out)
{
    point at = pixel_of(p, on_ruler(p, along));
    return (point){at.x + out * p->line * (double)p->across.x,
                   at.y - out * p->line * (double)p->across.y};
}

/* Puts the ruler below or beside the shapes, and fits both in the window. */
static panel frame(const encounter *e, uint32_t index, canvas window, bool large)
{
    const scree_axis *axis = &e->axes[index];
    float sign = axis->axis.x > 0 ? 1 : -1;
    panel p = {window, e, axis, {sign * axis->axis.y, -sign * axis->axis.x}, 0, large ? 1.6 : 0.9};
    point low = {-reach_of(e, (scree_vec2){-1, 0}, large),
                 -reach_of(e, (scree_vec2){0, -1}, large)};
    point high = {reach_of(e, (scree_vec2){1, 0}, large), reach_of(e, (scree_vec2){0, 1}, large)};
    p.ruler = reach_of(e, p.across, large) + 0.12 * fmax(high.x - low.x, high.y - low.y);
    for (int i = 0; i < 4; i++) {
        point end = on_ruler(&p, (i < 2 ? axis->a : axis->b)[i % 2]);
        low = (point){fmin(low.x, end.x), fmin(low.y, end.y)};
        high = (point){fmax(high.x, end.x), fmax(high.y, end.y)};
    }
    double margin = 40 * p.line;
    p.canvas.center = (point){(low.x + high.x) / 2, (low.y + high.y) / 2};
    p.canvas.scale = fmin((window.width - margin) / (high.x - low.x),
                          (window.height - margin) / (high.y - low.y));
    return p;
}

static void set_ink(cairo_t *cairo, uint32_t rgb, double opacity)
{
    colour ink = colour_of(rgb);
    cairo_set_source_rgba(cairo, ink.red, ink.green, ink.blue, opacity);
}

static void stroke(const panel *p, point from, point to, double width)
{
    cairo_t *cairo = p->canvas.cairo;
    cairo_set_line_width(cairo, width * p->line);
    cairo_move_to(cairo, from.x, from.y);
    cairo_line_to(cairo, to.x, to.y);
    cairo_stroke(cairo);
}

static void draw_shape(const panel *p, int index, scree_pose pose, double opacity)
{
    const encounter_side *side = &p->e->side[index];
    cairo_t *cairo = p->canvas.cairo;
    uint32_t ink = index ? INK_B : INK_A;
    for (uint32_t k = 0; k < side->count; k++)
        canvas_trace(&p->canvas, pose, &side->pieces[k]);
    set_ink(cairo, ink, 0.25 * opacity);
    cairo_fill_preserve(cairo);
    /* The cuts between pieces stay faint. */
    set_ink(cairo, ink, side->count > 1 ? 0.3 * opacity : fmin(1, 2 * opacity));
    cairo_set_line_width(cairo, side->count > 1 ? p->line / 2 : p->line);
    cairo_stroke(cairo);
    if (p->e->by_pieces && opacity == 1) {
        canvas_trace(&p->canvas, pose, &side->pieces[side->chosen]);
        set_ink(cairo, ink, 1);
        cairo_set_line_width(cairo, p->line);
        cairo_stroke(cairo);
    }
}

static void draw_shadows(const panel *p)
{
    cairo_t *cairo = p->canvas.cairo;
    const scree_axis *x = p->axis;
    float spare = (float)(WIDTH / p->canvas.scale);
    set_ink(cairo, SOFT_INK, 0.5);
    stroke(p, ruler_pixel(p, x->a[0] - spare, 0), ruler_pixel(p, x->a[1] + spare, 0), 0.6);
    for (int side = 0; side < 2; side++) {
        const float *shadow = side ? x->b : x->a;
        double out = side ? 2.4 : -2.4;
        set_ink(cairo, side ? INK_B : INK_A, 1);
        stroke(p, ruler_pixel(p, shadow[0], out), ruler_pixel(p, shadow[1], out), 3.4);
        cairo_set_dash(cairo, (double[]){1.5 * p->line, 2 * p->line}, 2, 0);
        for (int end = 0; end < 2; end++) {
            scree_vec2 way = end ? x->axis : (scree_vec2){-x->axis.x, -x->axis.y};
            stroke(p, pixel_of(p, extreme(p->e, side, way, true)), ruler_pixel(p, shadow[end], out),
                   0.55);
        }
        cairo_set_dash(cairo, NULL, 0, 0);
    }
    bool forwards = x->a[1] - x->b[0] <= x->b[1] - x->a[0];
    set_ink(cairo, x->overlap > 0 ? OVERLAP : GAP, 1);
    stroke(p, ruler_pixel(p, x->a[forwards], 7), ruler_pixel(p, x->b[!forwards], 7), 3.4);
}

static void draw_way_out(const panel *p)
{
    const scree_collision *hit = &p->e->collision;
    cairo_t *cairo = p->canvas.cairo;
    cairo_set_dash(cairo, (double[]){6, 4}, 2, 0);
    draw_shape(p, 1, moved_clear(p->e), 0.3);
    cairo_set_dash(cairo, NULL, 0, 0);

    point way = {(double)hit->normal.x, -(double)hit->normal.y};
    point tail = pixel_of(p, extreme(p->e, 1, (scree_vec2){-hit->normal.x, -hit->normal.y}, true));
    double length = (double)hit->depth * p->canvas.scale, head = fmin(11, 0.6 * length);
    point tip = {tail.x + length * way.x, tail.y + length * way.y};
    point neck = {tip.x - head * way.x, tip.y - head * way.y};
    set_ink(cairo, OVERLAP, 1);
    stroke(p, tail, neck, 1.6);
    cairo_move_to(cairo, tip.x, tip.y);
    cairo_line_to(cairo, neck.x - head * way.y / 2, neck.y + head * way.x / 2);
    cairo_line_to(cairo, neck.x + head * way.y / 2, neck.y - head * way.x / 2);
    cairo_fill(cairo);
    set_ink(cairo, INK, 1);
    for (const scree_vec2 *at = hit->points; at < hit->points + hit->point_count; at++) {
        point dot = pixel_of(p, (point){(double)at->x, (double)at->y});
        cairo_arc(cairo, dot.x, dot.y, 3, 0, 2 * M_PI);
        cairo_fill(cairo);
    }
}

static void draw_panel(const encounter *e, uint32_t index, canvas window, point corner, bool large)
{
    cairo_t *cairo = window.cairo;
    panel p = frame(e, index, window, large);
    cairo_save(cairo);
    cairo_translate(cairo, corner.x, corner.y);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    cairo_rectangle(cairo, 0, 0, window.width, window.height);
    cairo_clip(cairo);
    page_ink(cairo, GROUND);
    cairo_paint(cairo);
    draw_shape(&p, 0, e->side[0].pose, 1);
    draw_shape(&p, 1, e->side[1].pose, 1);
    draw_shadows(&p);
    if (large && e->collision.point_count)
        draw_way_out(&p);
    cairo_restore(cairo);

    bool decides = index == e->decisive, overlaps = p.axis->overlap > 0;
    double y = corner.y + window.height + 12;
    sentence s;
    (void)snprintf(s.text, sizeof s.text, "Axis %u, %s", index + 1,
                   axis_source_name(p.axis->source));
    page_text(cairo, (pen){10.5, .rgb = SOFT_INK}, corner.x, y, s.text);
    (void)snprintf(s.text, sizeof s.text, "%s %.4g%s", overlaps ? "overlap" : "gap",
                   fabs((double)p.axis->overlap), decides && overlaps ? ", the least" : "");
    page_text(cairo, (pen){11, overlaps ? (decides ? OVERLAP : INK) : GAP, .bold = decides},
              corner.x, y + 14, s.text);
}

static uint32_t panel_count(const encounter *e)
{
    if (e->axis_count == 1)
        return 0;
    return e->axis_count < MOST_PANELS ? e->axis_count : MOST_PANELS;
}

static double row_top(uint32_t row)
{
    return PAGE_TOP - 10 + MAIN_HEIGHT + CAPTION + GUTTER + row * (PANEL + CAPTION + GUTTER);
}

static void draw(cairo_t *cairo, const chart *page)
{
    const encounter *e = ((const figure *)page)->e;
    draw_panel(e, e->decisive, (canvas){cairo, WIDTH, .height = MAIN_HEIGHT},
               (point){PAGE_MARGIN, PAGE_TOP - 10}, true);
    page_text(cairo, (pen){15, INK_A, .bold = true}, PAGE_MARGIN + 12, PAGE_TOP + 8, "A");
    page_text(cairo, (pen){15, INK_B, .bold = true}, PAGE_MARGIN + 30, PAGE_TOP + 8, "B");
    for (uint32_t i = 0; i < panel_count(e); i++)
        draw_panel(e, i * e->axis_count / panel_count(e), (canvas){cairo, PANEL, .height = PANEL},
                   (point){PAGE_MARGIN + i % COLUMNS * (PANEL + GUTTER), row_top(i / COLUMNS)},
                   false);
}

const char *encounter_draw(const encounter *e, FILE *stream, bool png)
{
    sentence verdict = encounter_verdict(e), note = {""};
    if (e->by_pieces || e->axis_count > MOST_PANELS)
        (void)snprintf(note.text, sizeof note.text, "Showing %u of %u axes%s.",
                       e->axis_count > 1 ? panel_count(e) : 1, e->axis_count,
                       e->by_pieces ? " of the two outlined pieces: the shapes are not both convex"
                                    : "");
    const char *key =
        e->collision.point_count
            ? "The bars are the shadows on an axis. The arrow is the MTV, which takes "
              "B to the dashed outline. Dots are contact points."
            : "The bars are the shadows on an axis. One gap between them proves that "
              "the shapes do not collide.";
    figure f = {{verdict.text, key, note.text, .png = png}, e};
    return page_write(&f.page, (int)row_top((panel_count(e) + COLUMNS - 1) / COLUMNS) + 24, draw,
                      stream);
}
