#include "cli/collision_picture.h"

#include "draw/page.h"
#include "draw/sat_diagram.h"

enum { WIDTH = PAGE_WIDTH - 2 * PAGE_MARGIN, MAIN_HEIGHT = 400, COLUMNS = 4, MOST_PANELS = 20 };
enum { GUTTER = 10, PANEL = (WIDTH - (COLUMNS - 1) * GUTTER) / COLUMNS, CAPTION = 36 };
enum { PANEL_COLOUR = 0xf7f8fb };

static const sat_theme THEME = {.shapes = {0x0072b2, 0xe08a00},
                                .axis = 0xb0b6c2,
                                .overlap = 0xd6335c,
                                .gap = 0x009e73,
                                .mtv = 0xd6335c,
                                .contact = PAGE_TEXT};

static diagram_shape shape_of(const collision_test *test, int side)
{
    const tested_shape *shape = &test->shapes[side];
    uint32_t piece = side ? test->result.piece_b : test->result.piece_a;
    return (diagram_shape){shape->pieces, shape->count, shape->at,
                           test->result.convex ? NULL : &shape->pieces[piece]};
}

static scree_aabb bounds_of(const diagram_shape *shape)
{
    static const vec2 DIRECTIONS[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    scree_aabb box = EMPTY_AABB;
    for (int i = 0; i < 4; i++)
        box = aabb_including(box, diagram_support(shape, DIRECTIONS[i]));
    return box;
}

/* Places the axis, and points the camera at it and the shapes, with B also moved by `mtv`. */
static axis_line lay_out(sat_diagram *d, const scree_axis *axis, vec2 mtv)
{
    scree_aabb b = bounds_of(&d->shapes[1]), moved = {vec2_add(b.min, mtv), vec2_add(b.max, mtv)};
    scree_aabb box = aabb_union(bounds_of(&d->shapes[0]), aabb_union(b, moved));
    axis_line line = sat_axis_line(d, axis, 0.12F * aabb_longer_side(box));
    line.offset += larger(vec2_dot(mtv, line.across), 0);
    for (int end = 0; end < 2; end++) {
        box = aabb_including(box, axis_line_at(line, axis->a[end]));
        box = aabb_including(box, axis_line_at(line, axis->b[end]));
    }
    float margin = 30 * d->line;
    camera_fit(&d->camera, box, vec2_sub(d->camera.size, (vec2){margin, margin}));
    return line;
}

static void draw_diagram(image *im, const collision_test *test, uint32_t index, rect area,
                         bool large)
{
    const scree_collision *hit = &test->result.collision;
    sat_diagram d = {&im->canvas,
                     {.size = {area.width, area.height}, .y_down = test->y_down},
                     &THEME,
                     large ? 1.6F : 0.9F,
                     {shape_of(test, 0), shape_of(test, 1)}};
    axis_line line = lay_out(&d, &test->axes[index], large ? hit->mtv : (vec2){0, 0});
    cairo_t *cairo = image_cairo(im);
    cairo_save(cairo);
    cairo_translate(cairo, (double)area.x, (double)area.y);
    cairo_rectangle(cairo, 0, 0, (double)area.width, (double)area.height);
    cairo_clip(cairo);
    set_source_colour(cairo, PANEL_COLOUR);
    cairo_paint(cairo);
    sat_draw_axis(&d, &test->axes[index], line);
    sat_draw_shape(&d, 0);
    sat_draw_shape(&d, 1);
    if (large && hit->point_count) {
        sat_draw_mtv(&d, hit);
        sat_draw_contact_points(&d, hit);
    }
    cairo_restore(image_cairo(im));
}

static void draw_panel(image *im, const collision_test *test, uint32_t index, rect area, bool large)
{
    draw_diagram(im, test, index, area, large);
    cairo_t *cairo = image_cairo(im);
    const scree_axis *axis = &test->axes[index];
    bool least = index == test->least, overlaps = axis->overlap > 0;
    double x = (double)area.x, y = (double)(area.y + area.height) + 12;
    sentence s;
    (void)snprintf(s.text, sizeof s.text, "Axis %u, %s", index + 1, axis_source_name(axis->source));
    page_text(cairo, (page_font){10.5, .colour = PAGE_SOFT_TEXT}, x, y, s.text);
    (void)snprintf(s.text, sizeof s.text, "%s %.4g%s", overlaps ? "overlap" : "gap",
                   fabs((double)axis->overlap), least && overlaps ? ", the least" : "");
    colour colour = overlaps ? (least ? THEME.overlap : PAGE_TEXT) : THEME.gap;
    page_text(cairo, (page_font){11, colour, .bold = least}, x, y + 14, s.text);
}

static uint32_t row_top(uint32_t row)
{
    return PAGE_TOP - 10 + MAIN_HEIGHT + CAPTION + GUTTER + row * (PANEL + CAPTION + GUTTER);
}

const char *collision_picture_write(const collision_test *test, image_format format, FILE *stream)
{
    uint32_t axes = test->result.axis_count, shown = axes < MOST_PANELS ? axes : MOST_PANELS;
    uint32_t panels = axes > 1 ? shown : 0;
    sentence title = collision_test_summary(test), note = {""};
    if (!test->result.convex || shown < axes)
        (void)snprintf(note.text, sizeof note.text, "Showing %u of %u axes%s.", shown, axes,
                       test->result.convex
                           ? ""
                           : " of the two outlined pieces: the shapes are not both convex");
    const char *key =
        test->result.collision.point_count
            ? "The bars are the projections on an axis. The arrow is the MTV, which takes "
              "B to the faint outline. Dots are contact points."
            : "The bars are the projections on an axis. One gap between them proves that "
              "the shapes do not collide.";
    chart headings = {title.text, key, note.text, .png = format == IMAGE_PNG};
    image im;
    page_open(&im, &headings, (int)row_top((panels + COLUMNS - 1) / COLUMNS) + 24, stream);

    draw_panel(&im, test, test->least, (rect){PAGE_MARGIN, PAGE_TOP - 10, WIDTH, MAIN_HEIGHT},
               true);
    for (int side = 0; side < 2; side++)
        page_text(image_cairo(&im), (page_font){15, THEME.shapes[side], .bold = true},
                  PAGE_MARGIN + 12 + 18 * side, PAGE_TOP + 8, side ? "B" : "A");
    for (uint32_t i = 0; i < panels; i++) {
        uint32_t left = PAGE_MARGIN + i % COLUMNS * (PANEL + GUTTER), top = row_top(i / COLUMNS);
        draw_panel(&im, test, i * axes / panels, (rect){(float)left, (float)top, PANEL, PANEL},
                   false);
    }
    return image_close(&im);
}
