/* One query against one piece. */
#pragma once

#include "collision/query/outer_ray.h"

static inline void place_row(const query_pass *pass, uint32_t row, placed *out)
{
    const query_scene *scene = pass->scene;
    place_shape(scene->shapes, scene->geometries, row, pose_of_row(scene, row),
                position_of(pass->query->origin), out);
}

/* Both are false for a miss. The first is for any query but a ray. */
bool test_convex(const query_pass *pass, uint32_t row, piece_hit *out);

static inline __attribute__((always_inline)) bool test_piece(const query_pass *pass, uint32_t row,
                                                             piece_hit *out)
{
    const query_request *query = pass->query;
    const shapes *shapes = pass->scene->shapes;
    if (query->kind != QUERY_RAY)
        return test_convex(pass, row, out);
    precise_pose pose = pose_of_row(pass->scene, row);
    scree_ray ray = {
        vec2_unrotate(pose.rotation, position_sub(position_of(query->origin), pose.center)),
        vec2_unrotate(pose.rotation, query->translation)};
    if (may_have_hidden_edges(shapes, row)
            ? !outer_ray_hits(pass, row, ray, out)
            : !ray_hits(&shapes->core[row], shapes->kind[row], shapes->role[row],
                        pass->scene->geometries->hulls.hull, ray.origin, ray.translation, out))
        return false;
    out->normal = vec2_rotate(pose.rotation, out->normal);
    out->point = vec2_scale(query->translation, out->fraction);
    return true;
}
