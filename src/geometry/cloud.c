#include "geometry/cloud.h"

#include "base/sort.h"
#include "geometry/turn.h"

/* Sorts as the number does, in the high half. */
static uint64_t key_of(float value)
{
    return (uint64_t)ascending_bits(value != 0 ? value : 0) << 32;
}

void cloud_sort(const vec2 *points, uint32_t count, uint64_t *order)
{
    for (uint32_t i = 0; i < count; i++)
        order[i] = key_of(points[i].y) | i;
    sort_by_high_half_alone(order, count, order + count);
    for (uint32_t i = 0; i < count; i++)
        order[i] = key_of(points[(uint32_t)order[i]].x) | (uint32_t)order[i];
    sort_by_high_half_alone(order, count, order + count);
}

/* Adds a point to a chain that turns left throughout, whose first `kept` points are settled. */
static uint32_t extend(vec2 *ring, uint32_t end, uint32_t kept, vec2 point)
{
    while (end > kept && turn_sign(ring[end - 2], ring[end - 1], point) <= 0)
        end--;
    ring[end] = point;
    return end + 1;
}

/* Andrew's monotone chain. */
uint32_t cloud_hull(const vec2 *points, uint32_t count, uint64_t *order, vec2 *ring)
{
    cloud_sort(points, count, order);
    vec2 first = points[(uint32_t)order[0]], last = points[(uint32_t)order[count - 1]];
    uint32_t end = 0;
    for (uint32_t i = 0; i < count; i++)
        end = extend(ring, end, 1, points[(uint32_t)order[i]]);
    if (same_point(first, last))
        return 1;
    uint32_t lower = end;
    for (uint32_t i = count; i-- > 0;) {
        vec2 point = points[(uint32_t)order[i]];
        if (i == 0 || turn_sign(first, last, point) > 0)
            end = extend(ring, end, lower, point);
    }
    return end - 1;
}

scree_ring cloud_hull_in(arena *arena, scree_ring cloud)
{
    uint64_t *order = ARENA_ARRAY(arena, uint64_t, 2 * cloud.count);
    vec2 *ring = ARENA_ARRAY(arena, vec2, cloud.count + 1);
    if (!order || !ring)
        return (scree_ring){0};
    return (scree_ring){ring, cloud_hull(cloud.points, (uint32_t)cloud.count, order, ring)};
}
