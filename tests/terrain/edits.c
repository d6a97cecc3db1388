/* The surface follows every change to its tiles at once, and every restore. The floor is two rows
 * of unit tiles, and the one that changes leaves a pit from x = 0 to 1. */
#include "blocks.h"

#include <stdio.h>

typedef enum edit { DESTROY, MOVE, REFILTER, DISABLE, MAKE_SENSOR, EDITS } edit;
typedef enum rollback { NEVER, BEFORE_EDIT, AFTER_EDIT, INTO_NEW_WORLD, ROLLBACKS } rollback;

typedef struct site {
    scree_world *world;
    scree_body tile;
    edit edit;
    rollback rollback;
    char name[32];
} site;

static void set_tile(site *s, bool is_there)
{
    if (s->edit == DESTROY && is_there)
        s->tile = add_tile(s->world, 0, -1, 1, 0);
    else if (s->edit == DESTROY)
        assert_ok(scree_body_destroy(s->world, s->tile, NULL));
    else if (s->edit == MOVE)
        teleport(s->world, s->tile, 0.5F, is_there ? -0.5F : 30);
    else if (s->edit == REFILTER)
        set_filter(s->world, s->tile, 1, is_there ? UINT64_MAX : 0);
    else if (s->edit == DISABLE)
        set_enabled(s->world, s->tile, is_there);
    else
        set_shape_flags(s->world, s->tile, is_there ? 0 : SCREE_SHAPE_SENSOR);
}

enum { VARIANTS = EDITS * ROLLBACKS };

static site make_site(int variant, bool has_tile)
{
    site s = {make_world(sleepy_world()), .edit = (edit)(variant % EDITS),
              .rollback = (rollback)(variant / EDITS)};
    (void)snprintf(s.name, sizeof s.name, "edit %d, rollback %d", (int)s.edit, (int)s.rollback);
    for (int x = -5; x < 6; x++) {
        add_tile(s.world, (float)x, -2, (float)x + 1, -1);
        scree_body tile = add_tile(s.world, (float)x, -1, (float)x + 1, 0);
        if (x == 0)
            s.tile = tile;
    }
    if (!has_tile)
        set_tile(&s, false);
    return s;
}

static void change_tile(site *s, bool is_there)
{
    if (s->rollback == BEFORE_EDIT)
        save_and_restore(s->world);
    set_tile(s, is_there);
    if (s->rollback == AFTER_EDIT)
        save_and_restore(s->world);
    if (s->rollback == INTO_NEW_WORLD) {
        snapshot saved = save(s->world);
        scree_world_destroy(s->world);
        s->world = make_world(sleepy_world());
        restore(s->world, saved);
        free(saved.bytes);
    }
}

static scree_body add_slider(site *s, float x)
{
    return add_body(s->world, box(0.2F, 0.2F), .at = {x, 0.1F}, .velocity = {2, 0}, .friction = 0,
                    .flags = SCREE_BODY_FIXED_ROTATION);
}

static void expect_at(const site *s, scree_body body, float x, float y)
{
    scree_vec2 at = position_of(s->world, body);
    cr_expect(hypotf(at.x - x, at.y - y) < 0.03F, "%s: it is at (%g, %g), not (%g, %g)", s->name,
              (double)at.x, (double)at.y, (double)x, (double)y);
}

Test(edits, a_slider_falls_into_a_new_pit_and_is_stopped_by_its_far_side)
{
    for (int variant = 0; variant < VARIANTS; variant++) {
        site s = make_site(variant, true);
        scree_body slider = add_slider(&s, -0.8F);
        step(s.world, 30);
        change_tile(&s, false);
        step(s.world, 60);
        expect_at(&s, slider, 0.9F, -0.9F);
        scree_world_destroy(s.world);
    }
}

Test(edits, a_slider_crosses_a_pit_that_was_filled_just_ahead_of_it)
{
    for (int variant = 0; variant < VARIANTS; variant++) {
        site s = make_site(variant, false);
        scree_body slider = add_slider(&s, -1.11F);
        step(s.world, 30);
        change_tile(&s, true);
        expect_steady(s.world, slider, 90, s.name);
        scree_world_destroy(s.world);
    }
}

