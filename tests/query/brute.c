#include "brute.h"

typedef struct point {
    double x, y;
} point;

static point vertex(const scree_convex *convex, uint32_t i, point shift)
{
    scree_vec2 v = convex->vertices[i % convex->count];
    return (point){(double)v.x + shift.x, (double)v.y + shift.y};
}

static double gap_along(double x, double y, const scree_convex *a, point shift,
                        const scree_convex *b)
{
    double low[2] = {HUGE_VAL, HUGE_VAL};
    double high[2] = {-HUGE_VAL, -HUGE_VAL};
    for (uint32_t i = 0; i < a->count + b->count; i++) {
        int side = i >= a->count;
        point v = side ? vertex(b, i - a->count, (point){0, 0}) : vertex(a, i, shift);
        double along = x * v.x + y * v.y;
        low[side] = along < low[side] ? along : low[side];
        high[side] = along > high[side] ? along : high[side];
    }
    double length = sqrt(x * x + y * y);
    return length > 0 ? fmax(low[1] - high[0], low[0] - high[1]) / length : -HUGE_VAL;
}

/* The widest gap on any axis, which is across a face or through two vertices. */
static double gap_at(const scree_probe *probe, double t, const scree_convex *b)
{
    const scree_convex *a = &probe->convex;
    const point none = {0, 0};
    point shift = {t * (double)probe->translation.x, t * (double)probe->translation.y};
    double gap = -HUGE_VAL;
    for (uint32_t i = 0; i < a->count + b->count; i++) {
        const scree_convex *own = i < a->count ? a : b;
        point from = vertex(own, i, none);
        point to = vertex(own, i + 1, none);
        gap = fmax(gap, gap_along(to.y - from.y, from.x - to.x, a, shift, b));
    }
    for (uint32_t i = 0; i < a->count * b->count; i++) {
        point from = vertex(a, i, shift);
        point to = vertex(b, i / a->count, none);
        gap = fmax(gap, gap_along(to.x - from.x, to.y - from.y, a, shift, b));
    }
    return gap - (double)a->radius - (double)b->radius;
}

/* The gap is convex in time, and changes no faster than the probe moves. */
brute_answer brute_meet(const scree_probe *probe, const scree_convex *piece)
{
    double length = hypot((double)probe->translation.x, (double)probe->translation.y);
    double halfway = gap_at(probe, 0.5, piece);
    if (length == 0 || halfway > length / 2 + 1)
        return (brute_answer){halfway - length / 2, 0};
    double low = 0;
    double high = 1;
    while (high - low > 1e-9) {
        double middle = (low + high) / 2;
        *(gap_at(probe, middle, piece) < gap_at(probe, middle + 1e-10, piece) ? &high : &low) =
            middle;
    }
    brute_answer answer = {gap_at(probe, high, piece), 0};
    while (answer.least_gap < 1e-7 && high - answer.fraction > 1e-8) {
        double middle = (answer.fraction + high) / 2;
        *(gap_at(probe, middle, piece) < 1e-7 ? &high : &answer.fraction) = middle;
    }
    return answer;
}

double brute_gap(scree_vec2 point, const scree_convex *piece)
{
    return gap_at(&(scree_probe){.convex = {1, 0, {point}}}, 0, piece);
}
