#include "collision/characters/shell.h"

/* A path that sinks less than this for each unit of its length runs along a surface. */
#define GRAZING 1e-4F

static const shell_hit MISS = {.distance = INFINITY};

/* Anticlockwise from +x. Each holds the axis at which it starts. */
static uint32_t quadrant_of(vec2 direction)
{
    if (direction.y == 0)
        return direction.x > 0 ? 0 : 2;
    return direction.y > 0 ? (direction.x > 0 ? 0 : 1) : (direction.x < 0 ? 2 : 3);
}

/* The two outlines are merged in the order of their normals. */
void shell_make(const placed *piece, vec2 core, float radius, shell *out)
{
    static const vec2 AXIS[4] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    const vec2 corner[4] = {core, {-core.x, core.y}, {-core.x, -core.y}, {core.x, -core.y}};
    const bool is_disc = piece->count == 1;
    shell_face *face = out->face;
    uint32_t quadrant = is_disc ? 0 : quadrant_of(piece->normal[piece->count - 1]);
    for (uint16_t i = 0; i < piece->count; i++) {
        vec2 normal = piece->normal[i];
        uint32_t turns = is_disc ? 4 : (quadrant_of(normal) - quadrant) % 4;
        /* Rounding can turn a flat vertex backwards, which looks like three turns forwards. */
        for (turns = turns == 3 ? 0 : turns; turns > 0; turns--) {
            vec2 start = vec2_add(piece->vertex[i], corner[quadrant]);
            quadrant = (quadrant + 1) % 4;
            *face++ = (shell_face){start, AXIS[quadrant], .vertex = i, .is_corner = true};
        }
        if (is_disc)
            break;
        if (normal.x == AXIS[quadrant].x && normal.y == AXIS[quadrant].y && face > out->face &&
            face[-1].is_corner)
            face[-1].is_corner = false;
        else
            *face++ =
                (shell_face){vec2_add(piece->vertex[i], corner[quadrant]), normal, .vertex = i};
    }
    out->count = (uint32_t)(face - out->face);
    out->radius = piece->radius + radius;
    vec2 end = out->face[0].start;
    while (face-- > out->face) {
        face->length = vec2_cross(face->normal, vec2_sub(end, face->start));
        end = face->start;
    }
}

/* How far a point is outside a face's line, as x, and along the face, as y. */
static vec2 seen_from(const shell_face *face, vec2 point)
{
    return vec2_unrotate(face->normal, vec2_sub(point, face->start));
}

static shell_hit on_face(const shell_face *face, float distance)
{
    return (shell_hit){distance, face->normal, face->vertex, face->is_corner};
}

static shell_hit on_corner(const shell_face *face, float distance, vec2 offset)
{
    return (shell_hit){distance, vec2_scale(offset, 1 / vec2_length(offset)), face->vertex, true};
}

shell_hit shell_nearest(const shell *shell, vec2 point)
{
    const shell_face *highest = shell->face;
    const shell_face *corner = shell->face;
    float height = -INFINITY;
    float least_square = INFINITY;
    for (const shell_face *face = shell->face; face < shell->face + shell->count; face++) {
        vec2 local = seen_from(face, point);
        if (local.x > 0 && local.y >= 0 && local.y <= face->length)
            return on_face(face, local.x - shell->radius);
        if (local.x > height) {
            height = local.x;
            highest = face;
        }
        if (vec2_dot(local, local) < least_square) {
            least_square = vec2_dot(local, local);
            corner = face;
        }
    }
    if (height <= 0 || least_square < FLT_MIN)
        return on_face(highest, height - shell->radius);
    return on_corner(corner, sqrtf(least_square) - shell->radius, vec2_sub(point, corner->start));
}

/* For a ray that starts outside. */
static shell_hit first_entry(const shell *shell, float radius, vec2 from, vec2 direction)
{
    const shell_face *corner = NULL;
    float nearest = INFINITY;
    for (const shell_face *face = shell->face; face < shell->face + shell->count; face++) {
        vec2 local = seen_from(face, from);
        vec2 heading = vec2_unrotate(face->normal, direction);
        if (heading.x < 0 && local.x > 0) {
            float distance = larger((radius - local.x) / heading.x, 0);
            float along = local.y + distance * heading.y;
            if (along >= 0 && along <= face->length)
                return on_face(face, distance);
        }
        float ahead = -vec2_dot(local, heading);
        float aside = vec2_cross(local, heading);
        if (ahead > 0 && fabsf(aside) < radius) {
            float distance = larger(ahead - sqrtf(radius * radius - aside * aside), 0);
            corner = distance < nearest ? face : corner;
            nearest = lesser(distance, nearest);
        }
    }
    if (!corner)
        return MISS;
    vec2 offset = vec2_add(vec2_sub(from, corner->start), vec2_scale(direction, nearest));
    return on_corner(corner, nearest, offset);
}

shell_hit shell_cast(const shell *shell, float depth, vec2 from, vec2 direction, float length)
{
    const float radius = shell->radius - depth;
    bool is_outside = false;
    for (const shell_face *face = shell->face; face < shell->face + shell->count; face++) {
        float gap = seen_from(face, from).x - radius;
        if (gap > 0 && gap + length * vec2_dot(face->normal, direction) > 0)
            return MISS;
        is_outside |= gap > 0;
    }
    if (!is_outside) {
        shell_hit nearest = shell_nearest(shell, from);
        nearest.distance += depth;
        if (nearest.distance < 0)
            return vec2_dot(nearest.normal, direction) < -GRAZING ? nearest : MISS;
    }
    shell_hit hit = first_entry(shell, radius, from, direction);
    return hit.distance <= length ? hit : MISS;
}
