/* Everything is measured from the query's origin, but for the edges as they are stored. */
#include "collision/query/outer_cast.h"

#include "collision/narrow/exposure.h"

typedef struct cast_check {
    const query_request *query;
    const placed *piece;
    vec2 rotation, core; /* the frame of the piece's core */
    float slack;
} cast_check;

typedef struct extent {
    float low, high;
} extent;

static extent projection(convex_view shape, vec2 axis)
{
    extent range = {INFINITY, -INFINITY};
    for (uint32_t i = 0; i < shape.count; i++) {
        float along = vec2_dot(axis, shape.vertices[i]);
        range = (extent){lesser(range.low, along), larger(range.high, along)};
    }
    return (extent){range.low - shape.radius, range.high + shape.radius};
}

/* Half the probe's least width, over the directions of its faces. */
static float half_thickness(const scree_convex *probe)
{
    float width = probe->count > 2 ? INFINITY : 2 * probe->radius;
    for (uint32_t i = 0; probe->count > 2 && i < probe->count; i++) {
        vec2 side = vec2_sub(probe->vertices[i ? i - 1 : probe->count - 1], probe->vertices[i]);
        float length = vec2_length(side);
        if (length == 0)
            continue;
        extent range = projection(convex_viewed(probe), vec2_scale(vec2_perp(side), 1 / length));
        width = lesser(width, range.high - range.low);
    }
    return width / 2;
}

static bool is_near_corner(const placed *piece, piece_hit hit, float distance)
{
    vec2 on_core = vec2_sub(hit.point, vec2_scale(hit.normal, piece->radius));
    float nearest = INFINITY;
    for (uint32_t i = 0; i < piece->count; i++)
        nearest = lesser(nearest, vec2_taxicab(vec2_sub(piece->vertex[i], on_core)));
    return nearest <= distance;
}

/* Where the whole probe lies along the quarter turn of the normal, from the core. */
static extent span_at(const cast_check *check, piece_hit hit)
{
    vec2 axis = vec2_perp(hit.normal);
    extent range = projection(convex_viewed(&check->query->convex), axis);
    float shift =
        vec2_dot(axis, vec2_sub(vec2_scale(check->query->translation, hit.fraction), check->core));
    return (extent){range.low + shift - check->slack, range.high + shift + check->slack};
}

static placed place_edge(const cast_check *check, const surface_edge *edge)
{
    return (placed){.count = 2,
                    .radius = check->piece->radius,
                    .one_sided = check->piece->one_sided,
                    .vertex = {vec2_add(check->core, vec2_rotate(check->rotation, edge->start)),
                               vec2_add(check->core, vec2_rotate(check->rotation, edge_end(edge)))},
                    .normal = {vec2_rotate(check->rotation, edge->normal)}};
}

/* Whether the probe comes down on the surface, rather than running along it or within it. One that
 * has sunk into a solid and skips it ignores the rest too, as it would if they were one shape. */
static bool arrives(const cast_check *check, const placed *segment, vec2 normal)
{
    const query_request *query = check->query;
    float closing = -vec2_dot(normal, query->translation);
    float separation = projection(convex_viewed(&query->convex), normal).low -
                       projection(placed_viewed(segment), normal).high;
    if (separation > check->slack / 100)
        return closing > 0;
    return closing > check->slack &&
           (segment->one_sided || !(query->filter.flags & SCREE_QUERY_SKIP_INITIAL));
}

/* A hidden normal becomes the nearest that the edge admits. */
static bool hits_edge(const cast_check *check, const surface_edge *edge, piece_hit *out)
{
    placed segment = place_edge(check, edge);
    if (!convex_cast_hits(&check->query->convex, check->query->translation, &segment, out) ||
        out->initial)
        return false;
    vec2 turn = vec2_unrotate(segment.normal[0], out->normal);
    float limit = turn.y < 0 ? edge->start_turn : edge->end_turn;
    if (turn.x >= 0 && fabsf(turn.y) <= limit + FIXED_LEEWAY)
        return true;
    /* Past a quarter turn the next edge has the hit, but a link may be the last of its chain. */
    if (limit >= 1)
        return segment.one_sided;
    out->normal =
        vec2_rotate(segment.normal[0], (vec2){sqrtf(1 - limit * limit), copysignf(limit, turn.y)});
    return arrives(check, &segment, out->normal);
}

