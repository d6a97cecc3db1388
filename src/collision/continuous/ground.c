#include "collision/continuous/ground.h"

#include "collision/narrow/surface.h"

typedef struct point_search {
    const continuous_input *input;
    position origin;
    vec2 point;
    float slack;
    int ignored; /* roles */
    bool found;
} point_search;

static void test_point(void *context, uint32_t row, precise_pose pose)
{
    point_search *search = context;
    const continuous_input *input = search->input;
    if (search->found || (input->shapes->role[row] & search->ignored))
        return;
    placed piece;
    place_shape(input->shapes, input->geometries, row, pose, search->origin, &piece);
    search->found = placed_holds(&piece, search->point, search->slack);
}

static bool is_on_ground(point_search search, uint32_t visitor)
{
    aabb at = aabb_in_world(aabb_of_point(search.point), search.origin);
    surface_visit_near(&search.input->world, visitor, at, test_point, &search);
    return search.found;
}

bool ground_buries(const continuous_input *input, uint32_t row, const placed *piece,
                   position origin)
{
    return is_on_ground(
        (point_search){input, origin, piece->middle, .ignored = ROLE_ONE_WAY | ROLE_LINK}, row);
}

uint32_t ground_widen(const continuous_input *input, uint32_t row, const placed *piece,
                      position origin, vec2 normal, vec2 points[2], uint32_t count)
{
    if (piece->count == 1)
        return count;
    float slack = 2 * input->step->tolerance;
    uint32_t face = placed_face_towards(piece, normal);
    const vec2 ends[2] = {piece->vertex[face], face_end(piece, face)};
    if (fabsf(vec2_dot(normal, vec2_sub(ends[1], ends[0]))) > slack)
        return count;
    /* The face runs anticlockwise of the normal, and the points are put in that order. */
    bool is_reversed = count == 2 && vec2_cross(normal, vec2_sub(points[1], points[0])) < 0;
    vec2 widest[2] = {points[is_reversed], points[count == 2 && !is_reversed]};
    for (int i = 0; i < 2; i++) {
        vec2 end = vec2_add(ends[i], vec2_scale(normal, piece->radius));
        float beyond = vec2_cross(normal, vec2_sub(end, widest[i])) * (i ? 1 : -1);
        if (beyond > slack &&
            is_on_ground((point_search){input, origin, end, .slack = 2 * slack}, row)) {
            widest[i] = end;
            count = 2;
        }
    }
    points[0] = widest[0];
    points[1] = widest[1];
    return count;
}
