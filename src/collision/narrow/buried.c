#include "collision/narrow/buried.h"

#include "geometry/placed.h"

/* A body that is deeper than this many tiles is left where it is. An outline has no such bound. */
enum { MOST_TILES = 1024 };

typedef struct exit_search {
    const narrow_input *input;
    uint32_t own, visitor;
    position origin;
    vec2 middle; /* the visitor's, from the origin */
    uint32_t tiles;
    float distance;
    vec2 normal;
    uint32_t slot; /* of the piece that has it, which settles a tie */
} exit_search;

static void try_piece(void *context, uint32_t row, precise_pose pose)
{
    exit_search *search = context;
    const shapes *shapes = search->input->shapes;
    if (shapes->role[row] & (ROLE_LINK | ROLE_ONE_WAY))
        return;
    search->tiles += shapes->detail[row].whole != shapes->detail[search->own].whole;
    vec2 point = vec2_add(position_sub(search->origin, pose.center), search->middle);
    point = vec2_sub(vec2_unrotate(pose.rotation, point), shapes->core[row].origin);
    uint32_t slot = shapes->table.slot_of_row[row];
    float slack = search->input->step->tolerance;
    surface_room room;
    FOR_SURFACE_EDGES (edge, surface_edges(search->input, row, search->visitor, &room)) {
        vec2 from_start = vec2_unrotate(edge->normal, vec2_sub(point, edge->start));
        vec2 way = {larger(-from_start.x, 0),
                    larger(lesser(from_start.y, edge->length), 0) - from_start.y};
        float distance = vec2_length(way);
        if (from_start.x > slack || distance > search->distance ||
            (distance == search->distance && slot >= search->slot))
            continue;
        way = distance > slack ? vec2_scale(way, 1 / distance) : (vec2){1, 0};
        search->distance = distance;
        search->normal = vec2_rotate(pose.rotation, vec2_rotate(edge->normal, way));
        search->slot = slot;
    }
}

/* Doubles a box until the nearest edge is within it. */
static void search_surroundings(exit_search *search, float radius)
{
    while (search->tiles <= MOST_TILES && radius < search->input->step->range) {
        search->tiles = 0;
        aabb box = aabb_grown(aabb_of_point(search->middle), radius);
        surface_visit_near(search->input, search->visitor, aabb_in_world(box, search->origin),
                           try_piece, search);
        if (search->distance <= radius)
            return;
        radius *= 2;
    }
    search->distance = INFINITY;
}

/* The point is measured from `origin`. */
static bool shape_holds(const narrow_input *input, uint32_t row, precise_pose pose, position origin,
                        vec2 point)
{
    const shapes *shapes = input->shapes;
    FOR_SHAPE_PIECES (each, shapes, shapes->table.row_of_slot[shapes->detail[row].whole]) {
        placed piece;
        place_shape(shapes, input->geometries, each, pose, origin, &piece);
        if (placed_holds(&piece, point, 0))
            return true;
    }
    return false;
}

bool buried_contact(const narrow_input *input, uint32_t side, manifold *contact)
{
    const shapes *shapes = input->shapes;
    pair_ends ends = input->pairs.ends[contact->pair];
    const uint32_t row[2] = {ends.shape_a, ends.shape_b};
    const precise_pose pose[2] = {body_pose_now(input->bodies, ends.body_a),
                                  body_pose_now(input->bodies, ends.body_b)};
    if (shapes->role[row[side]] & (ROLE_LINK | ROLE_ONE_WAY))
        return false;
    placed own;
    placed visitor;
    place_shape(shapes, input->geometries, row[side], pose[side], pose[0].center, &own);
    place_shape(shapes, input->geometries, row[!side], pose[!side], pose[0].center, &visitor);
    float radius = own.radius;
    own.radius = 0;
    if (!placed_holds(&own, visitor.middle, input->step->tolerance / 4))
        return false;

    exit_search search = {input,          row[side],      row[!side],
                          pose[0].center, visitor.middle, .distance = INFINITY};
    bool is_fixed = shapes->role[row[side]] & ROLE_FIXED;
    vec2 center = position_sub(pose[!side].center, pose[0].center);
    if (is_fixed && input->surfaces) {
        search_surroundings(&search, larger(placed_thickness(&visitor), input->step->speculative));
    } else if (!is_fixed && !(shapes->role[row[!side]] & ROLE_FIXED) &&
               !placed_holds(&visitor, center, 0) &&
               !shape_holds(input, row[side], pose[side], pose[0].center, center)) {
        /* A tip in a loose body's wall backs out towards its own body. The nearest boundary may be
         * the far one, and would then change sides for ever as the two bodies jostle. */
        vec2 way = vec2_sub(center, visitor.middle);
        search.normal = vec2_scale(way, 1 / vec2_length(way));
        search.distance =
            vec2_dot(search.normal, vec2_sub(placed_support(&own, search.normal), visitor.middle));
    } else {
        FOR_SHAPE_PIECES (each, shapes, shapes->table.row_of_slot[shapes->detail[row[side]].whole])
            try_piece(&search, each, pose[side]);
    }
    if (search.distance == INFINITY)
        return false;
    vec2 deepest = placed_support(&visitor, vec2_scale(search.normal, -1));
    float depth =
        search.distance + radius + vec2_dot(vec2_sub(visitor.middle, deepest), search.normal);
    vec2 normal = vec2_scale(search.normal, side ? -1 : 1);
    vec2 at = vec2_unrotate(normal, visitor.middle);
    *contact = (manifold){normal, at.x, contact->pair, {at.y, at.y}, {-depth, NO_POINT}};
    return true;
}
