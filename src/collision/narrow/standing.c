#include "collision/narrow/standing.h"

#include "collision/narrow/surface.h"
#include "geometry/placed.h"

bool was_teleported(const narrow_input *input, uint32_t row)
{
    body_edit edit = input->bodies->edit[shape_body_row(input->shapes, input->bodies, row)];
    return edit.stamp == input->step->stamp && edit.displaced;
}

/* A piece in the frame of the platform's body, about the centre of the visitor's. With `y_down` the
 * frame is turned half round, so that its +y is always up. */
static void place_in_meeting(const narrow_input *input, const meeting *m, pose_reader *poses,
                             uint32_t row, placed *out)
{
    const shapes *shapes = input->shapes;
    const bodies *bodies = input->bodies;
    precise_pose own = poses(bodies, shape_body_row(shapes, bodies, m->platform));
    own.rotation = vec2_scale(own.rotation, input->step->up);
    precise_pose visitor = poses(bodies, shape_body_row(shapes, bodies, m->visitor));
    precise_pose pose =
        row == m->platform ? (precise_pose){.rotation = {input->step->up, 0}}
                           : pose_in_frame(own, poses(bodies, shape_body_row(shapes, bodies, row)));
    place_shape(shapes, input->geometries, row, pose, pose_in_frame(own, visitor).center, out);
}

static void place_both(const narrow_input *input, const meeting *m, pose_reader *poses,
                       placed *platform, placed *visitor)
{
    place_in_meeting(input, m, poses, m->platform, platform);
    place_in_meeting(input, m, poses, m->visitor, visitor);
}

static void shrink_to_middle(placed *piece)
{
    piece->vertex[0] = piece->middle;
    piece->count = 1;
    piece->radius = 0;
}

static float separation_along(const placed *platform, const placed *visitor, vec2 axis)
{
    return vec2_dot(axis, vec2_sub(placed_support(visitor, vec2_scale(axis, -1)),
                                   placed_support(platform, axis)));
}

static float height_above(const placed *platform, const placed *visitor)
{
    float height = separation_along(platform, visitor, (vec2){0, 1});
    for (uint32_t i = 0; i < placed_faces(platform); i++)
        if (platform->normal[i].y >= ONE_WAY_COSINE && platform->normal[i].y < 1)
            height = larger(height, separation_along(platform, visitor, platform->normal[i]));
    return height;
}

static bool is_clear_above(closest_points apart)
{
    return apart.distance > 0 && apart.normal.y >= ONE_WAY_COSINE;
}

bool are_near(const narrow_input *input, const meeting *m)
{
    placed platform;
    placed visitor;
    place_both(input, m, body_pose_now, &platform, &visitor);
    return placed_distance(&platform, &visitor).distance < input->step->speculative;
}

standing standing_of(const narrow_input *input, const meeting *m, bool was_passing, float sunk)
{
    float speculative = input->step->speculative;
    placed platform;
    placed visitor;
    place_both(input, m, body_pose_now, &platform, &visitor);
    float height = height_above(&platform, &visitor);
    if (height >= speculative)
        return APART;
    closest_points apart = placed_distance(&platform, &visitor);
    if (apart.distance >= speculative)
        return APART;
    if (was_passing && apart.distance <= 0 && height < 0)
        return INSIDE;
    if (height >= -speculative - sunk || is_clear_above(apart))
        return ABOVE;
    if (apart.distance > 0)
        return BESIDE;
    if (was_teleported(input, m->visitor) || was_teleported(input, m->platform))
        return INSIDE;
    place_both(input, m, body_pose_at_start, &platform, &visitor);
    bool came_from_above = height_above(&platform, &visitor) >= -speculative - sunk ||
                           is_clear_above(placed_distance(&platform, &visitor));
    return came_from_above ? ABOVE : INSIDE;
}

bool one_way_has_piece_beneath(const narrow_input *input, uint32_t row, uint32_t visitor_row,
                               pose_reader *poses)
{
    const shapes *shapes = input->shapes;
    FOR_BODY_PIECES (other, shapes, input->bodies,
                     shape_body_row(shapes, input->bodies, visitor_row)) {
        if (other == visitor_row || (shapes->role[other] & ROLE_SENSOR) ||
            !shapes_collide(shapes, other, row))
            continue;
        placed platform;
        placed piece;
        place_both(input, &(meeting){.platform = row, .visitor = other}, poses, &platform, &piece);
        aabb box = placed_bounds(&platform);
        shrink_to_middle(&piece);
        if (piece.middle.x >= box.min_x && piece.middle.x <= box.max_x &&
            height_above(&platform, &piece) < -input->step->speculative)
            return true;
    }
    return false;
}

bool straddles(const narrow_input *input, const meeting *m)
{
    return one_way_has_piece_beneath(input, m->platform, m->visitor, body_pose_now) &&
           (was_teleported(input, m->visitor) ||
            one_way_has_piece_beneath(input, m->platform, m->visitor, body_pose_at_start));
}

