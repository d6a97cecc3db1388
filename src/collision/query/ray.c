/* A ray against one piece, in that piece's coordinates. */
#include "collision/query/piece_hit.h"

/* A few roundings of a float. */
#define ROUNDING 0x1p-21F

static bool starts_inside(piece_hit *out)
{
    *out = (piece_hit){.initial = true};
    return true;
}

/* Measured from the ray's nearest approach, which stays precise for a small, far circle. */
static bool ray_circle(float radius, vec2 from, vec2 translation, piece_hit *out)
{
    if (vec2_dot(from, from) <= radius * radius)
        return starts_inside(out);
    float length = vec2_length(translation);
    if (vec2_dot(from, translation) >= 0 || length == 0 || radius == 0)
        return false;
    vec2 unit = vec2_scale(translation, 1 / length);
    float aside = vec2_cross(unit, from);
    if (fabsf(aside) > radius)
        return false;
    float half_chord = sqrtf((radius - aside) * (radius + aside));
    *out = (piece_hit){.fraction = larger(-vec2_dot(from, unit) - half_chord, 0) / length,
                       .normal = vec2_rotate(unit, (vec2){-half_chord / radius, aside / radius})};
    return out->fraction <= 1;
}

static bool ray_box(vec2 half, vec2 from, vec2 translation, float slack, piece_hit *out)
{
    vec2 sign = {copysignf(1, translation.x), copysignf(1, translation.y)};
    vec2 at = {from.x * sign.x, from.y * sign.y};
    vec2 reach = {half.x + slack, half.y + slack};
    vec2 speed = {larger(fabsf(translation.x), 1e-30F), larger(fabsf(translation.y), 1e-30F)};
    vec2 in = {(-reach.x - at.x) / speed.x, (-reach.y - at.y) / speed.y};
    vec2 leave = {(reach.x - at.x) / speed.x, (reach.y - at.y) / speed.y};
    /* A ray that runs along a side never leaves by it. */
    leave = (vec2){translation.x == 0 && leave.x == 0 ? 1 : leave.x,
                   translation.y == 0 && leave.y == 0 ? 1 : leave.y};
    float fraction = larger(larger(in.x, in.y), 0);
    if (fraction > lesser(lesser(leave.x, leave.y), 1))
        return false;
    if (fraction == 0)
        return starts_inside(out);
    float by_x = in.x > in.y ? 1 : 0;
    *out = (piece_hit){.fraction = fraction, .normal = {-sign.x * by_x, -sign.y * (1 - by_x)}};
    return true;
}

/* Clips the ray by the line of each face (Cyrus and Beck). */
static bool ray_polygon(const hull *hull, uint32_t count, vec2 from, vec2 translation, float slack,
                        piece_hit *out)
{
    float in = 0;
    float leave = 1;
    uint32_t entered = 0;
    bool never = false;
    for (uint32_t face = 0; face < count; face++) {
        float height = vec2_dot(hull->normal[face], vec2_sub(from, hull->vertex[face])) - slack;
        float closing = -vec2_dot(hull->normal[face], translation);
        float crossing = height / closing;
        float entering = closing > 0 ? crossing : 0;
        never |= (closing <= 0) & (height > 0);
        entered = entering > in ? face : entered;
        in = larger(entering, in);
        leave = lesser(closing < 0 ? crossing : 1, leave);
    }
    if (never || in > leave)
        return false;
    *out = (piece_hit){.fraction = in, .normal = hull->normal[entered]};
    return in > 0 || starts_inside(out);
}

/* The face moved out by `radius`, from its front. */
static bool ray_face(const hull *hull, uint32_t face, uint32_t next, float radius, vec2 from,
                     vec2 translation, float slack, piece_hit *out)
{
    vec2 normal = hull->normal[face];
    float height = vec2_dot(normal, vec2_sub(from, hull->vertex[face])) - radius;
    float closing = -vec2_dot(normal, translation);
    if (height < 0 || closing <= 0 || height > closing)
        return false;
    *out = (piece_hit){.fraction = height / closing, .normal = normal};
    /* Where the ray passes each end, which two links agree on however glancing it is. */
    vec2 outset = vec2_sub(vec2_scale(normal, radius), from);
    float margin = slack * vec2_taxicab(translation);
    return vec2_cross(translation, vec2_add(hull->vertex[face], outset)) >= -margin &&
           vec2_cross(translation, vec2_add(hull->vertex[next], outset)) <= margin;
}

static bool ray_rounded(const hull *hull, uint32_t count, float radius, vec2 from, vec2 translation,
                        float slack, piece_hit *out)
{
    placed piece = {.count = count, .radius = radius};
    for (uint32_t i = 0; i < MAX_VERTICES; i++) {
        piece.vertex[i] = hull->vertex[i];
        piece.normal[i] = hull->normal[i];
    }
    if (placed_holds(&piece, from, slack))
        return starts_inside(out);
    out->fraction = INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        piece_hit part;
        /* Each offset face is a true part of the surface, and each circle is within the piece. */
        if (ray_face(hull, i, i + 1 < count ? i + 1 : 0, radius, from, translation, slack, &part) &&
            part.fraction < out->fraction)
            *out = part;
        if (ray_circle(radius, vec2_sub(from, hull->vertex[i]), translation, &part) &&
            part.fraction < out->fraction)
            *out = part;
    }
    return out->fraction <= 1;
}

static bool ray_link(const hull *hull, float radius, vec2 from, vec2 translation, float slack,
                     piece_hit *out)
{
    if (radius == 0)
        return ray_face(hull, 0, 1, 0, from, translation, slack, out);
    return vec2_dot(hull->normal[0], translation) < 0 &&
           vec2_dot(hull->normal[0], vec2_sub(from, hull->vertex[0])) >= 0 &&
           ray_rounded(hull, 2, radius, from, translation, slack, out);
}

static uint32_t vertex_count(const hull *hull)
{
    uint32_t count = 1;
    for (uint32_t i = 1; i < MAX_VERTICES; i++)
        count +=
            (hull->vertex[i].x != hull->vertex[0].x) | (hull->vertex[i].y != hull->vertex[0].y);
    return count;
}

bool ray_hits(const piece_core *core, piece_kind kind, uint32_t role, const hull *hulls,
              vec2 origin, vec2 translation, piece_hit *out)
{
    vec2 from = vec2_sub(origin, core->origin);
    if (kind == KIND_CIRCLE)
        return ray_circle(core->radius, from, translation, out);
    /* The pieces of one shape overlap by their rounding, so that no ray slips between them. */
    float relative_slack = role & ROLE_PIECE ? ROUNDING : 0;
    float span = vec2_taxicab(from) + vec2_taxicab(core->origin);
    if (kind == KIND_BOX)
        return ray_box(core->half, from, translation,
                       relative_slack * (span + vec2_taxicab(core->half)), out);
    const hull *hull = &hulls[core->hull];
    float slack = relative_slack * (span + vec2_taxicab(hull->vertex[0]));
    if (role & ROLE_LINK)
        return ray_link(hull, core->radius, from, translation, slack, out);
    uint32_t count = vertex_count(hull);
    if (core->radius > 0 || count < 3)
        return ray_rounded(hull, count, core->radius, from, translation, slack, out);
    return ray_polygon(hull, count, from, translation, slack, out);
}
