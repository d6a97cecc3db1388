/* A level that is played: tiles are dug and laid, lifts move, figures jump and shots fly. */
#include "blocks.h"

enum { COLUMNS = 40, ROWS = 5, TILES = COLUMNS * ROWS, ACTORS = 90, LIFT_TILES = 6, FRAMES = 420 };

typedef struct level {
    scree_body tiles[TILES], actors[ACTORS], lift[LIFT_TILES], gate;
} level;

static void pin(scree_world *world, scree_body a, scree_body b, scree_vec2 on_a, scree_vec2 on_b)
{
    scree_joint_def def;
    scree_joint_def_init(&def, sizeof def);
    def.type = SCREE_JOINT_REVOLUTE;
    def.body_a = a;
    def.body_b = b;
    def.anchor_a = on_a;
    def.anchor_b = on_b;
    assert_ok(scree_joint_create(world, &def, NULL, NULL));
}

/* A room of 40 by 20 that is one loop, with tiles on its floor from x = -10 to 10. The actors are
 * damped, or a jointed string that hangs from a ledge would swing for ever. */
static level build_level(scree_world *world, dice *d)
{
    static const scree_vec2 room[] = {{-20, 0}, {-10, 0}, {10, 0}, {20, 0}, {20, 20}, {-20, 20}};
    static const scree_vec2 hill[] = {{-20, 0},    {-10, 0},    {-10, 2.5F}, {-12, 2.5F},
                                      {-14, 3.6F}, {-16, 3.4F}, {-20, 7}};
    static const scree_vec2 ramp[] = {{10, 2.5F}, {12, 2.5F}, {15, 3.2F}, {20, 6}};
    level l;
    add_body(world, chain(room, COUNT(room), SCREE_GEOMETRY_LOOP), .type = SCREE_BODY_STATIC);
    add_body(world, polygon(hill, COUNT(hill)), .type = SCREE_BODY_STATIC);
    add_body(world, chain(ramp, COUNT(ramp), 0), .type = SCREE_BODY_STATIC);
    for (uint32_t i = 0; i < TILES; i++) {
        uint32_t row = i / COLUMNS;
        float x = 0.5F * (float)(i % COLUMNS) - 10, y = 0.5F * (float)row;
        l.tiles[i] = add_tile(world, x, y, x + 0.5F, y + 0.5F);
    }
    for (uint32_t i = 0; i < LIFT_TILES; i++) {
        one_way(world, add_tile(world, (float)i - 9, 5.8F, (float)i - 8, 6));
        l.lift[i] = one_way(world, add_body(world, box(1, 0.2F), .at = {(float)i + 1, 3.5F},
                                            .type = SCREE_BODY_KINEMATIC));
    }
    l.gate = add_body(world, box(1, 1), .at = {-1.5F, 3}, .type = SCREE_BODY_KINEMATIC);
    for (uint32_t i = 0; i < ACTORS; i++) {
        uint32_t row = i / 30;
        l.actors[i] = add_assorted(world, below(d, ASSORTED_KINDS), between(d, 0.15F, 0.45F),
                                   SPEC(.at = {(float)(i % 30) - 15, 8 + 1.5F * (float)row},
                                        .linear_damping = 0.3F, .angular_damping = 1,
                                        .flags = one_in(d, 8) ? SCREE_BODY_BULLET : 0));
        if (i % 30 > 0 && i % 30 < 5)
            pin(world, l.actors[i - 1], l.actors[i], (scree_vec2){0.5F, 0}, (scree_vec2){-0.5F, 0});
    }
    return l;
}

/* What the players do depends on the frame alone, so that it can be played again. */
static void play(scree_world *world, const level *l, uint32_t seed, uint32_t frame)
{
    dice d = {(uint64_t)seed * FRAMES + frame};
    float rise = frame % 160 < 50 ? 2 : frame % 160 >= 110 ? -2 : 0;
    for (uint32_t i = 0; i < LIFT_TILES; i++)
        set_velocity(world, l->lift[i], 0, frame < FRAMES - 1 ? rise : 0);
    if (frame % 90 == 0)
        teleport(world, l->gate, -1.5F, frame % 180 ? 3 : 9);
    scree_body tile = l->tiles[TILES - 1 - below(&d, 3 * COLUMNS)];
    if (one_in(&d, 4))
        set_enabled(world, tile, one_in(&d, 3));
    else if (one_in(&d, 20))
        set_shape_flags(world, tile, one_in(&d, 2) ? SCREE_SHAPE_ONE_WAY : 0);
    scree_body actor = l->actors[below(&d, ACTORS)];
    scree_vec2 push = one_in(&d, 6) ? vector_within(&d, 90) : (scree_vec2){between(&d, -4, 4), 10};
    if (frame % 3 == 0)
        set_velocity(world, actor, push.x, push.y);
    step(world, 1);
}

/* The second world knows nothing but the first one's snapshot. */
static void expect_same_next_frame(scree_world *world, const level *l, uint32_t seed,
                                   uint32_t frame)
{
    scree_world *fresh = make_world(sleepy_world());
    snapshot saved = save(world);
    restore(fresh, saved);
    play(fresh, l, seed, frame);
    play(world, l, seed, frame);
    cr_assert_eq(scree_world_hash(world), scree_world_hash(fresh), "seed %u, frame %u", seed,
                 frame);
    free(saved.bytes);
    scree_world_destroy(fresh);
}

Test(game, goes_on_with_the_same_bits_from_any_snapshot_and_loses_nobody)
{
    enum { DELAY = 10 };
    for (uint32_t seed = 0; seed < seeds(2); seed++) {
        dice d = {seed};
        scree_world *world = make_world(sleepy_world());
        level l = build_level(world, &d);
        for (uint32_t frame = 0; frame < FRAMES; frame += DELAY) {
            snapshot saved = save(world);
            for (uint32_t k = 0; k < DELAY; k++)
                play(world, &l, seed + 1000, frame + k); /* a wrong guess */
            restore(world, saved);
            for (uint32_t k = 0; k < DELAY; k++)
                expect_same_next_frame(world, &l, seed, frame + k);
            free(saved.bytes);
        }
        for (int i = 0; i < 2400 && stats_of(world).awake; i++)
            step(world, 1);
        cr_expect_eq(stats_of(world).awake, 0, "seed %u does not sleep", seed);
        for (uint32_t i = 0; i < ACTORS; i++) {
            scree_vec2 at = state_of(world, l.actors[i]).center;
            cr_expect(fabsf(at.x) < 20 && at.y > 0 && at.y < 20, "seed %u: %u is at (%g, %g)", seed,
                      i, (double)at.x, (double)at.y);
        }
        scree_world_destroy(world);
    }
}
