/* The call itself: its checks, its filters, and a character's own body. */
#include "stage.h"

#include <string.h>

static void expect_refusal(stage *s, scree_character_def def, scree_character second,
                           scree_status status, const char *start)
{
    const scree_character before[] = {s->hero, second};
    scree_character pair[] = {s->hero, second};
    scree_error error;
    cr_expect_eq(scree_world_move_characters(s->world, &def, 1, pair, sizeof *pair, 2, DT, &error),
                 status);
    cr_expect(!strncmp(error.message, start, strlen(start)), "%s", error.message);
    cr_expect_arr_eq(pair, before, sizeof pair);
}

#define REFUSE_DEF(field, value)                                                 \
    do {                                                                         \
        scree_character_def def = s.def;                                         \
        def.field = value;                                                       \
        expect_refusal(&s, def, s.hero, SCREE_INVALID, "defs[0]." #field " is"); \
    } while (0)

#define REFUSE(field, value)                                                      \
    expect_refusal(&s, s.def, (scree_character){.field = (value)}, SCREE_INVALID, \
                   "characters[1]." #field " is")

Test(calls, bad_input_is_named_and_moves_nobody)
{
    stage s = stage_at(SCREE_CHARACTER_CAPSULE, 0, 0);
    REFUSE_DEF(size, 0);
    REFUSE_DEF(shape, 2);
    REFUSE_DEF(width, 0);
    REFUSE_DEF(height, 0.5F);
    REFUSE_DEF(max_slope, 45);
    REFUSE_DEF(step_ratio, 16);
    REFUSE_DEF(snap_ratio, -1);
    REFUSE_DEF(gravity_scale, NAN);
    REFUSE_DEF(density, 0);
    REFUSE_DEF(strength, INFINITY);
    REFUSE_DEF(debris_ratio, -1);
    REFUSE(position.x, NAN);
    REFUSE(velocity.y, INFINITY);
    REFUSE(def, 1);
    REFUSE(drop, 2);
    REFUSE(flags, 32);
    REFUSE(carried.x, NAN);
    REFUSE(residue.y, NAN);
    REFUSE(load_speed, NAN);
    REFUSE(ground.point.x, NAN);
    expect_refusal(&s, s.def, (scree_character){.body = {77}}, SCREE_STALE_HANDLE,
                   "characters[1].body");
    const uint32_t size = sizeof s.hero;
    cr_expect_eq(scree_world_move_characters(NULL, &s.def, 1, &s.hero, size, 1, DT, NULL),
                 SCREE_INVALID);
    cr_expect_eq(scree_world_move_characters(s.world, NULL, 1, &s.hero, size, 1, DT, NULL),
                 SCREE_INVALID);
    cr_expect_eq(scree_world_move_characters(s.world, &s.def, 1, NULL, size, 1, DT, NULL),
                 SCREE_INVALID);
    cr_expect_eq(scree_world_move_characters(s.world, &s.def, 1, &s.hero, 8, 2, DT, NULL),
                 SCREE_INVALID);
    cr_expect_eq(scree_world_move_characters(s.world, &s.def, 1, &s.hero, size, 1, 0, NULL),
                 SCREE_INVALID);
    assert_ok(scree_world_move_characters(s.world, NULL, 0, NULL, 0, 0, DT, NULL));
    scree_world_destroy(s.world);
}

Test(calls, an_endless_fall_stays_valid)
{
    stage s = stage_at(SCREE_CHARACTER_BOX, 0, 0);
    s.def.gravity_scale = 1000;
    for (int i = 0; i < 4; i++)
        assert_ok(
            scree_world_move_characters(s.world, &s.def, 1, &s.hero, sizeof s.hero, 1, 1000, NULL));
    cr_expect_eq(s.hero.position.y, -1e7F);
    scree_world_destroy(s.world);
}

Test(calls, each_character_of_a_packed_array_has_its_own_definition)
{
    struct __attribute__((packed)) player {
        char name;
        scree_character character;
    } players[2] = {{'a', {.position = {0, 2}}}, {'b', {.position = {0, 2}, .def = 1}}};
    stage s = stage_at(SCREE_CHARACTER_CAPSULE, 0, 0);
    scree_character_def defs[] = {s.def, s.def};
    defs[1].height = 1;
    add_ground(s.world);
    void *first = (char *)players + offsetof(struct player, character);
    assert_ok(scree_world_move_characters(s.world, defs, 2, first, sizeof *players, 2, 1, NULL));
    expect_near(players[0].character.position.y, HALF_HEIGHT, 1e-4);
    expect_near(players[1].character.position.y, 0.5, 1e-4);
    cr_expect(players[0].name == 'a' && players[1].name == 'b');
    scree_world_destroy(s.world);
}

Test(calls, it_meets_the_shapes_that_a_shape_would)
{
    static const struct {
        uint64_t category, mask;
        int32_t group, wall_group;
        uint32_t flags;
        bool stops;
    } CASES[] = {{1, 3, 0, 0, 0, true},
                 {1, 1, 0, 0, 0, false},
                 {5, 3, 4, -4, 0, true},
                 {1, 1, 4, 4, 0, true},
                 {1, 3, -4, -4, 0, false},
                 {4, 3, 0, 0, 0, false},
                 {1, 3, 0, 0, SCREE_SHAPE_SENSOR, false}};
    for (uint32_t i = 0; i < COUNT(CASES); i++) {
        stage s = stage_at(SCREE_CHARACTER_BOX, -2, 0);
        add_ground(s.world);
        scree_body wall =
            add_body(s.world, box(1, 9), .type = SCREE_BODY_STATIC, .category = 2, .mask = 1);
        scree_shape shape = first_shape(s.world, wall);
        set_shape_flags(s.world, wall, CASES[i].flags);
        assert_ok(scree_shapes_set_groups(s.world, &shape, 0, 1, &CASES[i].wall_group, 0, NULL));
        s.def.category = CASES[i].category;
        s.def.mask = CASES[i].mask;
        s.def.group = CASES[i].group;
        run(&s, 4, 60);
        expect_near(s.hero.position.x, CASES[i].stops ? -0.5F - HALF_WIDTH : 2, 1e-3);
        scree_world_destroy(s.world);
    }
}

Test(calls, its_own_body_follows_it_for_rays_and_other_characters_to_find)
{
    stage s = stage_at(SCREE_CHARACTER_BOX, 0, 0);
    add_ground(s.world);
    s.hero.body = add_body(s.world, box(s.def.width, s.def.height), .type = SCREE_BODY_KINEMATIC);
    run(&s, 3, 60);
    expect_near(s.hero.position.x, 3, 1e-3);
    scree_query_hit hit;
    assert_ok(scree_world_cast_ray(s.world, (scree_ray){{0, 1}, {9, 0}}, NULL, &hit, NULL));
    cr_expect_eq(hit.body.id, s.hero.body.id);
    expect_near(hit.point.x, 3 - HALF_WIDTH, 1e-3);
    s.hero = (scree_character){.position = {0, HALF_HEIGHT}};
    run(&s, 3, 60);
    expect_near(s.hero.position.x, 3 - 2 * HALF_WIDTH, 1e-3);
    cr_expect_eq(s.hero.wall.body.id, hit.body.id);
    scree_world_destroy(s.world);
}

Test(calls, characters_that_overlap_are_not_crushed_and_can_walk_apart)
{
    FOR_BOTH_SHAPES(shape)
    {
        stage s = stage_at(shape, 0, 0);
        add_ground(s.world);
        scree_character pair[] = {s.hero, s.hero};
        for (int i = 0; i < 2; i++)
            pair[i].body = add_body(s.world, box(s.def.width, s.def.height),
                                    .type = SCREE_BODY_KINEMATIC, .at = s.hero.position);
        for (int t = 0; t < 90; t++) {
            pair[0].velocity.x = t < 60 ? -3 : 24;
            pair[1].velocity.x = -pair[0].velocity.x;
            step(s.world, 1);
            assert_ok(
                scree_world_move_characters(s.world, &s.def, 1, pair, sizeof *pair, 2, DT, NULL));
            cr_assert_not((pair[0].flags | pair[1].flags) & SCREE_CHARACTER_CRUSHED);
            if (t == 59)
                expect_near(pair[1].position.x - pair[0].position.x, 6, 1e-3);
        }
        expect_near(pair[1].position.x - pair[0].position.x, 2 * HALF_WIDTH - 12 * DT,
                    12 * DT + CLOSE);
        scree_world_destroy(s.world);
    }
}
