#include "scene/obstacles.h"

#include "scene/error.h"
#include "scene/position.h"

#include <stdlib.h>

static scree_status add(obstacle_list *list, obstacle piece, scree_error *error)
{
    if (list->count == list->capacity) {
        size_t capacity = 2 * list->capacity + 16;
        obstacle *items = realloc(list->items, capacity * sizeof *items);
        if (!items)
            return NO_MEMORY(error);
        list->items = items;
        list->capacity = capacity;
    }
    interval x = EMPTY_INTERVAL, y = EMPTY_INTERVAL;
    for (uint32_t i = 0; i < piece.count; i++) {
        scree_precise_point p = piece.vertices[i];
        x = interval_union(x, (interval){p.x - piece.radius, p.x + piece.radius});
        y = interval_union(y, (interval){p.y - piece.radius, p.y + piece.radius});
    }
    piece.bounds = (precise_box){{x.low, y.low}, {x.high, y.high}};
    list->items[list->count++] = piece;
    return SCREE_OK;
}

scree_status obstacles_add_box(obstacle_list *list, precise_box box, scree_error *error)
{
    obstacle piece = {
        .vertices = {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}},
        .count = 4,
        .is_fill = true};
    return add(list, piece, error);
}

static obstacle placed(const scree_convex *convex, const scree_body_def *body, double up)
{
    scree_precise_point origin = position_joined(body->position, body->offset);
    /* The library's sine and cosine have the same bits everywhere. */
    scree_vec2 turn = scree_pose_to_transform((scree_pose){.angle = body->angle}).rotation;
    obstacle piece = {.count = convex->count,
                      .radius = (double)convex->radius,
                      .is_fixed = body->type != SCREE_BODY_DYNAMIC};
    for (uint32_t i = 0; i < convex->count; i++) {
        double x = (double)convex->vertices[i].x, y = (double)convex->vertices[i].y;
        /* Reversing the order keeps a mirrored piece's winding, and so a link's solid side. */
        scree_precise_point *vertex = &piece.vertices[up > 0 ? i : convex->count - 1 - i];
        vertex->x = origin.x + (double)turn.x * x - (double)turn.y * y;
        vertex->y = up * (origin.y + (double)turn.y * x + (double)turn.x * y);
    }
    return piece;
}

static scree_status add_shape(obstacle_list *list, const scene *s, const scene_instance *made,
                              const scene_body *body, uint32_t shape, double up, scree_error *error)
{
    const scree_shape_def *def = &s->shapes[shape].def;
    if (def->flags & SCREE_SHAPE_SENSOR)
        return SCREE_OK;
    scree_geometry geometry = made->geometries[shape];
    uint32_t count = 0;
    scree_status status = scree_geometry_get_pieces(made->world, geometry, NULL, 0, &count, error);
    scree_convex *pieces = calloc((size_t)count + 1, sizeof *pieces);
    if (!pieces)
        return NO_MEMORY(error);
    if (status == SCREE_OK)
        status = scree_geometry_get_pieces(made->world, geometry, pieces, count, &count, error);
    for (uint32_t i = 0; i < count && status == SCREE_OK; i++) {
        obstacle piece = placed(&pieces[i], &body->def, up);
        piece.filter = (scree_filter){def->category, def->mask};
        piece.group = def->group;
        piece.shape = shape;
        piece.is_link = s->shapes[shape].geometry.type == SCREE_GEOMETRY_CHAIN &&
                        !(def->flags & SCREE_SHAPE_ONE_WAY);
        piece.is_loop = s->shapes[shape].geometry.flags & SCREE_GEOMETRY_LOOP;
        status = add(list, piece, error);
    }
    free(pieces);
    return status;
}

scree_status obstacles_add_scene(obstacle_list *list, const scene *s, const scene_instance *made,
                                 double up, scree_error *error)
{
    scree_status status = SCREE_OK;
    for (uint32_t i = 0; i < s->body_count; i++) {
        const scene_body *body = &s->bodies[i];
        for (uint32_t k = 0; k < body->def.shape_count && status == SCREE_OK; k++)
            status = add_shape(list, s, made, body, body->first_shape + k, up, error);
    }
    return status;
}

static interval segment_extent(scree_precise_point a, scree_precise_point b, interval heights)
{
    double bottom = fmax(fmin(a.y, b.y), heights.low), top = fmin(fmax(a.y, b.y), heights.high);
    if (bottom > top)
        return EMPTY_INTERVAL;
    if (a.y != b.y) {
        scree_precise_point from = a, run = {b.x - a.x, b.y - a.y};
        a.x = from.x + run.x * ((bottom - from.y) / run.y);
        b.x = from.x + run.x * ((top - from.y) / run.y);
    }
    return (interval){fmin(a.x, b.x), fmax(a.x, b.x)};
}

static interval disc_extent(scree_precise_point center, double radius, interval heights)
{
    double rise = fmax(fmax(heights.low - center.y, center.y - heights.high), 0);
    if (rise > radius)
        return EMPTY_INTERVAL;
    double half = sqrt(radius * radius - rise * rise);
    return (interval){center.x - half, center.x + half};
}

/* The boundary lies in the discs at the vertices, and in the edges moved out by the radius. */
interval obstacle_extent(const obstacle *piece, interval heights)
{
    interval extent = EMPTY_INTERVAL;
    for (uint32_t i = 0; i < piece->count; i++) {
        scree_precise_point a = piece->vertices[i], b = piece->vertices[(i + 1) % piece->count];
        extent = interval_union(extent, disc_extent(a, piece->radius, heights));
        double dx = b.x - a.x, dy = b.y - a.y, length = sqrt(dx * dx + dy * dy);
        if (length > 0) {
            double scale = piece->radius / length;
            scree_precise_point from = {a.x + dy * scale, a.y - dx * scale};
            scree_precise_point to = {b.x + dy * scale, b.y - dx * scale};
            extent = interval_union(extent, segment_extent(from, to, heights));
        }
    }
    return extent;
}
