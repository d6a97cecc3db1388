#include "cli/rejoin.h"

#include <stdlib.h>

/* Twice the area of the triangle; positive if it is anticlockwise. */
static double turn(scree_vec2 a, scree_vec2 b, scree_vec2 c)
{
    double x = (double)a.x, y = (double)a.y;
    return ((double)b.x - x) * ((double)c.y - y) - ((double)b.y - y) * ((double)c.x - x);
}

static double twice_area(const scree_vec2 *ring, uint32_t count)
{
    double sum = 0;
    for (uint32_t i = 2; i < count; i++)
        sum += turn(ring[0], ring[i - 1], ring[i]);
    return sum;
}

static int by_x_then_y(const void *left, const void *right)
{
    const scree_vec2 *a = left, *b = right;
    return a->x != b->x ? (a->x > b->x) - (a->x < b->x) : (a->y > b->y) - (a->y < b->y);
}

/* The convex hull, by Andrew's monotone chain (1979). It may fill twice `count` on the way. */
static uint32_t wrap(scree_vec2 *cloud, uint32_t count, scree_vec2 *hull)
{
    qsort(cloud, count, sizeof *cloud, by_x_then_y);
    uint32_t end = 0;
    for (int upper = 0; upper < 2; upper++) {
        uint32_t start = end;
        for (uint32_t i = 0; i < count; i++) {
            scree_vec2 next = cloud[upper ? count - 1 - i : i];
            while (end >= start + 2 && turn(hull[end - 2], hull[end - 1], next) <= 0)
                end--;
            hull[end++] = next;
        }
        end--;
    }
    return end;
}

scree_convex_ring rejoin(const scree_convex *pieces, uint32_t count, scree_transform at,
                         scree_vec2 *room)
{
    uint32_t points = 0;
    double filled = 0;
    for (const scree_convex *piece = pieces; piece < pieces + count; piece++) {
        for (uint32_t i = 0; i < piece->count; i++)
            room[points++] = piece->vertices[i];
        filled += twice_area(piece->vertices, piece->count);
    }
    /* Pieces never overlap, so the shape is convex when they fill their hull. */
    scree_vec2 *hull = room + points;
    if (count > 1 && !(filled > twice_area(hull, wrap(room, points, hull)) * (1 - 1e-6)))
        return (scree_convex_ring){0};

    /* Placing rounds the vertices, which can dent the ring, so it is wrapped again. */
    for (scree_vec2 *p = room; p < room + points; p++)
        *p = (scree_vec2){at.position.x + (at.rotation.x * p->x - at.rotation.y * p->y),
                          at.position.y + (at.rotation.y * p->x + at.rotation.x * p->y)};
    if (points == 1)
        return (scree_convex_ring){room, 1, pieces->radius};
    uint32_t corners = wrap(room, points, hull);
    return (scree_convex_ring){hull, corners <= SCREE_MAX_RING_VERTICES ? corners : 0,
                               pieces->radius};
}
