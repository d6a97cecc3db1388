/* Shapes 2i and 2i + 1 are a pair, set a small gap apart. */
#include "outline.h"

#include <criterion/criterion.h>
#include <string.h>

enum { PAIRS = SHAPES / 2, SAMPLES = 50 };

static const step_settings STEP = {
    .substeps = 4, .h = 1.0F / 240, .speculative = 0.02F, .tolerance = 0.0005F};
static const double SECONDS = 5.0 / 240;

static shape_set set;
static body_velocity velocity[SHAPES];
static pair_ends ends[PAIRS];
static manifold contacts[PAIRS + 1];

static double gap_of(uint32_t pair)
{
    outline a = outline_of(&set, 2 * pair, 0);
    outline b = outline_of(&set, 2 * pair + 1, 0);
    return distance(&a, &b);
}

/* Returns the number of manifolds. */
static uint32_t set_pairs(form a, form b, double spin)
{
    uint32_t list[PAIRS];
    for (uint32_t pair = 0; pair < PAIRS; pair++) {
        uint32_t row = 2 * pair;
        point away = any_direction();
        set_any_shape(&set, row, a, 0);
        set_any_shape(&set, row + 1, b, 4 * away);
        vec2 *center = &set.pose[body_of(row + 1)].center;
        double wanted = uniform(0.002, 0.015);
        for (int i = 0; i < 12; i++)
            *center = vec2_of(point_of(*center) - away * (gap_of(pair) - wanted));
        for (uint32_t s = 0; s < 2; s++) {
            velocity[body_of(row + s)] = (body_velocity){vec2_of(any_point(10)), .inverse_mass = 1};
            velocity[body_of(row + s)].angular = uniform_float(-spin, spin);
        }
        ends[pair] = (pair_ends){row, row + 1, body_of(row), body_of(row + 1)};
        list[pair] = pair;
    }
    const collide_input input = {view_of(&set), ends, STEP.speculative, STEP.tolerance,
                                 .body_slot = NULL};
    return BASELINE->collide(&input, set.kind[0], set.kind[1], list, PAIRS, contacts);
}

static double least_gap_on_the_way(uint32_t pair)
{
    double least = gap_of(pair);
    for (int i = 0; i < SAMPLES; i++) {
        for (uint32_t row = 2 * pair; row < 2 * pair + 2; row++) {
            body_pose *pose = &set.pose[body_of(row)];
            body_velocity v = velocity[body_of(row)];
            point turn = cexp(QUARTER_TURN * (double)v.angular * SECONDS / SAMPLES);
            pose->center = vec2_of(point_of(pose->center) + point_of(v.linear) * SECONDS / SAMPLES);
            pose->rotation = vec2_of(point_of(pose->rotation) * turn);
        }
        least = fmin(least, gap_of(pair));
    }
    return least;
}

/* It would cross the plane of its contact, but not the line of its relative motion. */
static bool flies_past(const manifold *contact)
{
    pair_ends pair = ends[contact->pair];
    point shift =
        SECONDS * (point_of(velocity[pair.body_a].linear) - point_of(velocity[pair.body_b].linear));
    outline a = outline_of(&set, pair.shape_a, 0);
    outline b = outline_of(&set, pair.shape_b, 0);
    double clearance =
        fmax(gap_along(&a, &b, shift * QUARTER_TURN), gap_along(&a, &b, -shift * QUARTER_TURN));
    return clearance > 1e-3 &&
           dot(shift, point_of(contact->normal)) > (double)least_separation(contact) + 1e-3;
}

/* Returns how many were dropped. */
static uint32_t check_forms(form a, form b, double spin)
{
    static manifold kept[2][PAIRS + 1];
    uint32_t count = set_pairs(a, b, spin);
    const near_miss_input input = {&STEP, view_of(&set), ends, .velocity = velocity};
    memcpy(kept[0], contacts, sizeof contacts);
    memcpy(kept[1], contacts, sizeof contacts);
    uint32_t left = BASELINE->drop_near_misses(&input, set.kind[0], set.kind[1], kept[0], count);
    cr_assert_eq(WIDE->drop_near_misses(&input, set.kind[0], set.kind[1], kept[1], count), left);
    cr_assert_arr_eq(kept[0], kept[1], left * sizeof(manifold));
    uint32_t next = 0;
    for (const manifold *contact = contacts; contact < contacts + count; contact++)
        if (next < left && kept[0][next].pair == contact->pair) {
            cr_assert_arr_eq(&kept[0][next], contact, sizeof *contact);
            cr_assert(spin > 0 || !flies_past(contact));
            next++;
        } else {
            cr_assert_gt(least_gap_on_the_way(contact->pair), 0);
        }
    cr_assert_eq(next, left);
    return count - left;
}

Test(near_miss, drops_each_pair_that_flies_past_and_none_that_would_touch)
{
    uint32_t dropped = 0;
    for (form a = 0; a < FORMS; a++)
        for (form b = 0; b < FORMS; b++)
            dropped += check_forms(a, b, 0);
    cr_assert_gt(dropped, 50);
}

Test(near_miss, drops_no_spinning_pair_that_would_touch)
{
    uint32_t dropped = 0;
    for (form a = 0; a < FORMS; a++)
        for (form b = 0; b < FORMS; b++)
            dropped += check_forms(a, b, 4) + check_forms(a, b, 40);
    cr_assert_gt(dropped, 10);
}
