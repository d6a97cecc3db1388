#include "draw/canvas.h"

#include "draw/tessellate.h"

#include <stdbool.h>

static const float DASH_PER_WIDTH = 5, MOST_DASHES = 500;

enum { MAX_CLIPPED = 2 * MAX_CORNERS };

static bool is_within_guard_band(const canvas *c, const vec2 *corners, int count)
{
    vec2 middle = vec2_scale(c->size, 0.5F), reach = {0, 0};
    for (int i = 0; i < count; i++) {
        reach.x = larger(reach.x, fabsf(corners[i].x - middle.x));
        reach.y = larger(reach.y, fabsf(corners[i].y - middle.y));
    }
    return reach.x < middle.x + CANVAS_GUARD_BAND && reach.y < middle.y + CANVAS_GUARD_BAND;
}

/* Where a line meets a limit, given how far its ends are past that. Doubles keep it accurate when
 * an end is millions of points away. */
static vec2 crossing(vec2 p, vec2 q, double past_p, double past_q)
{
    double share = past_p / (past_p - past_q);
    return (vec2){(float)((double)p.x + ((double)q.x - (double)p.x) * share),
                  (float)((double)p.y + ((double)q.y - (double)p.y) * share)};
}

/* One pass of Sutherland and Hodgman's clipping (1974): keeps what has dot(normal, p) <= limit. */
static int clip(const vec2 *in, int count, vec2 normal, float limit, vec2 *out)
{
    int kept = 0;
    for (int i = 0; i < count && kept < MAX_CLIPPED - 1; i++) {
        vec2 p = in[i], q = in[(i + 1) % count];
        double past_p = (double)vec2_dot(normal, p) - (double)limit;
        double past_q = (double)vec2_dot(normal, q) - (double)limit;
        if (past_p <= 0)
            out[kept++] = p;
        if ((past_p <= 0) != (past_q <= 0))
            out[kept++] = crossing(p, q, past_p, past_q);
    }
    return kept;
}

static void fill_clipped(canvas *c, const vec2 *corners, int count, colour colour)
{
    vec2 a[MAX_CLIPPED], b[MAX_CLIPPED];
    count = clip(corners, count, (vec2){-1, 0}, 0, a);
    count = clip(a, count, (vec2){0, -1}, 0, b);
    count = clip(b, count, (vec2){1, 0}, c->size.x, a);
    count = clip(a, count, (vec2){0, 1}, c->size.y, b);
    if (count >= 3)
        c->fill(c, b, count, colour);
}

void canvas_fill(canvas *c, const vec2 *corners, int count, colour colour)
{
    if (is_within_guard_band(c, corners, count))
        c->fill(c, corners, count, colour);
    else
        fill_clipped(c, corners, count, colour);
}

void canvas_stroke(canvas *c, const vec2 *corners, int count, float width, colour colour)
{
    if (is_within_guard_band(c, corners, count)) {
        c->stroke(c, corners, count, width, colour);
        return;
    }
    for (int i = 0, before = count - 1; i < count; before = i++)
        canvas_line(c, corners[before], corners[i], width, colour);
}

void canvas_fill_convex(canvas *c, const scree_convex *shape, colour colour)
{
    vec2 corners[MAX_CORNERS];
    canvas_fill(c, corners, tessellate(shape, corners), colour);
}

void canvas_stroke_convex(canvas *c, const scree_convex *shape, float width, colour colour)
{
    vec2 corners[MAX_CORNERS];
    canvas_stroke(c, corners, tessellate(shape, corners), width, colour);
}

/* Cuts a line where it leaves the guard band. False if none of it is within. */
static bool clip_line(const canvas *c, vec2 *from, vec2 *to)
{
    static const vec2 NORMALS[] = {{-1, 0}, {0, -1}, {1, 0}, {0, 1}};
    for (int side = 0; side < 4; side++) {
        float limit = larger(vec2_dot(NORMALS[side], c->size), 0) + CANVAS_GUARD_BAND;
        double past_from = (double)vec2_dot(NORMALS[side], *from) - (double)limit;
        double past_to = (double)vec2_dot(NORMALS[side], *to) - (double)limit;
        if (past_from > 0 && past_to > 0)
            return false;
        if (past_from > 0)
            *from = crossing(*to, *from, past_to, past_from);
        else if (past_to > 0)
            *to = crossing(*from, *to, past_from, past_to);
    }
    return true;
}

void canvas_line(canvas *c, vec2 from, vec2 to, float width, colour colour)
{
    /* At an end that is millions of points away, a float could not hold the width. */
    if (!is_within_guard_band(c, (vec2[]){from, to}, 2) && !clip_line(c, &from, &to))
        return;
    vec2 corners[4];
    line_corners(from, to, width, corners);
    canvas_fill(c, corners, 4, colour);
}

void canvas_dashes(canvas *c, vec2 from, vec2 to, float width, colour colour)
{
    vec2 span = vec2_sub(to, from);
    int parts = 1 + 2 * (int)lesser(vec2_length(span) / (2 * DASH_PER_WIDTH * width), MOST_DASHES);
    vec2 dash = vec2_scale(span, 1 / (float)parts);
    for (int i = 0; i < parts; i += 2) {
        vec2 start = vec2_add(from, vec2_scale(dash, (float)i));
        canvas_line(c, start, vec2_add(start, dash), width, colour);
    }
}

void canvas_arrow(canvas *c, vec2 from, vec2 to, float width, colour colour)
{
    vec2 span = vec2_sub(to, from);
    vec2 head = vec2_with_length(span, lesser(5 + 3 * width, vec2_length(span)));
    vec2 neck = vec2_sub(to, head), side = vec2_scale(vec2_perp(head), 0.45F);
    canvas_line(c, from, neck, width, colour);
    canvas_fill(c, (vec2[]){to, vec2_add(neck, side), vec2_sub(neck, side)}, 3, colour);
}

void canvas_disc(canvas *c, vec2 center, float radius, colour colour)
{
    canvas_fill_convex(c, &(scree_convex){1, radius, {center}}, colour);
}

void canvas_rect(canvas *c, rect r, colour colour)
{
    canvas_rounded_rect(c, r, 0, colour);
}

void canvas_rounded_rect(canvas *c, rect r, float radius, colour colour)
{
    vec2 low = {r.x + radius, r.y + radius};
    vec2 high = {r.x + r.width - radius, r.y + r.height - radius};
    canvas_fill_convex(c, &(scree_convex){4, radius, {low, {low.x, high.y}, high, {high.x, low.y}}},
                       colour);
}
