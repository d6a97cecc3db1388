#include "collision/characters/touch.h"

#include "collision/narrow/own_edges.h"

/* A cast looks this many tolerances past its end. Otherwise short moves could creep into a piece,
 * none of them being deep enough to count. */
enum { LOOKAHEAD = 16 };

touch touch_of(const figure *figure, uint32_t row, const placed *piece, shell_hit hit, vec2 at,
               vec2 aim)
{
    const vec2 normal = hit.normal;
    const vec2 start = vec2_add(piece->vertex[hit.vertex], vec2_scale(normal, piece->radius));
    if (hit.is_corner)
        return (touch){row, hit.distance, normal, start, piece->radius};

    /* A side of the character that is all but parallel to the face lies against it. */
    const vec2 tangent = vec2_perp(normal);
    const vec2 across = {figure->core.x * tangent.x, figure->core.y * tangent.y};
    const bool is_flat_x = figure->core.x * fabsf(normal.x) < figure->tolerance / 2;
    const bool is_flat_y = figure->core.y * fabsf(normal.y) < figure->tolerance / 2;
    float middle = vec2_dot(tangent, vec2_sub(at, start)) -
                   (is_flat_x ? 0 : copysignf(1, normal.x) * across.x) -
                   (is_flat_y ? 0 : copysignf(1, normal.y) * across.y);
    float spread = (is_flat_x ? fabsf(across.x) : 0) + (is_flat_y ? fabsf(across.y) : 0);
    float along = vec2_dot(tangent, vec2_sub(aim, start));
    along = larger(middle - spread, lesser(along, middle + spread));
    float length = vec2_dot(tangent, vec2_sub(face_end(piece, hit.vertex), start));
    along = larger(0, lesser(along, length));
    return (touch){row, hit.distance, normal, vec2_add(start, vec2_scale(tangent, along)),
                   INFINITY};
}

static bool is_behind_link(const obstacle *obstacle, vec2 at)
{
    return (obstacle->role & ROLE_LINK) && above_face(&obstacle->piece, 0, at) <= 0;
}

/* Whether two pieces are parts of one surface, and the character may be passing through `other`.
 * One-way shapes that meet hide each other's corners, and one outline its inner faces too. */
static bool may_hide(const shapes *shapes, const obstacle *other, const obstacle *touched,
                     shell_hit hit, vec2 at)
{
    bool is_same_shape = shapes->detail[other->row].whole == shapes->detail[touched->row].whole;
    if (other->role & touched->role & ROLE_ONE_WAY)
        return hit.is_corner || (is_same_shape && !(touched->role & ROLE_LINK));
    return hit.is_corner && is_same_shape && is_behind_link(other, at);
}

/* Whether the place that is touched lies within a surface that the character has already entered.
 */
static bool is_internal(surroundings *near, const obstacle *touched, shell_hit hit, vec2 at,
                        float separation)
{
    const float tolerance = near->figure->tolerance;
    const vec2 point = touch_of(near->figure, touched->row, &touched->piece, hit, at, at).point;
    const float deeper = lesser(separation, -tolerance) - tolerance / 16;
    FOR_OBSTACLES (other, near)
        if (other != touched && may_hide(near->scene->pieces.shapes, other, touched, hit, at) &&
            aabb_overlaps(other->bounds, aabb_of_point(at)) &&
            placed_holds(&other->piece, point, tolerance) &&
            shell_nearest(obstacle_shell(near, other), at).distance < deeper)
            return true;
    return false;
}

bool touch_is_solid(surroundings *near, const obstacle *obstacle, shell_hit hit, vec2 at,
                    float separation)
{
    if (!(obstacle->role & (ROLE_ONE_WAY | ROLE_LINK)))
        return true;
    if ((obstacle->role & ROLE_ONE_WAY) &&
        vec2_dot(hit.normal, surroundings_top(near, obstacle)) < ONE_WAY_COSINE)
        return false;
    return !is_behind_link(obstacle, at) && !is_internal(near, obstacle, hit, at, separation);
}

static bool is_skipped(const obstacle *obstacle, uint32_t skip)
{
    return ((skip & SKIP_ONE_WAY) && (obstacle->role & ROLE_ONE_WAY)) ||
           ((skip & SKIP_MOVING) && obstacle->travel > 0);
}

/* Whether it may go on into an obstacle that it is already in. Of two characters in one place,
 * neither is to one side of the other. */
static bool is_open_within(const surroundings *near, const obstacle *obstacle, vec2 at,
                           uint32_t skip)
{
    return (obstacle->role & ROLE_ONE_WAY) || (skip & SKIP_ENTERED) ||
           (obstacle->is_character &&
            fabsf(at.x - obstacle->piece.middle.x) < near->figure->stride &&
            placed_holds(&obstacle->piece, at, 0));
}

/* How far along a path that has hit a shell the character only touches it. */
static float distance_to_surface(const shell *shell, vec2 from, vec2 direction, shell_hit hit,
                                 float tolerance)
{
    if (!hit.is_corner && hit.distance >= 0) {
        float back = tolerance / -vec2_dot(hit.normal, direction);
        if (back < 2 * tolerance)
            return hit.distance - back;
    }
    shell_hit surface = shell_cast(shell, 0, from, direction, INFINITY);
    if (surface.distance >= 0)
        return surface.distance < INFINITY ? surface.distance : 0;
    return surface.distance / -vec2_dot(surface.normal, direction);
}

/* The normal is that of the first piece to be entered by a tolerance. Together those depths make a
 * smooth surface, on which the corners between flush pieces do not show. */
touch touch_cast(surroundings *near, vec2 from, vec2 direction, float length, uint32_t skip)
{
    const float tolerance = near->figure->tolerance;
    shell_hit first = {.distance = length + LOOKAHEAD * tolerance};
    const vec2 end = vec2_add(from, vec2_scale(direction, first.distance));
    const aabb path = enclose_both(aabb_of_point(from), aabb_of_point(end));
    surroundings_cover(near, path);
    const obstacle *found = NULL;
    FOR_OBSTACLES (each, near) {
        if (!aabb_overlaps(aabb_grown(each->bounds, -tolerance / 2), path) ||
            is_skipped(each, skip))
            continue;
        shell_hit hit = shell_cast(obstacle_shell(near, each), tolerance, from, direction,
                                   larger(first.distance, 0));
        if (hit.distance >= first.distance ||
            (hit.distance < 0 && is_open_within(near, each, from, skip)))
            continue;
        vec2 at = vec2_add(from, vec2_scale(direction, larger(hit.distance, 0)));
        if (touch_is_solid(near, each, hit, at, lesser(hit.distance, 0) - tolerance)) {
            first = hit;
            found = each;
        }
    }
    if (!found)
        return NO_TOUCH;
    /* It stops no earlier than a short cast would, so that all casts agree on what is in the way.
     */
    first.distance = larger(distance_to_surface(&found->shell, from, direction, first, tolerance),
                            first.distance - LOOKAHEAD * tolerance);
    if (first.distance > length)
        return NO_TOUCH;
    vec2 at = vec2_add(from, vec2_scale(direction, larger(first.distance, 0)));
    return touch_of(near->figure, found->row, &found->piece, first, at, at);
}
