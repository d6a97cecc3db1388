#include "outline.h"

#include <criterion/criterion.h>

enum { PAIRS = SHAPES / 2 };

static const double SPECULATIVE = 0.02;
static const double TOLERANCE = 0.0005;
static const double ROUNDING = 2e-5;

static shape_set set;

/* Pair i is shapes i and PAIRS + i. A pair that does not touch gets NO_POINT twice. */
static void collide(uint32_t count, manifold *of_pair)
{
    pair_ends ends[PAIRS];
    uint32_t list[PAIRS];
    for (uint32_t i = 0; i < count; i++) {
        ends[i] = (pair_ends){i, PAIRS + i, body_of(i), body_of(PAIRS + i)};
        list[i] = count - 1 - i;
        of_pair[i] = (manifold){.separation = {NO_POINT, NO_POINT}};
    }
    collide_input input = {view_of(&set), ends, (float)SPECULATIVE, (float)TOLERANCE,
                           .body_slot = NULL};
    manifold out[PAIRS + 1];
    manifold wide[PAIRS + 1];
    uint32_t kept = BASELINE->collide(&input, set.kind[0], set.kind[PAIRS], list, count, out);
    cr_assert_eq(WIDE->collide(&input, set.kind[0], set.kind[PAIRS], list, count, wide), kept);
    cr_assert_arr_eq(wide, out, kept * sizeof *out);
    for (uint32_t i = 0; i < kept; i++) {
        cr_assert_lt(out[i].pair, i ? out[i - 1].pair : count);
        of_pair[out[i].pair] = out[i];
    }
}

static double off_core(const outline *shape, point at)
{
    return fabs(distance(shape, &(outline){1, {at}, 0}) + shape->radius);
}

/* A point's separation spans from one core to the other, and starts on the foremost line of
 * either. */
static bool spans_the_gap(const outline *a, const outline *b, const manifold *m, int i)
{
    point normal = point_of(m->normal);
    point aside = (double)m->along[i] * QUARTER_TURN;
    point across = normal * ((double)m->separation[i] + a->radius + b->radius);
    point on_a = normal * (support(a, normal) - a->radius + aside);
    point on_b = normal * (b->radius - support(b, -normal) + aside);
    double halfway = (double)fminf(m->separation[0], m->separation[1]) / 2;
    double from_a = off_core(a, on_a) + off_core(b, on_a + across) +
                    fabs(support(a, normal) + halfway - (double)m->reach);
    double from_b = off_core(b, on_b) + off_core(a, on_b - across) +
                    fabs(support(b, -normal) + halfway + (double)m->reach);
    return fmin(from_a, from_b) < 4 * TOLERANCE;
}

/* What is wrong with a manifold, or null. */
static const char *fault_of(const outline *a, const outline *b, const manifold *m)
{
    double expected = distance(a, b);
    double separation = (double)fminf(m->separation[0], m->separation[1]);
    /* Sharp corners that near or graze each other may wait until one is clearly over a face. */
    double across_faces = fmax(face_separation(a, b), face_separation(b, a));
    bool tie = fabs(face_separation(a, b) - face_separation(b, a)) < TOLERANCE &&
               expected > -10 * TOLERANCE;
    bool optional = a->radius + b->radius == 0 && (tie || expected > across_faces + 1e-12);
    if (separation >= SPECULATIVE)
        return optional || expected > SPECULATIVE - 3 * TOLERANCE ? NULL : "missed";
    if (!(separation > expected - 3 * TOLERANCE))
        return "too deep";
    if (!optional && separation > expected + 3 * TOLERANCE)
        return "too shallow";
    if (!(fabs(cabs(point_of(m->normal)) - 1) < ROUNDING))
        return "normal of the wrong length";
    if (gap_along(a, b, point_of(m->normal)) < (optional ? across_faces : expected) - 3 * TOLERANCE)
        return "wrong normal";
    if (m->separation[1] < NO_POINT && m->along[0] > m->along[1])
        return "points out of order";
    if (!spans_the_gap(a, b, m, 0) || (m->separation[1] < NO_POINT && !spans_the_gap(a, b, m, 1)))
        return "point off the shapes";
    return NULL;
}

static void move(uint32_t row, point by)
{
    vec2 *center = &set.pose[body_of(row)].center;
    *center = vec2_of(point_of(*center) + by);
}

typedef void arrangement(uint32_t a, uint32_t b);

