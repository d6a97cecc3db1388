/* Crowds that run at random through random levels. SCREE_ROUNDS makes the search longer. */
#include "levels.h"

#include <string.h>

static const frame FRAMES[] = {{1, 1, 0, false},
                               {32, -1, 0, false},
                               {100, 1, -300, false},
                               {1, -1, 2000, false},
                               {0.01F, 1, 0, true}};

/* An assertion costs Criterion a message, even if it holds. */
#define require(condition) \
    if (!(condition))      \
    cr_assert_fail("seed %u, tick %u, player %u: %s", seed, level->play.ticks, i, #condition)

/* Whether its shape, less 2% of its width all round, overlaps a static solid. */
static bool is_in_solid(const level *level, uint32_t i)
{
    const scree_character *player = &level->play.players[i];
    const scree_character_def *def = &level->defs[player->def];
    const float x = def->width * 0.48F;
    const float y = def->height / 2 - def->width * 0.02F;
    scree_probe probe = {.convex = {4, 0, {{x, -y}, {x, y}, {-x, y}, {-x, -y}}},
                         .at = {player->position, {1, 0}}};
    if (def->shape == SCREE_CHARACTER_CAPSULE)
        probe.convex = (scree_convex){2, x, {{0, x - y}, {0, y - x}}};
    const scree_query_filter filter = {.category = 1, .mask = SOLID};
    uint32_t count = 0;
    return scree_world_overlap_probe(level->world, &probe, &filter, NULL, 0, &count, NULL) || count;
}

static float half_width(const level *level, uint32_t i)
{
    return level->defs[level->play.players[i].def].width / level->frame.scale / 2;
}

/* Getting a hold on a step may take it a little farther than it asked. */
static void check_walker(const level *level, uint32_t seed, uint32_t i, scree_vec2 from)
{
    const float half = half_width(level, i);
    const float speed = level->play.speeds[i];
    const float expected = fmaxf(half, fminf(from.x + speed, LEVEL_WIDTH - half));
    const scree_vec2 at = planned_position(level, i);
    require(level->play.players[i].flags & SCREE_CHARACTER_GROUNDED);
    require(fabsf(at.x - expected) < half / 16);
    require(expected != from.x + speed || (at.x - from.x) * speed >= speed * speed * 0.9F ||
            fabsf(speed) < half / 4);
    require(speed != 0 || fabsf(at.x - from.x) < half / 32);
    require(!(level->play.players[i].flags & SCREE_CHARACTER_AT_WALL) || at.x < half * 1.1F ||
            at.x > LEVEL_WIDTH - half * 1.1F);
    require(!is_in_solid(level, i));
}

Test(seeded, no_walker_loses_the_ground_or_sticks_on_a_seam)
{
    enum { PLAYERS = 8 };
    for (uint32_t seed = 0; seed < seeds(10); seed++) {
        level level = make_level(seed, FRAMES[seed % COUNT(FRAMES)], BARE, PLAYERS);
        bool has_landed[PLAYERS] = {false};
        for (int t = 0; t < 400; t++) {
            scree_vec2 from[PLAYERS];
            for (uint32_t i = 0; i < PLAYERS; i++)
                from[i] = planned_position(&level, i);
            level_tick(&level);
            for (uint32_t i = 0; i < PLAYERS; i++) {
                if (has_landed[i] || t > 70)
                    check_walker(&level, seed, i, from[i]);
                has_landed[i] = level.play.players[i].flags & SCREE_CHARACTER_GROUNDED;
            }
        }
        scree_world_destroy(level.world);
    }
}

/* `hanging` counts the ticks for which it has neither stood nor fallen. */
static void check_player(const level *level, uint32_t seed, uint32_t i, scree_vec2 from,
                         uint32_t *hanging)
{
    const scree_vec2 at = planned_position(level, i);
    const float half = half_width(level, i) * 0.96F;
    const uint32_t excuses = SCREE_CHARACTER_GROUNDED | SCREE_CHARACTER_CRUSHED;
    bool hangs = !(level->play.players[i].flags & excuses) && fabsf(at.y - from.y) < 1e-4F;
    *hanging = hangs ? *hanging + 1 : 0;
    require(at.x > half && at.x < LEVEL_WIDTH - half);
    require(at.y > 0.7F - LEVEL_DEPTH && at.y < LEVEL_ROOF - 0.7F);
    require(!is_in_solid(level, i));
    require(*hanging < 20);
}

Test(seeded, no_player_leaves_the_level_enters_a_wall_or_hangs_in_the_air)
{
    enum { PLAYERS = 12 };
    for (uint32_t seed = 0; seed < seeds(10); seed++) {
        level level = make_level(seed, FRAMES[seed % COUNT(FRAMES)],
                                 seed % 2 ? FIXTURES : LOOSE_BODIES, PLAYERS);
        uint32_t hanging[PLAYERS] = {0};
        for (int t = 0; t < 400; t++) {
            scree_vec2 from[PLAYERS];
            for (uint32_t i = 0; i < PLAYERS; i++)
                from[i] = planned_position(&level, i);
            level_tick(&level);
            for (uint32_t i = 0; i < PLAYERS; i++)
                check_player(&level, seed, i, from[i], &hanging[i]);
        }
        scree_world_destroy(level.world);
    }
}

static void check_mirrored(const level *level, uint32_t seed, uint32_t i,
                           const scree_character *image)
{
    const scree_character *player = &level->play.players[i];
    require(player->position.x == image->position.x && player->position.y == -image->position.y);
    require(player->velocity.x == image->velocity.x && player->velocity.y == -image->velocity.y);
    require(player->flags == image->flags && player->ground.body.id == image->ground.body.id);
}

Test(seeded, a_level_and_its_mirror_image_give_the_same_bits)
{
    for (uint32_t seed = 0; seed < seeds(6); seed++) {
        level up = make_level(seed, (frame){.scale = 32, .up = 1}, FIXTURES, 8);
        level down = make_level(seed, (frame){.scale = 32, .up = -1}, FIXTURES, 8);
        for (int t = 0; t < 300; t++) {
            level_tick(&up);
            level_tick(&down);
            for (uint32_t i = 0; i < up.player_count; i++)
                check_mirrored(&up, seed, i, &down.play.players[i]);
        }
        scree_world_destroy(up.world);
        scree_world_destroy(down.world);
    }
}

/* Plays some ticks with other inputs, and takes them back. */
static void stray_and_roll_back(level *level)
{
    static char snapshot[1 << 20];
    const play kept = level->play;
    uint64_t size = 0;
    assert_ok(scree_world_save(level->world, snapshot, sizeof snapshot, &size, NULL));
    level->play.dice.state++;
    for (int t = 0; t < 8; t++)
        level_tick(level);
    assert_ok(scree_world_restore(level->world, snapshot, size, NULL));
    level->play = kept;
}

Test(seeded, threads_and_rollbacks_change_no_bit)
{
    for (uint32_t seed = 0; seed < seeds(2); seed++) {
        level plain = make_level(seed, FRAMES[seed % COUNT(FRAMES)], LOOSE_BODIES, MOST_PLAYERS);
        level other = make_level(seed, plain.frame, LOOSE_BODIES, MOST_PLAYERS);
        scree_world_def def;
        scree_world_get_def(other.world, &def, sizeof def);
        def.threads = 3;
        assert_ok(scree_world_set_def(other.world, &def, NULL));
        for (int t = 0; t < 200; t++) {
            if (t % 25 == 24)
                stray_and_roll_back(&other);
            level_tick(&plain);
            level_tick(&other);
            cr_assert_arr_eq(plain.play.players, other.play.players, sizeof plain.play.players,
                             "seed %u, tick %d", seed, t);
        }
        cr_assert_eq(scree_world_hash(plain.world), scree_world_hash(other.world));
        scree_world_destroy(plain.world);
        scree_world_destroy(other.world);
    }
}
