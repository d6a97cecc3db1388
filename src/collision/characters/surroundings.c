#include "collision/characters/surroundings.h"

#include "base/sort.h"
#include "base/trig.h"

typedef struct gathering {
    surroundings *near;
    uint32_t obstacles, debris; /* these count on past the room */
} gathering;

/* Steps before the last are taken to have been like it. */
precise_pose surroundings_pose(const surroundings *near, uint32_t body_row, float lag)
{
    const bodies *bodies = near->scene->pieces.bodies;
    precise_pose pose = body_pose_now(bodies, body_row);
    pose.center = (position){pose.center.x - near->origin.x, pose.center.y - near->origin.y};
    if (lag == 0)
        return pose;
    float steps = lag * near->steps;
    pose.center = position_add(pose.center, vec2_scale(body_last_shift(bodies, body_row), -steps));
    vec2 back = vec2_unrotate(pose.rotation, bodies->start[body_row].rotation);
    if (back.y != 0)
        pose.rotation =
            vec2_rotate(pose.rotation, rotation_of(precise_angle_of(back) * (double)steps));
    return pose;
}

/* Reverses the order, to stay anticlockwise. Face 0 stays so, since it is the solid one of a link.
 */
static void mirror(const placed *piece, placed *out)
{
    out->count = piece->count;
    out->radius = piece->radius;
    out->one_sided = piece->one_sided;
    out->middle = (vec2){piece->middle.x, -piece->middle.y};
    for (uint32_t i = 0; i < MAX_VERTICES; i++) {
        const uint32_t face = i > 0 && i < piece->count ? piece->count - i : 0;
        const vec2 end = face_end(piece, face);
        out->vertex[i] = (vec2){end.x, -end.y};
        out->normal[i] = (vec2){piece->normal[face].x, -piece->normal[face].y};
    }
}

void surroundings_place(const surroundings *near, uint32_t row, float lag, placed *out)
{
    const piece_tables *pieces = &near->scene->pieces;
    const uint32_t body_row = shape_body_row(pieces->shapes, pieces->bodies, row);
    const bool is_mirrored = near->scene->up < 0;
    placed in_world;
    place_shape(pieces->shapes, pieces->geometries, row, surroundings_pose(near, body_row, lag),
                (position){0, 0}, is_mirrored ? &in_world : out);
    if (is_mirrored)
        mirror(&in_world, out);
}

static void place_obstacle(const surroundings *near, obstacle *obstacle, float lag)
{
    surroundings_place(near, obstacle->row, lag, &obstacle->piece);
    aabb box = placed_bounds(&obstacle->piece);
    vec2 half = near->figure->half;
    obstacle->bounds =
        (aabb){box.min_x - half.x, box.min_y - half.y, box.max_x + half.x, box.max_y + half.y};
    obstacle->has_shell = false;
}

void surroundings_set_lag(surroundings *near, float lag)
{
    if (lag == near->lag)
        return;
    near->lag = lag;
    FOR_OBSTACLES (each, near)
        if (each->travel > 0)
            place_obstacle(near, each, lag);
}

static bool collides(const surroundings *near, uint32_t row, uint32_t body_row)
{
    const shapes *shapes = near->scene->pieces.shapes;
    const collider own = near->figure->collider;
    if ((shapes->role[row] & ROLE_SENSOR) || body_row == near->own_body ||
        (near->own_body != NO_SLOT &&
         bodies_ignore(near->scene->pieces.bodies, near->own_body, body_row)))
        return false;
    return own.group ? colliders_collide(own, shape_collider(shapes, row))
                     : filters_collide(own.filter, shapes->filter[row]);
}

static void list_piece(void *context, uint32_t slot)
{
    gathering *gathering = context;
    const surroundings *near = gathering->near;
    const shapes *shapes = near->scene->pieces.shapes;
    const bodies *bodies = near->scene->pieces.bodies;
    const uint32_t row = shapes->table.row_of_slot[slot];
    const uint32_t body_row = shape_body_row(shapes, bodies, row);
    if (!collides(near, row, body_row))
        return;
    bool is_debris = !(shapes->role[row] & ROLE_FIXED) &&
                     bodies->velocity[body_row].inverse_mass * near->figure->debris_mass > 1 &&
                     !(near->scene->has_joints && bodies->edges[body_row].count);
    uint32_t place = is_debris ? gathering->debris++ : gathering->obstacles++;
    if (place < near->room.capacity)
        (is_debris ? near->room.debris : near->room.keys)[place] = (uint64_t)slot << 32 | row;
}

