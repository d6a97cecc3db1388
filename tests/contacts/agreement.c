/* Touches from either side, the world's contacts and the drawn contacts are one record. */
#include "fixture.h"

#include <stdlib.h>

static bool is_close(scree_vec2 a, scree_vec2 b)
{
    return hypotf(a.x - b.x, a.y - b.y) < 1e-4F;
}

/* Either side may list the points in either order. */
static bool has_point(const scree_touch *touch, const scree_contact *contact, uint32_t i)
{
    for (uint32_t k = 0; k < touch->point_count; k++)
        if (is_close(touch->points[k], contact->points[i]) &&
            fabsf(touch->gaps[k] - contact->gaps[i]) < 1e-5F &&
            touch->normal_forces[k] == contact->normal_forces[i])
            return true;
    return false;
}

static uint32_t count_matches(const scree_world *world, const scree_contact *contact, bool from_a)
{
    scree_party own = from_a ? contact->a : contact->b, other = from_a ? contact->b : contact->a;
    float sign = from_a ? 1 : -1;
    scree_vec2 normal = {sign * contact->normal.x, sign * contact->normal.y};
    touch_list list = touches_of(world, own.body);
    uint32_t matches = 0;
    for (const scree_touch *touch = list.at; touch < list.at + list.count; touch++)
        matches +=
            touch->shape.id == own.shape.id && touch->other.shape.id == other.shape.id &&
            touch->other.body.id == other.body.id && touch->other.body_tag == other.body_tag &&
            touch->other.shape_tag == other.shape_tag && is_close(touch->normal, normal) &&
            touch->friction_force == contact->friction_force &&
            touch->touching == contact->touching && touch->point_count == contact->point_count &&
            has_point(touch, contact, 0) && has_point(touch, contact, contact->point_count - 1);
    return matches;
}

static void expect_well_formed(const scree_world *world, const scree_contact *contact)
{
    scree_body_state a = state_of(world, contact->a.body), b = state_of(world, contact->b.body);
    cr_expect(contact->a.body_tag == a.tag && contact->b.body_tag == b.tag);
    cr_expect_eq(shape_state_of(world, contact->a.shape).body.id, contact->a.body.id);
    cr_expect_eq(shape_state_of(world, contact->b.shape).tag, contact->b.shape_tag);
    cr_expect_eq(contact->awake, a.awake || b.awake);
    expect_near(hypotf(contact->normal.x, contact->normal.y), 1, 1e-4);
    cr_assert(contact->point_count == 1 || contact->point_count == 2);
    if (contact->point_count == 1)
        cr_expect(contact->normal_forces[1] == 0 &&
                  is_close(contact->points[0], contact->points[1]));
    cr_expect(contact->normal_forces[0] >= 0 && contact->normal_forces[1] >= 0);
    float pressing = contact->normal_forces[0] + contact->normal_forces[1];
    cr_expect_leq(fabsf(contact->friction_force), 0.6F * pressing * 1.001F + 1e-4F);
    if (!contact->touching) {
        float gap = fminf(contact->gaps[0], contact->gaps[1]);
        cr_expect(pressing == 0 && gap > 0.00049F && gap < 0.00201F, "force %g across a gap of %g",
                  (double)pressing, (double)gap);
    }
}

static bool is_drawn(const scree_drawn_contact *drawn, uint32_t count, const scree_contact *contact)
{
    scree_vec2 deepest = contact->points[contact->gaps[1] < contact->gaps[0]];
    for (uint32_t i = 0; i < count; i++) {
        float sign = drawn[i].a.id == contact->a.shape.id ? 1 : -1;
        if (drawn[i].a.id + drawn[i].b.id == contact->a.shape.id + contact->b.shape.id &&
            is_close(drawn[i].point, deepest) && drawn[i].awake == contact->awake &&
            is_close(drawn[i].normal,
                     (scree_vec2){sign * contact->normal.x, sign * contact->normal.y}))
            return true;
    }
    return false;
}

static void expect_agreement(const scree_world *world, const scree_body *bodies, uint32_t count)
{
    uint32_t contact_count = 0, total = 0, drawn_count = 0;
    scree_contact *contacts = contacts_of(world, &contact_count);
    cr_assert_gt(contact_count, 0);
    assert_ok(scree_bodies_get_touches(world, bodies, sizeof *bodies, count, NULL,
                                       sizeof(scree_touch), 0, NULL, &total, NULL));
    cr_expect_eq(total, 2 * contact_count);
    /* Points that are only near are drawn too. */
    assert_ok(
        scree_world_draw_contacts(world, NULL, NULL, sizeof(scree_drawn_contact), 0, &total, NULL));
    scree_drawn_contact *drawn = zeroed(total, sizeof *drawn);
    assert_ok(
        scree_world_draw_contacts(world, NULL, drawn, sizeof *drawn, total, &drawn_count, NULL));
    cr_assert_eq(drawn_count, total);
    for (const scree_contact *contact = contacts; contact < contacts + contact_count; contact++) {
        expect_well_formed(world, contact);
        cr_assert_geq(count_matches(world, contact, true), 1);
        cr_assert_eq(count_matches(world, contact, false), count_matches(world, contact, true));
        if (fminf(contact->gaps[0], contact->gaps[1]) <= 0)
            cr_assert(is_drawn(drawn, drawn_count, contact));
    }
    free(drawn);
    free(contacts);
}

Test(agreement, holds_while_a_heap_falls_and_once_it_sleeps)
{
    for (floor_kind floor = 0; floor < FLOOR_KINDS; floor++) {
        scree_world *world = make_world(sleepy_world());
        add_floor(world, floor);
        for (uint32_t i = 0; i < 30; i++) {
            uint32_t row = i / 6;
            add_body(world, figure(i % FIGURE_KINDS), .angle = 0.3F * (float)i,
                     .angular_damping = 2,
                     .at = {1.7F * (float)(i % 6) + 0.2F * (float)row, 0.9F + 1.7F * (float)row});
        }
        scree_body bodies[128];
        uint32_t count = 0;
        assert_ok(scree_world_get_bodies(world, bodies, sizeof *bodies, 128, &count, NULL));
        for (uint32_t i = 0; i < count; i++) {
            scree_shape shape = first_shape(world, bodies[i]);
            assert_ok(scree_bodies_set_tags(world, &bodies[i], 0, 1, &(uint64_t){i}, 0, NULL));
            assert_ok(scree_shapes_set_tags(world, &shape, 0, 1, &(uint64_t){i + 500}, 0, NULL));
        }
        for (int round = 0; round < 6; round++) {
            step(world, 25);
            expect_agreement(world, bodies, count);
        }
        step_until_asleep(world);
        expect_agreement(world, bodies, count);
        scree_world_destroy(world);
    }
}
