/* A restore fits new boxes, so no result may depend on the margins of the old ones. */
#include "dice.h"
#include "fixture.h"

enum { TEETH = 40, BODIES = 20 };

typedef enum ground_kind { OUTLINE = 0, LINKS = 1, TILES = 2, KINEMATIC_OUTLINE = 3 } ground_kind;

static void add_rough_ground(scree_world *world, dice *d, ground_kind kind)
{
    scree_vec2 points[TEETH + 2] = {[TEETH] = {10, -3}, {-10, -3}};
    for (int i = 0; i < TEETH; i++)
        points[i] = (scree_vec2){20 * (float)i / (TEETH - 1) - 10, between(d, -0.5F, 0.5F)};
    if (kind == TILES)
        free(add_grid(world, box(0.5F, 0.5F),
                      (grid){TEETH, 4, {-9.75F, -1.5F}, {0.5F, 0.5F}, SCREE_BODY_STATIC, 0}));
    else
        add_body(world, kind == LINKS ? chain(points, TEETH, 0) : polygon(points, TEETH + 2),
                 .type = kind == KINEMATIC_OUTLINE ? SCREE_BODY_KINEMATIC : SCREE_BODY_STATIC);
}

/* Boxes and circles that start inside the ground. */
static scree_world *make_buried(uint32_t seed, ground_kind kind)
{
    dice d = {seed};
    scree_world *world = make_world(sleepy_world());
    add_rough_ground(world, &d, kind);
    for (int i = 0; i < BODIES; i++) {
        float size = between(&d, 0.1F, 0.5F), angle = between(&d, 0, 3);
        scree_vec2 at = vector_within(&d, 1);
        add_body(world, i % 2 ? circle(size) : box(2 * size, size), .at = {9 * at.x, at.y - 0.5F},
                 .angle = angle);
    }
    return world;
}

static void expect_same_escape(uint32_t seed, ground_kind kind)
{
    scree_world *plain = make_buried(seed, kind), *restored = make_buried(seed, kind);
    for (int i = 0; i < 40; i++) {
        save_and_restore(restored);
        step(plain, 1);
        step(restored, 1);
    }
    cr_expect_eq(scree_world_hash(restored), scree_world_hash(plain), "seed %u, ground %d", seed,
                 kind);
    scree_world_destroy(plain);
    scree_world_destroy(restored);
}

Test(margins, do_not_steer_bodies_out_of_the_ground)
{
    /* About one scene in a hundred is sensitive to which pairs are listed without touching. */
    const uint32_t delicate[] = {220, 270, 332, 439};
    for (uint32_t i = 0; i < COUNT(delicate); i++)
        expect_same_escape(delicate[i], OUTLINE);
    for (uint32_t seed = 0; seed < seeds(8); seed++)
        for (ground_kind kind = OUTLINE; kind <= KINEMATIC_OUTLINE; kind++)
            expect_same_escape(seed, kind);
}

/* Discs that close on each other have ever more pairs. Returns the step that is refused. */
static int first_refusal(uint32_t seed, bool restoring, scree_strategy strategy)
{
    dice d = {seed};
    scree_world_def def = weightless_world();
    def.max_pairs = 5 + below(&d, 40);
    def.broadphase = strategy;
    scree_world *world = make_world(def);
    for (int i = 0; i < 64; i++) {
        int row = i / 8;
        scree_vec2 at = vector_within(&d, 0.3F);
        at = (scree_vec2){at.x + 2 * (float)(i % 8) - 7, at.y + 2 * (float)row - 7};
        add_body(world, i % 3 ? circle(0.5F) : box(0.8F, 0.8F), .at = at,
                 .velocity = {-0.3F * at.x, -0.3F * at.y});
    }
    int steps = 0;
    for (; steps < 300; steps++) {
        if (restoring)
            save_and_restore(world);
        if (scree_world_step(world, DT, NULL) == SCREE_LIMIT)
            break;
    }
    scree_world_destroy(world);
    return steps;
}

Test(margins, do_not_change_the_step_at_which_max_pairs_is_passed)
{
    for (uint32_t seed = 0; seed < seeds(15); seed++) {
        int expected = first_refusal(seed, false, SCREE_STRATEGY_HYBRID);
        cr_assert(expected > 0 && expected < 300);
        cr_expect_eq(first_refusal(seed, true, (scree_strategy)(seed % 5)), expected, "seed %u",
                     seed);
    }
}
