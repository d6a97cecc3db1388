#include "geometry/rings.h"

#include "geometry/turn.h"

/* Lists the indices of the corners, and returns how many there are. */
static uint32_t find_corners(scree_ring ring, uint32_t *list, const uint32_t **corners)
{
    const vec2 *p = ring.points;
    uint32_t begin = 0, end = 0;
    for (uint32_t i = 0; i < ring.count; i++) {
        if (end && same_point(p[list[end - 1]], p[i]))
            continue;
        while (end >= 2 && turn_sign(p[list[end - 2]], p[list[end - 1]], p[i]) == 0)
            end--;
        list[end++] = i;
    }
    *corners = list;
    while (end - begin >= 3) {
        if (turn_sign(p[list[end - 2]], p[list[end - 1]], p[list[begin]]) == 0) {
            end--;
        } else if (turn_sign(p[list[end - 1]], p[list[begin]], p[list[begin + 1]]) == 0) {
            begin++;
        } else {
            *corners = list + begin;
            return end - begin;
        }
    }
    return 0;
}

static bool is_clockwise(const vec2 *points, const uint32_t *corners, uint32_t count)
{
    double area = 0;
    for (uint32_t i = 2; i < count; i++)
        area += twice_area(points[corners[0]], points[corners[i - 1]], points[corners[i]]);
    return area < 0;
}

bool rings_clean(rings *out, const outline *outline, arena *arena)
{
    size_t total = outline->outer.count;
    for (uint32_t i = 0; i < outline->hole_count; i++)
        total += outline->holes[i].count;
    out->count = (uint32_t)outline->hole_count + 1;
    out->point = ARENA_ARRAY(arena, vec2, total);
    out->source = ARENA_ARRAY(arena, point_source, total);
    out->start = ARENA_ARRAY(arena, uint32_t, out->count + 1);
    uint32_t *list = ARENA_ARRAY(arena, uint32_t, total);
    if (arena->failed)
        return false;

    uint32_t end = 0;
    for (uint32_t r = 0; r < out->count; r++) {
        scree_ring ring = r ? outline->holes[r - 1] : outline->outer;
        const uint32_t *corners = NULL;
        uint32_t count = find_corners(ring, list, &corners);
        bool reverse = is_clockwise(ring.points, corners, count) == (r == 0);
        out->start[r] = end;
        for (uint32_t i = 0; i < count; i++, end++) {
            uint32_t index = corners[reverse ? count - 1 - i : i];
            out->point[end] = ring.points[index];
            out->source[end] = (point_source){r, index};
        }
    }
    out->start[out->count] = end;
    return true;
}

bool ring_is_convex(const vec2 *ring, uint32_t count)
{
    for (uint32_t i = 1; i < count; i++) {
        vec2 next = ring[(i + 1) % count];
        if (turn_sign(ring[i - 1], ring[i], next) <= 0)
            return false;
        /* Seen from one corner, the others of a ring that goes round once are in order. */
        if (i + 1 < count &&
            (turn_sign(ring[0], ring[i], next) <= 0 || turn_sign(ring[0], ring[1], next) <= 0))
            return false;
    }
    return count >= 3;
}
