#include "quality.h"

#include "support.h"

#include <math.h>
#include <stdlib.h>

/* Counting only pairs that overlap would let rounding decide whether flush neighbours count. */
static const double TOUCHING_SIZES = 0.001;

typedef struct point {
    double x, y;
} point;

/* A piece in the world. */
typedef struct placed {
    point low, high;
    const model_piece *piece;
    point vertices[8];
} placed;

static point to_world(scree_transform t, scree_vec2 v)
{
    double cosine = (double)t.rotation.x;
    double sine = (double)t.rotation.y;
    return (point){(double)t.position.x + cosine * (double)v.x - sine * (double)v.y,
                   (double)t.position.y + sine * (double)v.x + cosine * (double)v.y};
}

static placed place(const model_piece *piece, scree_transform transform, double margin)
{
    placed p = {{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}, piece, {{0, 0}}};
    double reach = (double)piece->convex.radius + margin;
    for (uint32_t i = 0; i < piece->convex.count; i++) {
        point v = p.vertices[i] = to_world(transform, piece->convex.vertices[i]);
        p.low = (point){fmin(p.low.x, v.x - reach), fmin(p.low.y, v.y - reach)};
        p.high = (point){fmax(p.high.x, v.x + reach), fmax(p.high.y, v.y + reach)};
    }
    return p;
}

static double farthest(const placed *p, point direction)
{
    double most = -HUGE_VAL;
    for (uint32_t i = 0; i < p->piece->convex.count; i++)
        most = fmax(most, p->vertices[i].x * direction.x + p->vertices[i].y * direction.y);
    return most;
}

/* How far b's vertices lie beyond a's. */
static double gap_along(const placed *a, const placed *b, point axis)
{
    double length = hypot(axis.x, axis.y);
    if (length == 0)
        return -HUGE_VAL;
    return -(farthest(a, axis) + farthest(b, (point){-axis.x, -axis.y})) / length;
}

/* The signed distance between two convex hulls is their widest gap along any axis, and the best
 * axis is the normal of a face or joins two vertices. This tries those that start from a. */
static double widest_gap(const placed *a, const placed *b)
{
    uint32_t count = a->piece->convex.count;
    double widest = -HUGE_VAL;
    for (uint32_t i = 0; i < count; i++) {
        point from = a->vertices[i];
        point to = a->vertices[(i + 1) % count];
        widest = fmax(widest, gap_along(a, b, (point){to.y - from.y, from.x - to.x}));
        for (uint32_t k = 0; k < b->piece->convex.count; k++) {
            point join = {b->vertices[k].x - from.x, b->vertices[k].y - from.y};
            widest = fmax(widest, gap_along(a, b, join));
        }
    }
    return widest;
}

/* Negative when they are apart. */
static double overlap(const placed *a, const placed *b)
{
    double gap = fmax(widest_gap(a, b), widest_gap(b, a));
    double radii = (double)a->piece->convex.radius + (double)b->piece->convex.radius;
    return isinf(gap) ? radii : radii - gap; /* concentric circles have no axis */
}

static uint64_t pair_key(uint32_t a, uint32_t b)
{
    return a < b ? (uint64_t)a << 32 | b : (uint64_t)b << 32 | a;
}