static void list_pieces(gathering *gathering, aabb box)
{
    const character_scene *scene = gathering->near->scene;
    const struct forecast *forecast = gathering->near->forecast;
    if (forecast->count <= FORECAST_SLOTS && aabb_contains(forecast->box, box)) {
        for (uint32_t i = 0; i < forecast->count; i++)
            list_piece(gathering, forecast->slots[i]);
        return;
    }
    awake_grid_visit(&scene->awake, box, list_piece, gathering);
    idle_index_query(scene->pieces.idle, box, list_piece, gathering);
}

/* A search also finds pieces that are a little too far, and which ones depends on history. Their
 * true bounds decide. Those of a kinematic piece cover its path, since it may have gone right past.
 */
static void add_obstacle(surroundings *near, uint32_t row)
{
    const shapes *shapes = near->scene->pieces.shapes;
    const bodies *bodies = near->scene->pieces.bodies;
    obstacle *added = &near->room.obstacles[near->count];
    added->row = row;
    added->body_row = shape_body_row(shapes, bodies, row);
    added->role = shapes->role[row];
    added->is_character = near->scene->stands_in && near->scene->stands_in[added->body_row];
    added->travel = 0;
    place_obstacle(near, added, 0);
    const bool is_awake = added->body_row < bodies->awake;
    const float reach = is_awake ? bodies->traits[added->body_row].reach : 0;
    const float path = is_awake && (added->role & ROLE_FIXED)
                           ? near->steps * body_travel(bodies, added->body_row, reach)
                           : 0;
    if (!aabb_overlaps(aabb_grown(added->bounds, path), near->region))
        return;
    near->count++;
    if (!is_awake)
        return;
    float lever = vec2_length(position_sub(body_center(bodies, added->body_row), near->origin)) +
                  vec2_length(near->figure->half);

    added->travel = near->steps * body_travel(bodies, added->body_row, lesser(lever, reach));
    if (added->travel > 0 && near->lag > 0)
        place_obstacle(near, added, near->lag);
}

aabb likely_region(const figure *figure, vec2 ride, vec2 own, bool is_grounded)
{
    aabb box = enclose_both(aabb_of_point(ride), aabb_of_point(vec2_add(ride, own)));
    box = enclose_both(box, (aabb){0});
    box.min_y -= is_grounded ? figure->snap + 2 * figure->stride : figure->stride;
    return box;
}

aabb region_in_world(const character_scene *scene, const figure *figure, aabb region,
                     position origin)
{
    vec2 half = figure->half;
    vec2 low = upright(scene, (vec2){region.min_x - half.x, region.min_y - half.y});
    vec2 high = upright(scene, (vec2){region.max_x + half.x, region.max_y + half.y});
    return aabb_in_world(enclose_both(aabb_of_point(low), aabb_of_point(high)), origin);
}

void surroundings_cover(surroundings *near, aabb box)
{
    if (aabb_contains(near->region, box))
        return;
    near->region = enclose_both(near->region, aabb_grown(box, near->figure->stride));
    const aabb searched = region_in_world(near->scene, near->figure, near->region, near->origin);
    gathering gathering = {.near = near};
    list_pieces(&gathering, searched);
    near->count = near->debris_count = 0;
    uint32_t needed =
        gathering.obstacles > gathering.debris ? gathering.obstacles : gathering.debris;
    if (needed > near->room.capacity) {
        near->needed = needed;
        return;
    }
    near->debris_count = gathering.debris;
    sort_by_high_half_alone(near->room.keys, gathering.obstacles, near->room.spare);
    for (uint32_t i = 0; i < gathering.obstacles; i++)
        add_obstacle(near, (uint32_t)near->room.keys[i]);
}

vec2 surroundings_velocity(const surroundings *near, uint32_t row, vec2 point)
{
    const piece_tables *pieces = &near->scene->pieces;
    uint32_t body_row = shape_body_row(pieces->shapes, pieces->bodies, row);
    body_velocity velocity = pieces->bodies->velocity[body_row];
    vec2 center = position_rounded(surroundings_pose(near, body_row, near->lag).center);
    vec2 lever = vec2_sub(upright(near->scene, point), center);
    return upright(near->scene,
                   vec2_add(velocity.linear, vec2_scale(vec2_perp(lever), velocity.angular)));
}

vec2 surroundings_top(const surroundings *near, const obstacle *obstacle)
{
    vec2 rotation = surroundings_pose(near, obstacle->body_row, near->lag).rotation;
    return vec2_perp(upright(near->scene, rotation));
}
