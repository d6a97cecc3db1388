/* A ray against the outer edges of a piece. Any crack wider than rounding is real to a ray. */
#pragma once

#include "collision/query/outer_hit.h"

/* In the frame of a piece's core. */
typedef struct local_ray {
    vec2 from, translation;
    float slack;
} local_ray;

/* `found` says whether `hit` holds a hit on the piece alone. */
bool outer_ray_check(const query_pass *pass, uint32_t row, local_ray ray, bool found,
                     piece_hit *hit);

/* How a ray's line passes a piece. To enter a joint, it must pass within the slack of a vertex. */
typedef enum passage { PASSES_WIDE, PASSES_CORNER, PASSES_ELSEWHERE } passage;

static inline passage box_passage(vec2 half, local_ray ray)
{
    float margin = ray.slack * vec2_taxicab(ray.translation);
    float aside = fabsf(vec2_cross(ray.translation, ray.from));
    float across = fabsf(ray.translation.y) * half.x;
    float up = fabsf(ray.translation.x) * half.y;
    float outside = aside - (across + up);
    if (outside > margin)
        return PASSES_WIDE;
    return outside >= -margin || fabsf(aside - fabsf(across - up)) <= margin ? PASSES_CORNER
                                                                             : PASSES_ELSEWHERE;
}

static inline passage hull_passage(const hull *hull, float radius, local_ray ray)
{
    float length = vec2_taxicab(ray.translation);
    float line = vec2_cross(ray.translation, ray.from);
    float least = vec2_cross(ray.translation, hull->vertex[0]) - line;
    float most = least;
    float nearest = fabsf(least);
    _Pragma("GCC unroll 8") for (uint32_t i = 1; i < MAX_VERTICES; i++)
    {
        float aside = vec2_cross(ray.translation, hull->vertex[i]) - line;
        least = lesser(least, aside);
        most = larger(most, aside);
        nearest = lesser(nearest, fabsf(aside));
    }
    if (larger(least, -most) > (ray.slack + radius) * length)
        return PASSES_WIDE;
    return nearest <= ray.slack * length ? PASSES_CORNER : PASSES_ELSEWHERE;
}

/* `ray` is in the frame of the piece's body, and so is the normal. The point is not set. */
static inline __attribute__((always_inline)) bool
outer_ray_hits(const query_pass *pass, uint32_t row, scree_ray ray, piece_hit *out)
{
    const shapes *shapes = pass->scene->shapes;
    const hull *hulls = pass->scene->geometries->hulls.hull;
    const piece_core *core = &shapes->core[row];
    vec2 from = vec2_sub(ray.origin, core->origin);
    /* Tiles carry the rounding of the sums that placed them, even near the origin. */
    float span =
        vec2_taxicab(pass->query->origin) + vec2_taxicab(from) + vec2_taxicab(core->origin);
    const local_ray local = {from, ray.translation, pass->scene->flush / 100 + 0x1p-21F * span};
    passage passes = shapes->kind[row] == KIND_BOX
                         ? box_passage(core->half, local)
                         : hull_passage(&hulls[core->hull], core->radius, local);
    if (passes == PASSES_WIDE)
        return false;
    bool found = ray_hits(core, shapes->kind[row], shapes->role[row], hulls, ray.origin,
                          ray.translation, out);
    if (found && out->initial)
        return true;
    /* A hit at once may be on the far side of a joint that the ray starts in. */
    bool is_doubtful =
        passes == PASSES_CORNER ||
        (found && (pass->checks == CHECK_ALL ||
                   -vec2_dot(out->normal, ray.translation) * out->fraction <= local.slack));
    return is_doubtful ? outer_ray_check(pass, row, local, found, out) : found;
}
