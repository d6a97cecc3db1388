#include "collision/query/piece_test.h"

#include "collision/query/outer_cast.h"

/* One point of a piece settles most of a large box's hits. */
static bool is_plainly_in_box(const query_pass *pass, uint32_t row, piece_hit *out)
{
    const query_scene *scene = pass->scene;
    const piece_core *core = &scene->shapes->core[row];
    vec2 local = core->origin;
    if (scene->shapes->kind[row] >= KIND_QUAD)
        local = vec2_add(local, scene->geometries->hulls.hull[core->hull].vertex[0]);
    precise_pose pose = pose_of_row(scene, row);
    vec2 point = position_sub(position_add(pose.center, vec2_rotate(pose.rotation, local)),
                              position_of(pass->query->origin));
    const vec2 *corner = pass->query->convex.vertices;
    *out = (piece_hit){.point = point, .initial = true};
    return aabb_overlaps(aabb_of_point(point),
                         (aabb){corner[0].x, corner[0].y, corner[2].x, corner[2].y});
}

bool test_convex(const query_pass *pass, uint32_t row, piece_hit *out)
{
    const query_request *query = pass->query;
    if (query->is_box && is_plainly_in_box(pass, row, out))
        return true;
    placed piece;
    place_row(pass, row, &piece);
    if (query->kind == QUERY_OVERLAP)
        return convex_overlaps(&query->convex, &piece, out);
    return may_have_hidden_edges(pass->scene->shapes, row)
               ? outer_cast_hits(pass, row, &piece, out)
               : convex_cast_hits(&query->convex, query->translation, &piece, out);
}
