#include "viewer/pen.h"

static const float TURN = 6.2831853F;
static const float DASH = 6, MOST_DASHES = 500;

/* Circles come in their thousands only when they are small, and then an octagon will do. */
static const float SMALL_RADIUS = 3;
static const vec2 OCTAGON[8] = {{1, 0},  {0.7071F, 0.7071F},   {0, 1},  {-0.7071F, 0.7071F},
                                {-1, 0}, {-0.7071F, -0.7071F}, {0, -1}, {0.7071F, -0.7071F}};

/* A chord of angle t misses its arc by r t^2 / 8, so the count grows as the root of r. */
static float corners_per_turn(float radius)
{
    return lesser(4 + 5 * sqrtf(radius), MAX_CORNERS - 32);
}

/* Writes `count` points, from `spoke` onwards, each turned by `step` from the last. */
static int trace_arc(vec2 center, vec2 spoke, float step, int count, vec2 *corners)
{
    vec2 turn = {cosf(step), sinf(step)};
    for (int i = 0; i < count; i++) {
        corners[i] = vec2_add(center, spoke);
        spoke = vec2_rotate(turn, spoke);
    }
    return count;
}

static vec2 with_length(vec2 v, float length)
{
    float present = vec2_length(v);
    return present > 0 ? vec2_scale(v, length / present) : (vec2){length, 0};
}

/* Projection flips y, so the vertices run clockwise, and the outside is on their left. */
static int trace_rounded(const scree_convex *shape, vec2 *corners)
{
    int count = 0;
    const vec2 *v = shape->vertices;
    for (uint32_t i = 0, n = shape->count; i < n; i++) {
        vec2 in = vec2_sub(v[i], v[(i + n - 1) % n]), out = vec2_sub(v[(i + 1) % n], v[i]);
        float angle = atan2f(fabsf(vec2_cross(in, out)), vec2_dot(in, out));
        int steps = 1 + (int)(corners_per_turn(shape->radius) * angle / TURN);
        if (count + steps < MAX_CORNERS)
            count += trace_arc(v[i], with_length(vec2_perp(in), shape->radius),
                               -angle / (float)steps, steps + 1, corners + count);
    }
    return count;
}

int pen_trace(const scree_convex *shape, vec2 *corners)
{
    if (shape->count == 1 && shape->radius < SMALL_RADIUS) {
        for (int i = 0; i < 8; i++)
            corners[i] = vec2_add(shape->vertices[0], vec2_scale(OCTAGON[i], shape->radius));
        return 8;
    }
    if (shape->count == 1) {
        int count = (int)corners_per_turn(shape->radius);
        return trace_arc(shape->vertices[0], (vec2){shape->radius, 0}, TURN / (float)count, count,
                         corners);
    }
    if (shape->radius > 0)
        return trace_rounded(shape, corners);
    memcpy(corners, shape->vertices, sizeof shape->vertices);
    return (int)shape->count;
}

void pen_line(mesh *m, vec2 from, vec2 to, float width, ink colour)
{
    vec2 side = with_length(vec2_perp(vec2_sub(to, from)), width / 2);
    vec2 corners[] = {vec2_add(from, side), vec2_add(to, side), vec2_sub(to, side),
                      vec2_sub(from, side)};
    mesh_fill(m, corners, 4, colour);
}

void pen_dashes(mesh *m, vec2 from, vec2 to, float width, ink colour)
{
    vec2 span = vec2_sub(to, from);
    int parts = 1 + 2 * (int)lesser(vec2_length(span) / (2 * DASH), MOST_DASHES);
    vec2 dash = vec2_scale(span, 1 / (float)parts);
    for (int i = 0; i < parts; i += 2) {
        vec2 start = vec2_add(from, vec2_scale(dash, (float)i));
        pen_line(m, start, vec2_add(start, dash), width, colour);
    }
}

void pen_arrow(mesh *m, vec2 from, vec2 to, float width, ink colour)
{
    vec2 span = vec2_sub(to, from);
    vec2 head = with_length(span, lesser(5 + 3 * width, vec2_length(span)));
    vec2 neck = vec2_sub(to, head), side = vec2_scale(vec2_perp(head), 0.45F);
    pen_line(m, from, neck, width, colour);
    mesh_fill(m, (vec2[]){to, vec2_add(neck, side), vec2_sub(neck, side)}, 3, colour);
}

void pen_outline(mesh *m, const vec2 *corners, int count, float width, ink colour)
{
    for (int i = 0, before = count - 1; i < count; before = i++)
        pen_line(m, corners[before], corners[i], width, colour);
}

static void fill_convex(mesh *m, const scree_convex *shape, ink colour)
{
    vec2 corners[MAX_CORNERS];
    mesh_fill(m, corners, pen_trace(shape, corners), colour);
}

void pen_disc(mesh *m, vec2 center, float radius, ink colour)
{
    fill_convex(m, &(scree_convex){1, radius, {center}}, colour);
}

void pen_rect(mesh *m, rect r, ink colour)
{
    pen_rounded_rect(m, r, 0, colour);
}

void pen_rounded_rect(mesh *m, rect r, float radius, ink colour)
{
    vec2 low = {r.x + radius, r.y + radius};
    vec2 high = {r.x + r.width - radius, r.y + r.height - radius};
    fill_convex(m, &(scree_convex){4, radius, {low, {low.x, high.y}, high, {high.x, low.y}}},
                colour);
}
