#include "draw/bodies.h"

#include "draw/tessellate.h"

/* In points. Anything smaller than a dot is drawn as one, so that it stays visible. */
static const float DOT_SIZE = 1.6F, LINK_WIDTH = 2.5F, OUTLINE_WIDTH = 2, LEAST_SPOKE = 8;

/* Consecutive pieces that share one outline. */
typedef struct piece_group {
    const scree_drawn_piece *begin, *end;
    vec2 corner; /* the top left of its bounds, in points */
    float size;  /* their longer side */
} piece_group;

static bool is_dynamic_solid(const scree_drawn_piece *piece)
{
    return piece->type == SCREE_BODY_DYNAMIC &&
           !(piece->flags & (SCREE_PIECE_SENSOR | SCREE_PIECE_LINK));
}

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
    return (piece_group){first, piece, camera_project(camera, (vec2){bounds.min.x, bounds.max.y}),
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

/* A chain has no thickness to fill, so its links are drawn wide and light. */
static void draw_link(canvas *c, const camera *camera, const scree_drawn_piece *link, colour colour)
{
    scree_convex shape = camera_project_convex(camera, &link->convex);
    shape.radius = larger(shape.radius, LINK_WIDTH / 2);
    canvas_fill_convex(c, &shape, colour_mix(colour, COLOUR_TEXT, 0.35F));
}

static void draw_group(canvas *c, const camera *camera, piece_group group, colour body)
{
    const scree_drawn_piece *first = group.begin;
    if (first->flags & SCREE_PIECE_LINK) {
        draw_link(c, camera, first, body);
        return;
    }
    if (group.size < DOT_SIZE) {
        float spare = (DOT_SIZE - group.size) / 2;
        canvas_rect(c, (rect){group.corner.x - spare, group.corner.y - spare, DOT_SIZE, DOT_SIZE},
                    body);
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
                  const scree_drawn_piece *pieces, uint32_t count)
{
    float total_size = 0;
    uint32_t dynamic = 0;
    for (uint32_t i = 0; i < count;) {
        piece_group group = next_group(camera, &pieces[i], pieces + count);
        draw_group(c, camera, group, style_body_colour(style, group.begin));
        if (is_dynamic_solid(group.begin)) {
            total_size += group.size;
            dynamic++;
        }
        i = (uint32_t)(group.end - pieces);
    }
    return dynamic ? total_size / (float)dynamic : 0;
}
