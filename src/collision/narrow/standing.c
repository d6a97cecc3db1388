#include "collision/narrow/standing.h"

#include "geometry/placed.h"

bool was_teleported(const narrow_input *input, uint32_t row)
{
    body_edit edit = input->bodies->edit[shape_body_row(input->shapes, input->bodies, row)];
    return edit.stamp == input->step->stamp && edit.displaced;
}

/* Both pieces, in the frame of the platform's body. */
static void place_both(const narrow_input *input, const meeting *m, const body_pose *poses,
                       placed *platform, placed *visitor)
{
    const shapes *shapes = input->shapes;
    body_pose own = poses[shape_body_row(shapes, input->bodies, m->platform)];
    body_pose other = poses[shape_body_row(shapes, input->bodies, m->visitor)];
    other = (body_pose){vec2_unrotate(own.rotation, vec2_sub(other.center, own.center)),
                        vec2_unrotate(own.rotation, other.rotation)};
    place_shape(shapes, input->geometries, m->platform, (body_pose){.rotation = {1, 0}},
                other.center, platform);
    place_shape(shapes, input->geometries, m->visitor, other, other.center, visitor);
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

standing standing_of(const narrow_input *input, const meeting *m, bool was_passing, float sunk)
{
    float speculative = input->step->speculative;
    placed platform;
    placed visitor;
    place_both(input, m, input->bodies->pose, &platform, &visitor);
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
    place_both(input, m, input->bodies->start, &platform, &visitor);
    bool came_from_above = height_above(&platform, &visitor) >= -speculative - sunk ||
                           is_clear_above(placed_distance(&platform, &visitor));
    return came_from_above ? ABOVE : INSIDE;
}

bool one_way_has_piece_beneath(const narrow_input *input, uint32_t row, uint32_t visitor_row,
                               const body_pose *poses)
{
    const shapes *shapes = input->shapes;
    FOR_BODY_PIECES (other, shapes, input->bodies,
                     shape_body_row(shapes, input->bodies, visitor_row)) {
        if (other == visitor_row || (shapes->role[other] & ROLE_SENSOR) ||
            !filters_collide(shapes->filter[other], shapes->filter[row]))
            continue;
        placed platform;
        placed piece;
        place_both(input, &(meeting){.platform = row, .visitor = other}, poses, &platform, &piece);
        aabb box = placed_bounds(&platform);
        piece.vertex[0] = piece.middle;
        piece.count = 1;
        piece.radius = 0;
        if (piece.middle.x >= box.min_x && piece.middle.x <= box.max_x &&
            height_above(&platform, &piece) < -input->step->speculative)
            return true;
    }
    return false;
}

bool straddles(const narrow_input *input, const meeting *m)
{
    return one_way_has_piece_beneath(input, m->platform, m->visitor, input->bodies->pose) &&
           (was_teleported(input, m->visitor) ||
            one_way_has_piece_beneath(input, m->platform, m->visitor, input->bodies->start));
}

static void place_in_world(const narrow_input *input, uint32_t row, vec2 origin, placed *out,
                           vec2 *up)
{
    body_pose pose = input->bodies->pose[shape_body_row(input->shapes, input->bodies, row)];
    place_shape(input->shapes, input->geometries, row, pose, origin, out);
    *up = vec2_perp(pose.rotation);
}

bool tops_meet(const narrow_input *input, uint32_t a, uint32_t b)
{
    vec2 origin = input->bodies->pose[shape_body_row(input->shapes, input->bodies, a)].center;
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

float depth_in_holders(const narrow_input *input, const meeting *first, const meeting *end)
{
    float sunk = 0;
    for (const meeting *m = first; m < end; m++) {
        if (m->standing != HELD)
            continue;
        placed platform;
        placed visitor;
        place_both(input, m, input->bodies->pose, &platform, &visitor);
        closest_points apart = placed_distance(&platform, &visitor);
        if (apart.distance <= 0)
            sunk = larger(sunk,
                          lesser(-height_above(&platform, &visitor), placed_thickness(&visitor)));
    }
    return sunk;
}