static void place_in_world(const narrow_input *input, uint32_t row, position origin, placed *out,
                           vec2 *up)
{
    precise_pose pose =
        body_pose_now(input->bodies, shape_body_row(input->shapes, input->bodies, row));
    place_shape(input->shapes, input->geometries, row, pose, origin, out);
    *up = vec2_scale(vec2_perp(pose.rotation), input->step->up);
}

bool tops_meet(const narrow_input *input, uint32_t a, uint32_t b)
{
    position origin = body_center(input->bodies, shape_body_row(input->shapes, input->bodies, a));
    placed piece[2];
    vec2 up[2];
    place_in_world(input, a, origin, &piece[0], &up[0]);
    place_in_world(input, b, origin, &piece[1], &up[1]);
    float slack = FLUSH_TOLERANCES * input->step->tolerance;
    for (uint32_t i = 0; i < placed_faces(&piece[0]); i++)
        for (uint32_t k = 0; k < placed_faces(&piece[1]); k++) {
            if (vec2_dot(piece[0].normal[i], up[0]) < ONE_WAY_COSINE ||
                vec2_dot(piece[1].normal[k], up[1]) < ONE_WAY_COSINE)
                continue;
            /* They run the same way, so one starts on the other, whether they abut or overlap. */
            for (uint32_t s = 0; s < 2; s++) {
                uint32_t face = s ? k : i;
                vec2 start = piece[!s].vertex[s ? i : k];
                vec2 normal = piece[s].normal[face];
                bool is_level = vec2_dot(piece[0].normal[i], piece[1].normal[k]) > 1 - FIXED_LEEWAY;
                float short_of_end = vec2_cross(normal, vec2_sub(face_end(&piece[s], face), start));
                if (fabsf(above_face(&piece[s], face, start)) <= slack && short_of_end >= -slack &&
                    (is_level ? vec2_cross(normal, vec2_sub(start, piece[s].vertex[face])) >= 0
                              : short_of_end <= slack))
                    return true;
            }
        }
    return false;
}

/* How deep the visitor lies in the top of a piece. A solid one counts only under the visitor's
 * middle, as it may be a wall. */
static float depth_in_top(const narrow_input *input, const meeting *m, pose_reader *poses,
                          uint32_t row)
{
    placed support;
    placed visitor;
    place_in_meeting(input, m, poses, row, &support);
    place_in_meeting(input, m, poses, m->visitor, &visitor);
    if (placed_distance(&support, &visitor).distance > 0)
        return 0;
    float depth = lesser(-height_above(&support, &visitor), placed_thickness(&visitor));
    if (input->shapes->role[row] & ROLE_ONE_WAY)
        return depth;
    shrink_to_middle(&visitor);
    return is_clear_above(placed_distance(&support, &visitor)) ? depth : 0;
}

float depth_in_holders(const narrow_input *input, const meeting *first, const meeting *end)
{
    float sunk = 0;
    for (const meeting *m = first; m < end; m++)
        if (m->standing == HELD)
            sunk = larger(sunk, depth_in_top(input, m, body_pose_now, m->platform));
    return sunk;
}

typedef struct ground_search {
    const narrow_input *input;
    const meeting *meeting;
    float sunk;
} ground_search;

static void measure_ground(void *context, uint32_t row, precise_pose pose)
{
    (void)pose;
    ground_search *search = context;
    const narrow_input *input = search->input;
    const meeting *m = search->meeting;
    if (!was_teleported(input, row) && !was_teleported(input, m->platform))
        search->sunk = larger(search->sunk, depth_in_top(input, m, body_pose_at_start, row));
    /* Only the last step's verdict tells whether a one-way shape is ground. */
    if (!(input->shapes->role[row] & ROLE_ONE_WAY))
        search->sunk = larger(search->sunk, depth_in_top(input, m, body_pose_now, row));
}

float depth_in_ground(const narrow_input *input, const meeting *m)
{
    const shapes *shapes = input->shapes;
    /* Only fixed shapes join into one surface. */
    if (!(shapes->role[m->platform] & ROLE_FIXED) || was_teleported(input, m->visitor))
        return 0;
    uint32_t body = shape_body_row(shapes, input->bodies, m->visitor);
    position origin = body_center(input->bodies, body);
    placed now;
    placed before;
    place_shape(shapes, input->geometries, m->visitor, body_pose_now(input->bodies, body), origin,
                &now);
    place_shape(shapes, input->geometries, m->visitor, body_pose_at_start(input->bodies, body),
                origin, &before);
    ground_search search = {input, m, 0};
    aabb box = enclose_both(placed_bounds(&now), placed_bounds(&before));
    surface_visit_near(input, m->visitor, aabb_in_world(box, origin), measure_ground, &search);
    return search.sunk;
}
