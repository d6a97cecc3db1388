/* A body moves on a block in pieces as on the same block as one box. The motions are ones that do
 * not magnify a small difference. SCREE_ROUNDS multiplies the seeds. */
#include "blocks.h"

/* The body is given in the block's frame, where gravity is `lean` from straight down. */
typedef struct trial {
    block ground;
    float lean;
    uint32_t kind;
    float reach;
    body_spec body;
    int steps;
} trial;

static scree_body_state run(trial t, block_kind kind)
{
    float angle = t.ground.body.angle;
    scree_world_def def = default_world();
    def.gravity = turned(def.gravity, angle + t.lean);
    scree_world *world = make_world(def);
    t.ground.kind = kind;
    add_block(world, t.ground);
    t.body.at = turned(t.body.at, angle);
    t.body.velocity = turned(t.body.velocity, angle);
    t.body.angle += angle;
    scree_body body = add_assorted(world, t.kind, t.reach, t.body);
    step(world, t.steps);
    scree_body_state state = state_of(world, body);
    state.center = turned(state.center, -angle);
    state.velocity.linear = turned(state.velocity.linear, -angle);
    scree_world_destroy(world);
    return state;
}

/* A floor, a slope, a wall or a ceiling, about 50 long. */
static trial random_trial(dice *d)
{
    trial t = {level_block(BLOCK_BOX, 0), .body = SPEC(.flags = 0)};
    t.ground.cell.x = between(d, 0.25F, 2);
    t.ground.cell.y = between(d, 0.1F, 1);
    t.ground.columns = (uint32_t)(50 / t.ground.cell.x);
    t.ground.rows = 1 + below(d, 2);
    t.ground.body.angle = one_in(d, 2) ? 0 : between(d, -3.2F, 3.2F);
    t.lean = between(d, -0.2F, 0.2F);
    t.reach = expf(between(d, -2.3F, 0.4F));
    t.body.at.x = between(d, -2, 2);
    t.body.velocity.x = expf(between(d, -1, 3));
    t.body.velocity.x *= one_in(d, 2) ? 1 : -1;
    t.body.friction = one_in(d, 3) ? 0 : between(d, 0.01F, 0.25F);
    return t;
}

static float distance(scree_vec2 a, scree_vec2 b)
{
    return hypotf(a.x - b.x, a.y - b.y);
}

/* The fastest that any point of the body moves in one state against the other. */
static float speed_between(const trial *t, scree_body_state a, scree_body_state b)
{
    return distance(a.velocity.linear, b.velocity.linear) +
           t->reach * fabsf(a.velocity.angular - b.velocity.angular);
}

/* `share` is of the speed at the start, with 1 m/s added for what gravity gives. */
static void expect_as_on_a_box(uint32_t seed, trial t, float share)
{
    float allowed = share * (1 + hypotf(t.body.velocity.x, t.body.velocity.y));
    scree_body_state right = run(t, BLOCK_BOX);
    for (block_kind kind = BLOCK_TILES; kind < BLOCK_KINDS; kind++) {
        scree_body_state got = run(t, kind);
        float apart = distance(got.center, right.center), faster = speed_between(&t, got, right);
        cr_expect(faster <= allowed && apart <= 0.005F + allowed * DT * (float)t.steps,
                  "seed %u, kind %u on %s: off by %g m and %g m/s", seed, t.kind, BLOCK_NAMES[kind],
                  (double)apart, (double)faster);
    }
}

Test(random_motions, of_bodies_that_slide_or_roll_are_those_on_one_box)
{
    /* The height at which each lies flat, in reaches. */
    static const float heights[CONVEX_KINDS] = {1, 0.6F, 0.4F, 0.5F, 0.8660254F, 0.75F, 0.1F};
    for (uint32_t seed = 0; seed < seeds(70); seed++) {
        dice d = {seed};
        trial t = random_trial(&d);
        t.kind = seed % CONVEX_KINDS;
        t.body.at.y = heights[t.kind] * t.reach;
        t.body.angle = t.kind == 3 ? (float)M_PI_2 : 0;
        t.steps = 50;
        expect_as_on_a_box(seed, t, 0.02F);
    }
}

Test(random_motions, of_bodies_that_land_without_turning_are_those_on_one_box)
{
    for (uint32_t seed = 0; seed < seeds(70); seed++) {
        dice d = {seed};
        trial t = random_trial(&d);
        t.kind = seed % ASSORTED_KINDS;
        t.body.at.y = t.reach + between(&d, 0, 0.3F);
        t.body.angle = between(&d, -3, 3);
        t.body.velocity.y = -expf(between(&d, 0, 3.5F));
        t.body.flags = SCREE_BODY_FIXED_ROTATION;
        t.steps = 45;
        expect_as_on_a_box(seed, t, 0.03F);
    }
}

/* It lands on one corner at 2 m/s, and is compared before a second corner can come down. */
Test(random_motions, of_boxes_that_land_on_a_corner_begin_as_on_one_box)
{
    for (uint32_t seed = 0; seed < seeds(70); seed++) {
        dice d = {seed};
        trial t = random_trial(&d);
        t.kind = 1;
        t.reach = between(&d, 0.6F, 1.5F);
        t.body.angle = between(&d, 0.6F, 1);
        float lowest = t.reach * (0.8F * sinf(t.body.angle) + 0.6F * cosf(t.body.angle));
        t.body.at.y = lowest + between(&d, 0, 0.04F);
        t.body.velocity.y = -2;
        t.steps = 6;
        expect_as_on_a_box(seed, t, 0.03F);
    }
}