static void check_every_pairing(point center, arrangement *arrange)
{
    manifold m[PAIRS];
    for (uint32_t round = 0; round < 4 * FORMS * FORMS; round++) {
        form form_a = round % FORMS;
        form form_b = round / FORMS % FORMS;
        uint32_t count = PAIRS - round % 8;
        for (uint32_t i = 0; i < count; i++) {
            set_any_shape(&set, i, form_a, center);
            set_any_shape(&set, PAIRS + i, form_b, center);
            arrange(i, PAIRS + i);
        }
        collide(count, m);
        for (uint32_t i = 0; i < count; i++) {
            point origin = point_of(set.pose[body_of(i)].center);
            outline a = outline_of(&set, i, origin);
            outline b = outline_of(&set, PAIRS + i, origin);
            const char *fault = fault_of(&a, &b, &m[i]);
            if (fault)
                cr_expect_fail("%s: forms %u and %u, distance %g, gaps %g and %g", fault, form_a,
                               form_b, distance(&a, &b), (double)m[i].separation[0],
                               (double)m[i].separation[1]);
        }
    }
}

static void anywhere_near(uint32_t a, uint32_t b)
{
    move(one_in(2) ? a : b, any_point(1.5));
}

/* Moving by less than the distance never overshoots, so this converges on the wanted separation. */
static void grazing(uint32_t a, uint32_t b)
{
    point direction = any_direction();
    double wanted = uniform(-SPECULATIVE, 1.5 * SPECULATIVE);
    move(b, 3 * direction);
    outline fixed = outline_of(&set, a, 0);
    for (int i = 0; i < 4; i++) {
        outline moving = outline_of(&set, b, 0);
        move(b, direction * (wanted - distance(&fixed, &moving)));
    }
}

static void concentric(uint32_t a, uint32_t b)
{
    set.core[a].origin = set.core[b].origin = (vec2){0, 0};
    if (one_in(2))
        set.pose[body_of(b)] = set.pose[body_of(a)];
}

Test(collide, finds_the_shortest_way_out_of_any_overlap)
{
    check_every_pairing(0, anywhere_near);
}

Test(collide, measures_shapes_that_barely_touch)
{
    check_every_pairing(0, grazing);
}

Test(collide, is_as_exact_far_from_the_origin)
{
    check_every_pairing(70000 - 30000 * QUARTER_TURN, grazing);
}

Test(collide, parts_shapes_with_the_same_centre)
{
    check_every_pairing(5, concentric);
}

Test(collide, level_faces_touch_at_both_ends_of_what_they_share)
{
    for (form below = BOX; below < FORMS; below++)
        for (form above = BOX; above < FORMS; above++)
            for (int tenths = -14; tenths <= 14; tenths++) {
                double x = tenths / 10.0;
                set_slab(&set, 0, below, (vec2){1, 0.25F}, 0);
                set_slab(&set, PAIRS, above, (vec2){0.5F, 0.25F}, x + 0.49 * QUARTER_TURN);
                manifold m;
                collide(1, &m);
                cr_assert_lt(cabs(point_of(m.normal) - QUARTER_TURN), ROUNDING);
                cr_assert_float_eq((double)m.reach, 0.245, ROUNDING);
                cr_assert_float_eq((double)m.along[0], -fmin(x + 0.5, 1), ROUNDING);
                cr_assert_float_eq((double)m.along[1], -fmax(x - 0.5, -1), ROUNDING);
                cr_assert_float_eq((double)m.separation[0], -0.01, ROUNDING);
                cr_assert_float_eq((double)m.separation[1], -0.01, ROUNDING);
            }
}

Test(collide, an_upright_capsule_stands_on_its_lower_end)
{
    for (form ground = BOX; ground < FORMS; ground++)
        for (int round = 0; round < 200; round++) {
            point level = round < 2 ? 1 : any_direction();
            point up = level * QUARTER_TURN;
            set_slab(&set, 0, ground, (vec2){1, 0.25F}, 0);
            set_slab(&set, PAIRS, CAPSULE, (vec2){0.5F, 0.25F}, 0.3 * level + 0.99 * up);
            set.pose[body_of(0)].rotation = vec2_of(level);
            set.pose[body_of(PAIRS)].rotation = vec2_of(round % 2 ? up : -up);
            manifold m;
            collide(1, &m);
            cr_assert_lt(cabs(point_of(m.normal) - up), ROUNDING);
            cr_assert_float_eq((double)fminf(m.separation[0], m.separation[1]), -0.01, ROUNDING);
        }
}

/* Faces in line and corners that coincide, as in anything built on a grid. */
static void on_a_grid(uint32_t a, uint32_t b)
{
    const uint32_t rows[2] = {a, b};
    for (int i = 0; i < 2; i++) {
        uint32_t row = rows[i];
        double x = floor(uniform(-4, 5)) / 8;
        double y = floor(uniform(-2, 3)) / 8;
        if (set.form[row] != CIRCLE)
            set_slab(&set, row, set.form[row], (vec2){0.25F, 0.125F}, 0);
        set.core[row].origin = (vec2){0, 0};
        point turn = one_in(2) ? 1 : QUARTER_TURN;
        set.pose[body_of(row)] = (body_pose){{(float)x, (float)y}, vec2_of(turn)};
    }
}

Test(collide, handles_exactly_aligned_shapes)
{
    check_every_pairing(0, on_a_grid);
}
