#include "draw/bodies.h"

#include "draw/pieces.h"
#include "draw/tessellate.h"

/* In points. Anything smaller than a dot is drawn as one, and anything thinner than a hair as a
 * line, so that it stays visible. */
static const float LEAST_DOT = 1.6F, GREATEST_DOT = 4, HAIR = 0.5F, LINE_WIDTH = 1.5F;
static const float LINK_WIDTH = 2.5F, OUTLINE_WIDTH = 2, LEAST_SPOKE = 8;

/* Consecutive pieces that share one outline. */
typedef struct piece_group {
    const scree_drawn_piece *begin, *end;
    vec2 middle; /* of its bounds, in points */
    float size;  /* their longer side */
} piece_group;

/* The solid pieces of a dynamic body form a group. Any other piece is a group by itself. */
static piece_group next_group(const camera *camera, const scree_drawn_piece *first,
                              const scree_drawn_piece *end)
{
    scree_aabb bounds = EMPTY_AABB;
    const scree_drawn_piece *piece = first;
    do {
        scree_aabb box = EMPTY_AABB;
        for (int i = 0; i < 8; i++)
            box = aabb_including(box, piece->convex.vertices[i]);
        bounds = aabb_union(bounds, aabb_grown(box, piece->convex.radius));
        piece++;
    } while (piece < end && piece->body.id == first->body.id && is_dynamic_solid(first) &&
             is_dynamic_solid(piece));
    return (piece_group){first, piece,
                         camera_project(camera, vec2_mix(bounds.min, bounds.max, 0.5F)),
                         aabb_longer_side(bounds) * camera->scale};
}

static void stroke_group(canvas *c, const camera *camera, piece_group group, float width,
                         colour colour)
{
    for (const scree_drawn_piece *piece = group.begin; piece < group.end; piece++) {
        scree_convex shape = camera_project_convex(camera, &piece->convex);
        canvas_stroke_convex(c, &shape, width, colour);
    }
}

static void fill_group(canvas *c, const camera *camera, piece_group group, colour colour)
{
    for (const scree_drawn_piece *piece = group.begin; piece < group.end; piece++) {
        scree_convex shape = camera_project_convex(camera, &piece->convex);
        vec2 corners[MAX_CORNERS];
        /* Every piece reaches into the view, so a small one needs no clipping. */
        (group.size < CANVAS_GUARD_BAND ? c->fill : canvas_fill)(
            c, corners, tessellate(&shape, corners), colour);
    }
}

/* A radius shows how a circle has turned. */
static void draw_spokes(canvas *c, const camera *camera, piece_group group, colour colour)
{
    for (const scree_drawn_piece *piece = group.begin; piece < group.end; piece++) {
        const scree_convex *circle = &piece->convex;
        if (circle->count != 1 || circle->radius * camera->scale < LEAST_SPOKE)
            continue;
        vec2 rim = vec2_add(circle->vertices[0], vec2_scale(piece->rotation, circle->radius));
        canvas_line(c, camera_project(camera, circle->vertices[0]), camera_project(camera, rim), 1,
                    colour);
    }
}

static void draw_dot(canvas *c, vec2 middle, float size, colour colour)
{
    canvas_rect(c, (rect){middle.x - size / 2, middle.y - size / 2, size, size}, colour);
}

static void draw_widened(canvas *c, const camera *camera, const scree_drawn_piece *piece,
                         float width, colour colour)
{
    scree_convex shape = camera_project_convex(camera, &piece->convex);
    shape.radius = larger(shape.radius, width / 2);
    canvas_fill_convex(c, &shape, colour);
}

/* A long rod is, and so is a body whose small shapes are far apart. */
static bool is_hair_thin(const camera *camera, piece_group group)
{
    float area = 0;
    for (const scree_drawn_piece *piece = group.begin; piece < group.end; piece++)
        area += convex_area(&piece->convex);
    return area * camera->scale * camera->scale < HAIR * group.size;
}

static void draw_group(canvas *c, const camera *camera, piece_group group, float dot, colour body)
{
    const scree_drawn_piece *first = group.begin;
    /* A chain has no thickness to fill, so its links are drawn wide and light. */
    if (first->flags & SCREE_PIECE_LINK) {
        draw_widened(c, camera, first, LINK_WIDTH, colour_mix(body, COLOUR_TEXT, 0.35F));
        return;
    }
    if (group.size < dot) {
        draw_dot(c, group.middle, dot, body);
        return;
    }
    if (is_hair_thin(camera, group)) {
        for (const scree_drawn_piece *piece = first; piece < group.end; piece++)
            draw_widened(c, camera, piece, LINE_WIDTH, body);
        return;
    }
    bool is_sensor = first->flags & SCREE_PIECE_SENSOR;
    colour fill = is_sensor ? colour_faded(COLOUR_GREEN, 0.2F) : body;
    /* The edges between a sensor's pieces would show through its fill. */
    if (group.size < c->least_outlined || (is_sensor && first->flags & SCREE_PIECE_PART)) {
        fill_group(c, camera, group, fill);
        return;
    }
    /* The fill covers the inner half of the outline, and with it the edges between pieces. Static
     * and kinematic shapes are outlined in their own colour, which keeps a thin wall visible. */
    bool dark = is_dynamic_solid(first);
    colour edge = dark ? colour_mix(body, COLOUR_BACKGROUND, 0.7F) : body;
    stroke_group(c, camera, group, dark ? lesser(group.size / 8, OUTLINE_WIDTH) : 1, edge);
    fill_group(c, camera, group, fill);
    draw_spokes(c, camera, group, edge);
}

float draw_bodies(canvas *c, const camera *camera, const world_style *style,
                  const world_loads *loads, const scree_drawn_piece *pieces, uint32_t count)
{
    /* A few dots must be large to be found, and those of a crowd small to be told apart. */
    float spacing = sqrtf(camera->size.x * camera->size.y / larger((float)count, 1));
    float dot = lesser(larger(spacing / 16, LEAST_DOT), GREATEST_DOT), total_size = 0;
    uint32_t dynamic = 0;
    for (uint32_t i = 0; i < count;) {
        piece_group group = next_group(camera, &pieces[i], pieces + count);
        draw_group(c, camera, group, dot, style_body_colour(style, loads, group.begin));
        if (is_dynamic_solid(group.begin)) {
            total_size += group.size;
            dynamic++;
        }
        i = (uint32_t)(group.end - pieces);
    }
    return dynamic ? total_size / (float)dynamic : 0;
}
