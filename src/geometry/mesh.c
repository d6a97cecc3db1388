#include "geometry/mesh.h"

#include "base/sort.h"
#include "data/records.h"
#include "geometry/turn.h"

#include <string.h>

/* Reaching Delaunay can take a quadratic number of flips. Stopping early costs only some shape. */
enum { FLIPS_PER_EDGE = 8 };

static void close_triangle(mesh *m, uint32_t a, uint32_t b, uint32_t c)
{
    mesh_link(m, a, b);
    mesh_link(m, b, c);
    mesh_link(m, c, a);
}

/* Cuts off `first` and the half-edge after it, which ends at `end`, and returns the half-edge that
 * replaces them. */
static uint32_t clip_ear(mesh *m, uint32_t first, vec2 end)
{
    uint32_t second = m->half[first].next;
    uint32_t shortcut = mesh_add(m, m->half[first].from, end);
    mesh_link(m, m->half[first].previous, shortcut);
    mesh_link(m, shortcut, m->half[second].next);
    close_triangle(m, first, second, shortcut ^ 1);
    return shortcut;
}

uint32_t mesh_clip_after(mesh *m, uint32_t leaving, vec2 tip)
{
    m->half[leaving].from = tip;
    for (;;) {
        half_edge corner = m->half[m->half[leaving].next];
        if (corner.next == NO_HALF || turn_sign(tip, corner.from, m->half[corner.next].from) <= 0)
            return leaving;
        leaving = clip_ear(m, leaving, m->half[corner.next].from);
    }
}

uint32_t mesh_clip_before(mesh *m, uint32_t arriving, vec2 tip)
{
    for (;;) {
        half_edge corner = m->half[arriving];
        half_edge before = m->half[corner.previous];
        if (before.previous == NO_HALF || turn_sign(before.from, corner.from, tip) <= 0)
            return arriving;
        arriving = clip_ear(m, corner.previous, tip);
    }
}

static double dot_at(vec2 corner, vec2 a, vec2 b)
{
    return ((double)a.x - (double)corner.x) * ((double)b.x - (double)corner.x) +
           ((double)a.y - (double)corner.y) * ((double)b.y - (double)corner.y);
}

/* Whether the angles that face the edge ab, at `left` and `right`, come to more than half a turn.
 * The margin keeps points on one circle from flipping for ever. */
static bool wants_flip(vec2 a, vec2 b, vec2 left, vec2 right)
{
    double one = twice_area(left, a, b) * dot_at(right, a, b);
    double other = twice_area(right, b, a) * dot_at(left, a, b);
    return one + other < -1e-6 * (fabs(one) + fabs(other)) && turn_sign(left, a, right) > 0 &&
           turn_sign(right, b, left) > 0;
}

bool mesh_flip(mesh *m, arena *arena)
{
    uint32_t edges = m->count / 2;
    uint32_t *queue = ARENA_ARRAY(arena, uint32_t, edges);
    bool *queued = ARENA_ARRAY(arena, bool, edges);
    if (arena->failed)
        return false;
    for (uint32_t e = 0; e < edges; e++) {
        queue[e] = e;
        queued[e] = true;
    }
    half_edge *half = m->half;
    uint32_t flips_left = FLIPS_PER_EDGE * edges;
    for (uint32_t head = 0, tail = edges; head < tail && flips_left; head++) {
        uint32_t h = 2 * queue[head % edges], twin = h ^ 1;
        queued[h / 2] = false;
        if (!mesh_is_diagonal(m, h))
            continue;
        uint32_t side[4] = {half[h].next, half[h].previous, half[twin].next, half[twin].previous};
        vec2 left = half[side[1]].from, right = half[side[3]].from;
        if (!wants_flip(half[h].from, half[twin].from, left, right))
            continue;
        half[h].from = right;
        half[twin].from = left;
        close_triangle(m, h, side[1], side[2]);
        close_triangle(m, twin, side[3], side[0]);
        flips_left--;
        for (int i = 0; i < 4; i++) {
            if (!queued[side[i] / 2] && mesh_is_diagonal(m, side[i])) {
                queued[side[i] / 2] = true;
                queue[tail++ % edges] = side[i] / 2;
            }
        }
    }
    return true;
}

static uint32_t face_size(const mesh *m, uint32_t first)
{
    uint32_t size = 1;
    for (uint32_t h = m->half[first].next; h != first; h = m->half[h].next)
        size++;
    return size;
}

/* Whether the corner that `h` leaves is still convex without it. */
static bool stays_convex(const half_edge *half, uint32_t h)
{
    vec2 after = half[half[half[h ^ 1].next].next].from;
    return turn_sign(half[half[h].previous].from, half[h].from, after) >= 0;
}

bool mesh_merge(mesh *m, arena *arena)
{
    uint64_t *order = ARENA_ARRAY(arena, uint64_t, m->count);
    if (!order)
        return false;
    half_edge *half = m->half;
    uint32_t count = 0;
    for (uint32_t h = 0; h < m->count; h += 2) {
        if (!mesh_is_diagonal(m, h))
            continue;
        float length = vec2_length(vec2_sub(half[h].from, half[h ^ 1].from));
        uint32_t bits = 0;
        memcpy(&bits, &length, sizeof bits);
        order[count++] = (uint64_t)bits << 32 | h;
    }
    sort_by_high_half_alone(order, count, order + count);

    /* The longest go first, so that the diagonals that remain are short. */
    while (count-- > 0) {
        uint32_t h = (uint32_t)order[count], twin = h ^ 1;
        if (!stays_convex(half, h) || !stays_convex(half, twin) ||
            face_size(m, h) + face_size(m, twin) - 2 > MAX_VERTICES)
            continue;
        mesh_link(m, half[h].previous, half[twin].next);
        mesh_link(m, half[twin].previous, half[h].next);
        half[h].next = half[twin].next = NO_HALF;
    }
    return true;
}