static int by_key(const void *left, const void *right)
{
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

/* A sorted key for each joint, which is 0 if its bodies still collide. */
static uint64_t *joined_pairs(const scene *s)
{
    uint64_t *keys = allocate(s->joint_count, sizeof *keys);
    for (uint32_t i = 0; i < s->joint_count; i++) {
        const scene_joint *joint = &s->joints[i];
        keys[i] = joint->def.flags & SCREE_JOINT_COLLIDE ? 0 : pair_key(joint->a, joint->b);
    }
    qsort(keys, s->joint_count, sizeof *keys, by_key);
    return keys;
}

static bool collide(const model *m, const uint64_t *joined, const model_piece *a,
                    const model_piece *b)
{
    uint64_t key = pair_key(a->body, b->body);
    return a->body != b->body && m->bodies[a->body].mass + m->bodies[b->body].mass > 0 &&
           (a->shape->category & b->shape->mask) && (b->shape->category & a->shape->mask) &&
           !bsearch(&key, joined, m->scene.joint_count, sizeof key, by_key);
}

static int by_left_edge(const void *left, const void *right)
{
    double a = ((const placed *)left)->low.x;
    double b = ((const placed *)right)->low.x;
    return (a > b) - (a < b);
}

/* Returns how many pairs touch, and writes their overlaps in metres unless `overlaps` is null. */
static size_t sweep(const model *m, const placed *sorted, double *overlaps)
{
    double units = (double)m->scene.settings.units_per_meter;
    const placed *end = sorted + m->piece_count;
    uint64_t *joined = joined_pairs(&m->scene);
    size_t count = 0;
    for (const placed *a = sorted; a < end; a++) {
        for (const placed *b = a + 1; b < end && b->low.x <= a->high.x; b++) {
            if (b->low.y > a->high.y || a->low.y > b->high.y ||
                !collide(m, joined, a->piece, b->piece))
                continue;
            double depth = overlap(a, b) / units;
            if (depth < -TOUCHING_SIZES * (double)m->world.body_size)
                continue;
            if (overlaps)
                overlaps[count] = fmax(depth, 0);
            count++;
        }
    }
    free(joined);
    return count;
}

static void measure_overlap(const model *m, const body_sample *samples, quality *q)
{
    double margin = TOUCHING_SIZES * (double)m->scene.settings.body_size;
    placed *sorted = allocate(m->piece_count, sizeof *sorted);
    for (uint32_t i = 0; i < m->piece_count; i++)
        sorted[i] = place(&m->pieces[i], samples[m->pieces[i].body].transform, margin);
    qsort(sorted, m->piece_count, sizeof *sorted, by_left_edge);

    double *overlaps = allocate(sweep(m, sorted, NULL), sizeof *overlaps);
    size_t count = sweep(m, sorted, overlaps);
    q->mean_overlap = mean(overlaps, count);
    q->p99_overlap = quantile(overlaps, count, 0.99);
    q->deepest_overlap = quantile(overlaps, count, 1);
    free(overlaps);
    free(sorted);
}

static void measure_motion(const model *m, const body_sample *samples, quality *q)
{
    double count = 0, speed = 0, mass = 0, moment = 0;
    for (uint32_t i = 0; i < m->scene.body_count; i++) {
        const model_body *body = &m->bodies[i];
        if (body->mass == 0)
            continue;
        count++;
        speed += (double)hypotf(samples[i].velocity.x, samples[i].velocity.y);
        mass += (double)body->mass;
        moment += (double)body->mass * to_world(samples[i].transform, body->center).y;
    }
    if (count == 0)
        return;
    double units = (double)m->scene.settings.units_per_meter;
    q->mean_speed = speed / count / units;
    q->center_height = moment / mass / units;
}

static double beyond_limits(double position, const scree_joint_motion *motion)
{
    return fmax(0, fmax((double)motion->lower - position, position - (double)motion->upper));
}

static double separation(const scree_joint_def *def, scree_transform a, scree_transform b)
{
    const scree_joint_motion *linear = &def->linear;
    point from = to_world(a, def->anchor_a), to = to_world(b, def->anchor_b);
    double x = to.x - from.x, y = to.y - from.y, length = hypot(x, y);
    switch (def->type) {
    case SCREE_JOINT_PRISMATIC:
    case SCREE_JOINT_WHEEL: {
        point axis = to_world((scree_transform){.rotation = a.rotation}, def->axis);
        double unit = hypot(axis.x, axis.y);
        return hypot((axis.x * y - axis.y * x) / unit,
                     beyond_limits((axis.x * x + axis.y * y) / unit, linear));
    }
    case SCREE_JOINT_DISTANCE:
        return is_rod(def) ? fabs(length - (double)linear->rest) : beyond_limits(length, linear);
    case SCREE_JOINT_TARGET:
        return 0;
    default:
        return linear->hertz > 0 ? 0 : length;
    }
}

double joint_separation(const model *m, const body_sample *samples)
{
    static const scree_transform world = {.rotation = {1, 0}};
    double sum = 0;
    for (uint32_t i = 0; i < m->scene.joint_count; i++) {
        const scene_joint *joint = &m->scene.joints[i];
        sum +=
            separation(&m->joints[i], joint->a == SCENE_WORLD ? world : samples[joint->a].transform,
                       samples[joint->b].transform);
    }
    return sum / fmax(1, m->scene.joint_count) / (double)m->scene.settings.units_per_meter;
}

quality quality_of(const model *m, const body_sample *samples)
{
    quality q = {0};
    measure_overlap(m, samples, &q);
    measure_motion(m, samples, &q);
    return q;
}