/* The hit never moves earlier, so a search may prune by hits that it has not checked. */
static bool hits_edges(const cast_check *check, const surface_edge *edges, piece_hit *hit)
{
    piece_hit first = {.fraction = INFINITY};
    FOR_SURFACE_EDGES (edge, edges) {
        piece_hit on_edge;
        if (hits_edge(check, edge, &on_edge) && on_edge.fraction < first.fraction)
            first = on_edge;
    }
    if (first.fraction > 1)
        return false;
    first.fraction = larger(first.fraction, hit->fraction);
    *hit = first;
    return true;
}

static bool grazes(const cast_check *check)
{
    vec2 translation = check->query->translation;
    vec2 across = vec2_scale(vec2_perp(translation), 1 / vec2_length(translation));
    extent probe = projection(convex_viewed(&check->query->convex), across);
    extent piece = projection(placed_viewed(check->piece), across);
    return lesser(probe.high - piece.low, piece.high - probe.low) <= check->slack;
}

bool outer_cast_check(const query_pass *pass, uint32_t row, const placed *piece, piece_hit *hit)
{
    const query_scene *scene = pass->scene;
    const query_request *query = pass->query;
    precise_pose pose = pose_of_row(scene, row);
    vec2 center = position_sub(pose.center, position_of(query->origin));
    float rounding = 0x1p-21F * (vec2_taxicab(center) + vec2_taxicab(hit->point)) +
                     2 * uncertainty_of_row(scene, row);
    /* A probe that has sunk into a chain meets the next shape below its corner. */
    if (hit->initial || (pass->checks != CHECK_ALL &&
                         !is_near_corner(piece, *hit, LINK_DEPTH * scene->flush + rounding)))
        return true;
    /* As in the solver, gaps wider than a quarter of the half thickness are real edges. */
    float slack = lesser(scene->flush, half_thickness(&query->convex) / 4);
    surface_edge room[MAX_EDGES];
    const surface_edge *edges = exposed_edges(scene, query, row, slack, room);
    if (!edges)
        return true;
    vec2 core = vec2_add(center, vec2_rotate(pose.rotation, scene->shapes->core[row].origin));
    const cast_check check = {query, piece, pose.rotation, core, slack + rounding};
    vec2 normal = vec2_unrotate(pose.rotation, hit->normal);
    extent span = span_at(&check, *hit);
    if (edges_admit(edges, normal, span.low, span.high, FIXED_LEEWAY))
        return true;
    bool is_listed = lists_hidden_hit(pass, row, normal, span.low, span.high) && !grazes(&check);
    piece_hit outer = *hit;
    if (!hits_edges(&check, edges, &outer))
        return is_listed;
    /* A list says where each shape is first touched. */
    if (!is_listed ||
        (outer.fraction - hit->fraction) * vec2_length(query->translation) <= check.slack)
        *hit = outer;
    return true;
}

/* A probe that does not face a link can still strike a corner of it from the open side. */
static bool hits_link_corner(const query_pass *pass, uint32_t row, const placed *link,
                             piece_hit *out)
{
    const surface_edge *edge = shape_own_edges(pass->scene->shapes, pass->scene->geometries, row);
    if (edge->start_turn <= 0 && edge->end_turn <= 0)
        return false;
    placed segment = *link;
    segment.one_sided = false;
    if (!convex_cast_hits(&pass->query->convex, pass->query->translation, &segment, out) ||
        out->initial)
        return false;
    vec2 turn = vec2_unrotate(link->normal[0], out->normal);
    return turn.x > FIXED_LEEWAY && turn.y >= -edge->start_turn && turn.y <= edge->end_turn;
}

bool outer_cast_hits(const query_pass *pass, uint32_t row, const placed *piece, piece_hit *out)
{
    const query_request *query = pass->query;
    bool found = piece->one_sided && !convex_faces_link(&query->convex, query->translation, piece)
                     ? hits_link_corner(pass, row, piece, out)
                     : convex_cast_hits(&query->convex, query->translation, piece, out);
    return found && (pass->checks == CHECK_LATER || outer_cast_check(pass, row, piece, out));
}
