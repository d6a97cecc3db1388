/* The platformer, played by script. Places are in tiles, and speeds in pixels. */
#include "viewer/history.h"

#include <criterion/criterion.h>
#include <math.h>

enum { TILE = PLATFORMER_TILE, FLOOR = 19, UPPER_FLOOR = 10 };

static scene level;
static scene_instance made;
static game g;

static void begin(void)
{
    cr_assert(!scene_load(&level, "platformer", &(scene_choices){.bodies = 60, .seed = 1}, NULL));
    cr_assert(!scene_instantiate(&level, NULL, &made, NULL));
    g = game_begin(&level, &made);
}

static void end(void)
{
    scene_instance_destroy(&made);
    scene_free(&level);
}

static float column(void)
{
    return g.player.position.x / TILE;
}

static float row_of_feet(void)
{
    return (g.player.position.y + PLAYER_HEIGHT / 2.0F) / TILE;
}

typedef struct outing {
    float highest; /* the least row of the feet */
    int steps_in_air;
} outing;

static outing hold(uint32_t buttons, int steps)
{
    outing seen = {.highest = INFINITY};
    for (int i = 0; i < steps; i++) {
        scree_error error;
        cr_assert(!game_step(&g, &made, buttons, level.settings.dt, &error), "%s", error.message);
        seen.highest = fminf(seen.highest, row_of_feet());
        seen.steps_in_air += !(g.player.flags & SCREE_CHARACTER_GROUNDED);
    }
    return seen;
}

static void stand_at(float x, float row)
{
    g.player.position = (scree_vec2){x * TILE, row * TILE - PLAYER_HEIGHT / 2.0F - 1};
    hold(0, 5);
    cr_assert(g.player.flags & SCREE_CHARACTER_GROUNDED);
}

TestSuite(game, .init = begin, .fini = end);

Test(game, a_jump_is_a_parabola_that_letting_go_cuts_short)
{
    stand_at(20.5F, FLOOR);
    float gravity = PLAYER_GRAVITY_SCALE * level.settings.gravity.y;
    float height = JUMP_SPEED * JUMP_SPEED / (2 * gravity) / TILE;
    cr_expect_float_eq(FLOOR - hold(JUMP, 60).highest, height, 0.05F * height);
    cr_expect_eq(hold(JUMP, 10).steps_in_air, 0, "holding the button does not jump again");
    hold(0, 1);
    hold(JUMP, 3);
    cr_expect_float_eq(FLOOR - hold(0, 30).highest, 1, 0.25F);
}

Test(game, the_player_runs_over_steps_and_slopes_at_full_speed_and_never_leaves_the_ground)
{
    stand_at(4.5F, FLOOR);
    outing seen = hold(RUN_RIGHT, 142);
    cr_expect_eq(seen.steps_in_air, 0);
    cr_expect_float_eq(seen.highest, 16, 0.05F);
    cr_expect_float_eq(column(), 4.5F + 142.0F / 60 * RUN_SPEED / TILE, 0.6F);
    cr_expect_float_eq(row_of_feet(), FLOOR, 0.05F);
}

Test(game, a_steep_slope_stops_the_player)
{
    stand_at(13.5F, UPPER_FLOOR);
    cr_expect_gt(hold(RUN_RIGHT, 60).highest, UPPER_FLOOR - 0.4F);
    cr_expect_lt(column(), 15.2F);
}

Test(game, the_player_jumps_up_through_a_board_and_drops_back)
{
    stand_at(2, FLOOR);
    hold(JUMP, 50);
    cr_expect_float_eq(row_of_feet(), 16, 0.05F);
    hold(DROP, 1);
    hold(0, 40);
    cr_expect_float_eq(row_of_feet(), FLOOR, 0.05F);
}

Test(game, the_conveyor_carries_the_player)
{
    stand_at(42, FLOOR);
    float start = column();
    hold(0, 60);
    cr_expect_float_eq((column() - start) * TILE, -90, 2);
}

Test(game, the_ferry_carries_the_player_across_the_pit)
{
    stand_at(48.5F, FLOOR);
    cr_expect_eq(hold(0, 175).steps_in_air, 0);
    cr_expect_float_eq(column(), 52.5F, 0.05F);
}

Test(game, the_lift_reaches_the_upper_floor)
{
    stand_at(57.5F, 18.75F);
    cr_expect_eq(hold(0, 235).steps_in_air, 0);
    cr_expect_float_eq(row_of_feet(), UPPER_FLOOR, 0.05F);
}

Test(game, the_press_sends_the_player_back_to_the_start)
{
    stand_at(44.5F, FLOOR);
    hold(0, 120);
    cr_expect_lt(g.since_crush, 2);
    cr_expect_float_eq(g.player.position.x, g.start.x, 0.1F);
}

Test(game, the_player_pushes_the_crates_into_the_debris)
{
    stand_at(20.5F, FLOOR);
    cr_expect_gt(hold(RUN_RIGHT, 90).highest, FLOOR - 0.1F);
    cr_expect_gt(column(), 24, "the crates began at 22");
}

static double kinetic_energy(void)
{
    scree_measures measures;
    scree_world_measure(made.world, &measures, sizeof measures);
    return measures.kinetic_energy;
}

Test(game, an_explosion_scatters_the_debris)
{
    hold(0, 120);
    double before = kinetic_energy();
    cr_assert(!game_explode(&g, made.world, (scree_vec2){27 * TILE, FLOOR * TILE}, NULL));
    cr_expect_gt(kinetic_energy(), 100 * before + 1e6);
}

Test(game, a_rewound_game_plays_again_with_the_same_bits)
{
    static history past;
    stand_at(20.5F, FLOOR);
    hold(RUN_RIGHT | JUMP, 10);
    history_record(&past, made.world, &g);
    hold(RUN_RIGHT, 90);
    uint64_t hash = scree_world_hash(made.world);
    scree_vec2 place = g.player.position;
    cr_assert(!history_rewind(&past, made.world, &g, NULL));
    cr_expect_lt(g.player.position.x, place.x - TILE);
    hold(RUN_RIGHT, 90);
    cr_expect_eq(scree_world_hash(made.world), hash);
    cr_expect(g.player.position.x == place.x && g.player.position.y == place.y);
    history_clear(&past);
}
