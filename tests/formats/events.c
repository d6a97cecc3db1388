/* Events go on from an old snapshot as if it had never been saved. */
#include "fixture.h"

#include <stdbool.h>
#include <stdlib.h>

enum { MAX_EVENTS = 64 };

/* Takes the pair out of the list of those that have begun, in which it must be. */
static void cross_off(const fixture *f, const char *list, scree_party a, scree_party b)
{
    json_t *pairs = json_object_get(f->notes, list), *pair = parties_to_json(a, b);
    size_t i = 0;
    while (i < json_array_size(pairs) && !json_equal(json_array_get(pairs, i), pair))
        i++;
    cr_assert_eq(json_array_remove(pairs, i), 0, "%s: %s was not %s", f->path, json_dumps(pair, 0),
                 list);
    json_decref(pair);
}

/* Steps once. Only what had begun may end, only if a shape is gone, and nothing may begin. */
static void step_and_cross_off(const fixture *f)
{
    advance(f, 1);
    scree_contact_event contacts[MAX_EVENTS];
    uint32_t count =
        scree_world_get_contact_events(f->world, contacts, sizeof *contacts, MAX_EVENTS);
    cr_assert_leq(count, MAX_EVENTS);
    for (uint32_t i = 0; i < count; i++) {
        cr_assert_eq(contacts[i].type, SCREE_EVENT_END, "%s", f->path);
        cr_assert_not(scree_shape_exists(f->world, contacts[i].a.shape) &&
                      scree_shape_exists(f->world, contacts[i].b.shape));
        cross_off(f, "touching", contacts[i].a, contacts[i].b);
    }
    scree_sensor_event visits[MAX_EVENTS];
    count = scree_world_get_sensor_events(f->world, visits, sizeof *visits, MAX_EVENTS);
    cr_assert_leq(count, MAX_EVENTS);
    for (uint32_t i = 0; i < count; i++) {
        cr_assert_eq(visits[i].type, SCREE_EVENT_LEAVE, "%s", f->path);
        cr_assert_not(scree_shape_exists(f->world, visits[i].sensor.shape) &&
                      scree_shape_exists(f->world, visits[i].visitor.shape));
        cross_off(f, "overlapping", visits[i].sensor, visits[i].visitor);
    }
}

static void check_quiet(fixture *f)
{
    for (int i = 0; i < 20; i++)
        step_and_cross_off(f);
    const json_t *bodies = json_object_get(f->readings, "bodies");
    for (size_t i = 0; i < json_array_size(bodies); i++) {
        scree_body body = {bits_of_json(json_object_get(json_array_get(bodies, i), "id"))};
        assert_ok(scree_bodies_wake(f->world, &body, 0, 1, NULL));
    }
    for (int i = 0; i < 5; i++)
        step_and_cross_off(f);
}

Test(events, nothing_begins_or_ends_among_bodies_at_rest_even_when_they_wake)
{
    with_every_fixture(check_quiet);
}

static void check_pending_ends(fixture *f)
{
    size_t touching = noted(f, "touching"), overlapping = noted(f, "overlapping");
    step_and_cross_off(f);
    cr_expect_eq(noted(f, "touching"), touching - 1);
    cr_expect_eq(noted(f, "overlapping"), overlapping ? overlapping - 1 : 0);
}

Test(events, a_shape_destroyed_before_the_save_ends_in_the_first_step)
{
    with_fixture("resting", check_pending_ends);
    with_fixture("parted", check_pending_ends);
}

static void check_all_end(fixture *f)
{
    uint32_t count = stats_of(f->world).bodies;
    scree_body *bodies = calloc(count + 1, sizeof *bodies);
    assert_ok(scree_world_get_bodies(f->world, bodies, sizeof *bodies, count, NULL, NULL));
    assert_ok(scree_bodies_destroy(f->world, bodies, sizeof *bodies, count, NULL));
    free(bodies);
    step_and_cross_off(f);
    cr_expect_eq(noted(f, "touching") + noted(f, "overlapping"), 0, "%s", f->path);
    scree_stats stats = stats_of(f->world);
    cr_expect_eq(stats.bodies + stats.shapes + stats.joints + stats.asleep + stats.lost, 0);
}

Test(events, all_that_had_begun_ends_once_when_every_body_is_destroyed)
{
    with_every_fixture(check_all_end);
}

static void check_pending_hit(fixture *f)
{
    scree_body bullet = noted_body(f, "hitting", 0);
    double speed = speed_of(f->world, bullet);
    advance(f, 1);
    scree_hit_event hit;
    cr_assert_eq(scree_world_get_hit_events(f->world, &hit, sizeof hit, 1), 1);
    cr_expect(hit.a.body.id == bullet.id || hit.b.body.id == bullet.id);
    expect_within(hit.speed, speed, 0.01);
}

Test(events, a_hit_that_is_due_comes_and_one_that_has_come_does_not)
{
    with_fixture("resting", check_pending_hit);
}

static void check_pending_wake(fixture *f)
{
    advance(f, 1);
    scree_body_event events[MAX_EVENTS];
    uint32_t count = scree_world_get_body_events(f->world, events, sizeof *events, MAX_EVENTS);
    cr_assert_eq(count, noted(f, "waking_stack"));
    for (uint32_t i = 0; i < count; i++) {
        bool reported = false;
        for (uint32_t e = 0; e < count; e++)
            reported |= events[e].type == SCREE_EVENT_WOKE &&
                        events[e].body.id == noted_id(f, "waking_stack", i);
        cr_expect(reported);
    }
}

Test(events, a_pending_wake_is_reported)
{
    with_fixture("resting", check_pending_wake);
}
