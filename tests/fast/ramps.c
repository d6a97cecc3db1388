/* A long slanted wall has a vast box, and acts the same whole or cut in short lengths. */
#include "dice.h"
#include "fixture.h"

static const float LENGTH = 100, THICKNESS = 0.2F, SLOPE = 0.7F;

/* Its face rises from (side * gap, 0), away from x = 0. */
static void add_ramp(scree_world *world, float side, float gap, int parts)
{
    float c = cosf(SLOPE), s = sinf(SLOPE), part = LENGTH / (float)parts;
    for (int i = 0; i < parts; i++) {
        float along = part * ((float)i + 0.5F);
        add_body(world, shifted(box(part, THICKNESS), 0, -THICKNESS / 2), .type = SCREE_BODY_STATIC,
                 .at = {side * (gap + c * along), s * along}, .angle = side * SLOPE,
                 .friction = 0.1F);
    }
}

static float height_over_ramp(scree_vec2 at, float gap)
{
    return at.y * cosf(SLOPE) - (fabsf(at.x) - gap) * sinf(SLOPE);
}

/* Returns the number of steps until half have left. */
static int drain_hopper(uint32_t seed, int parts)
{
    enum { COLUMNS = 100, BODIES = 6 * COLUMNS };
    const float gap = 4;
    dice d = {seed};
    scree_world *world = make_world(default_world());
    add_ramp(world, -1, gap, parts);
    add_ramp(world, 1, gap, parts);
    scree_body bodies[BODIES];
    for (uint32_t i = 0; i < BODIES; i++) {
        uint32_t row = i / COLUMNS, kind = below(&d, ASSORTED_KINDS);
        float reach = between(&d, 0.15F, 0.45F);
        bodies[i] = add_assorted(world, kind, reach,
                                 SPEC(.at = {(float)(i % COLUMNS) - 49.5F, 42 + (float)row},
                                      .angle = (float)i, .velocity = {0, -15}, .friction = 0.1F));
    }
    uint32_t drained = 0, leaked = 0;
    int median = 0;
    for (int t = 0; t < 900 && drained + leaked < BODIES; t++) {
        step(world, 1);
        for (uint32_t i = 0; i < BODIES; i++) {
            scree_body_state state = state_of(world, bodies[i]);
            bool is_out = state.center.y < 0,
                 has_leaked = height_over_ramp(state.center, gap) < -THICKNESS;
            if (!state.awake || !(is_out || has_leaked))
                continue;
            drained += is_out;
            leaked += !is_out;
            set_enabled(world, bodies[i], false);
        }
        median += drained < BODIES / 2;
    }
    cr_expect_eq(drained, BODIES, "seed %u, %d parts: %u drained and %u leaked", seed, parts,
                 drained, leaked);
    scree_world_destroy(world);
    return median;
}

Test(ramps, a_hopper_drains_alike_whole_or_cut_and_never_through_its_walls)
{
    for (uint32_t seed = 0; seed < seeds(1); seed++) {
        int whole = drain_hopper(seed, 1), cut = drain_hopper(seed, 40);
        cr_expect(abs(whole - cut) <= whole / 10, "seed %u: half leave in %d steps, and in %d",
                  seed, whole, cut);
    }
}

/* Returns its state half a second after it sets off down the ramp, `height` over the face. */
static scree_body_state fly(int parts, uint32_t kind, float height, float dive)
{
    float c = cosf(SLOPE), s = sinf(SLOPE);
    scree_world *world = make_world(weightless_world());
    add_ramp(world, 1, 0, parts);
    scree_body body =
        add_assorted(world, kind, 0.2F,
                     SPEC(.at = {90 * c - height * s, 90 * s + height * c}, .friction = 0,
                          .velocity = {-120 * c + dive * s, -120 * s - dive * c},
                          .flags = SCREE_BODY_FIXED_ROTATION));
    step(world, 30);
    scree_body_state state = state_of(world, body);
    scree_world_destroy(world);
    return state;
}

Test(ramps, a_body_that_skims_or_strikes_one_keeps_its_speed_along_it)
{
    static const float dives[] = {0, 2, 200};
    for (uint32_t kind = 0; kind < ASSORTED_KINDS; kind++)
        for (uint32_t i = 0; i < 2 * COUNT(dives); i++) {
            float dive = dives[i / 2];
            scree_body_state end = fly(i % 2 ? 40 : 1, kind, dive > 0 ? 0.7F : 0.205F, dive);
            scree_vec2 at = end.pose.position;
            float along = at.x * cosf(SLOPE) + at.y * sinf(SLOPE), height = height_over_ramp(at, 0);
            cr_expect(fabsf(along - 30) < 0.1F && height > 0 && height < 0.25F,
                      "kind %u, dive %g, cut %u: it ends %g along and %g above", kind, (double)dive,
                      i % 2, (double)along, (double)height);
        }
}