Test(edits, a_sleeper_drops_into_a_new_pit_whose_sides_are_real)
{
    for (int variant = 0; variant < VARIANTS; variant++) {
        site s = make_site(variant, true);
        scree_body ball = add_body(s.world, circle(0.1F), .at = {0.5F, 0.1F}, .friction = 0);
        step_until_asleep(s.world);
        change_tile(&s, false);
        step(s.world, 60);
        expect_at(&s, ball, 0.5F, -0.9F);
        set_velocity(s.world, ball, -2, 0);
        step(s.world, 30);
        expect_at(&s, ball, 0.1F, -0.9F);
        scree_world_destroy(s.world);
    }
}

/* The ball's centre is over the pit, so the corner that is laid bare pushes it sideways. */
Test(edits, a_sleeper_rolls_off_a_new_corner_as_off_one_that_was_always_there)
{
    for (int variant = 0; variant < VARIANTS; variant++) {
        site s = make_site(variant, true), plain = make_site(DESTROY, false);
        scree_body ball = add_body(s.world, circle(0.3F), .at = {0.05F, 0.3F});
        step_until_asleep(s.world);
        scree_body twin = add_body(plain.world, circle(0.3F), .at = position_of(s.world, ball));
        change_tile(&s, false);
        step(s.world, 30);
        step(plain.world, 30);
        scree_vec2 expected = position_of(plain.world, twin);
        cr_expect_gt(expected.x, 0.15F);
        expect_at(&s, ball, expected.x, expected.y);
        scree_world_destroy(s.world);
        scree_world_destroy(plain.world);
    }
}

Test(edits, a_sleeper_beside_a_filled_pit_slides_over_it_when_pushed)
{
    for (int variant = 0; variant < VARIANTS; variant++) {
        site s = make_site(variant, false);
        scree_body crate = add_body(s.world, box(0.6F, 0.4F), .at = {-0.3F, 0.2F}, .friction = 0);
        step_until_asleep(s.world);
        change_tile(&s, true);
        step(s.world, 5);
        set_velocity(s.world, crate, 2, 0);
        expect_steady(s.world, crate, 60, s.name);
        scree_world_destroy(s.world);
    }
}

Test(edits, a_restore_undoes_a_change_to_the_surface)
{
    for (int variant = 0; variant < 2 * EDITS; variant++) {
        bool has_tile = variant < EDITS;
        site s = make_site(variant % EDITS, has_tile);
        scree_body slider = add_slider(&s, -1.2F);
        step(s.world, 30);
        snapshot saved = save(s.world);
        step(s.world, 70);
        uint64_t hash = scree_world_hash(s.world);
        restore(s.world, saved);
        set_tile(&s, !has_tile);
        step(s.world, 20);
        restore(s.world, saved);
        step(s.world, 70);
        cr_expect_eq(scree_world_hash(s.world), hash, "%s", s.name);
        expect_at(&s, slider, has_tile ? -1.2F + 200 * DT : 0.9F, has_tile ? 0.1F : -0.9F);
        free(saved.bytes);
        scree_world_destroy(s.world);
    }
}

/* The ray starts in the tile, or where it was, and skips it. */
static scree_query_hit look_across(const site *s)
{
    scree_query_filter filter = {1, UINT64_MAX, .flags = SCREE_QUERY_SKIP_INITIAL};
    scree_query_hit hit = {0};
    assert_ok(
        scree_world_cast_ray(s->world, (scree_ray){{0.5F, -0.5F}, {2, 0}}, &filter, &hit, NULL));
    return hit;
}

Test(edits, a_ray_sees_a_change_before_any_step)
{
    for (int variant = 0; variant < VARIANTS; variant++) {
        site s = make_site(variant, true);
        cr_expect_eq(look_across(&s).shape.id, 0, "%s", s.name);
        change_tile(&s, false);
        expect_near(look_across(&s).fraction, 0.25, 1e-4);
        expect_near(look_across(&s).normal.x, -1, 1e-4);
        change_tile(&s, true);
        cr_expect_eq(look_across(&s).shape.id, 0, "%s", s.name);
        scree_world_destroy(s.world);
    }
}
