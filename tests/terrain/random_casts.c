/* A ray or cast at a block in pieces gives what one at the same block as a single box does.
 * SCREE_ROUNDS multiplies the seeds. */
#include "blocks.h"

/* A ray is a probe with no vertices. */
static scree_query_hit closest(const scree_world *world, scree_probe probe, uint32_t flags)
{
    scree_query_filter filter = {UINT64_MAX, UINT64_MAX, .flags = flags};
    scree_ray ray = {probe.at.position, probe.translation};
    scree_query_hit hit = {0};
    if (probe.convex.count)
        assert_ok(scree_world_cast_probe(world, &probe, &filter, &hit, NULL));
    else
        assert_ok(scree_world_cast_ray(world, ray, &filter, &hit, NULL));
    return hit;
}

static bool hits_any(const scree_world *world, scree_probe probe, uint32_t flags)
{
    scree_query_filter filter = {UINT64_MAX, UINT64_MAX, .flags = flags};
    scree_ray ray = {probe.at.position, probe.translation};
    uint32_t count = 0;
    scree_query_def def = {sizeof def, SCREE_QUERY_MODE_ANY, &filter, .counts = &count};
    assert_ok(probe.convex.count ? scree_world_cast_probes(world, &def, &probe, 0, 1, NULL)
                                 : scree_world_cast_rays(world, &def, &ray, 0, 1, NULL));
    return count;
}

static float dot(scree_vec2 a, scree_vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

/* `gap` is along the normal, and `turn` between the normals. */
static bool agree(scree_query_hit a, scree_query_hit b, scree_vec2 path, float gap, float turn)
{
    return !a.shape.id == !b.shape.id && a.initial == b.initial &&
           fabsf((a.fraction - b.fraction) * dot(path, a.normal)) <= gap &&
           hypotf(a.normal.x - b.normal.x, a.normal.y - b.normal.y) <= turn;
}

/* At a graze, or corner to corner, rounding decides the answer. */
static bool is_clear_cut(const scree_world *whole, scree_probe probe)
{
    scree_query_hit hit = closest(whole, probe, 0);
    for (int i = 0; i < 4; i++) {
        scree_probe moved = probe;
        scree_vec2 nudge = turned((scree_vec2){0.003F, 0}, (float)M_PI_2 * (float)i);
        moved.at.position.x += nudge.x;
        moved.at.position.y += nudge.y;
        if (!agree(hit, closest(whole, moved, 0), probe.translation, 0.01F, 0.05F))
            return false;
    }
    return true;
}

/* Half are square to the block and aimed on a lattice, so that they land on its joints. */
static scree_probe random_probe(dice *d, const block *b)
{
    bool is_aligned = one_in(d, 2);
    float size = is_aligned ? b->cell.x / 2 : between(d, 0.05F, 1);
    const scree_convex kinds[] = {
        {0},
        {.count = 1, .radius = size},
        {2, size / 2, {{-size, 0}, {size, 0}}},
        {3, 0, {{-size, 0}, {0, -size}, {size, size}}},
        {4, 0, {{-size, -size}, {size, -size}, {size, size}, {-size, size}}}};
    scree_probe probe = {.convex = kinds[below(d, COUNT(kinds))]};
    scree_vec2 ends[2];
    for (int i = 0; i < 2; i++) {
        scree_vec2 at = vector_within(d, i ? 0.6F : 1.5F);
        at = (scree_vec2){at.x * (float)b->columns, (at.y - 0.5F) * (float)b->rows};
        if (is_aligned)
            at = (scree_vec2){roundf(2 * at.x) / 2, roundf(2 * at.y) / 2};
        ends[i] = turned((scree_vec2){at.x * b->cell.x, at.y * b->cell.y}, b->body.angle);
    }
    float angle = is_aligned ? b->body.angle : between(d, -3, 3);
    probe.at = (scree_transform){{b->body.at.x + ends[0].x, b->body.at.y + ends[0].y},
                                 {cosf(angle), sinf(angle)}};
    probe.translation = (scree_vec2){ends[1].x - ends[0].x, ends[1].y - ends[0].y};
    return probe;
}

/* Whether the normal is one that the block's boundary has at that point: nothing of the block lies
 * further along it. */
static bool is_on_boundary(const block *b, scree_query_hit hit)
{
    scree_vec2 at = {hit.point.x - b->body.at.x, hit.point.y - b->body.at.y};
    scree_vec2 normal = turned(hit.normal, -b->body.angle);
    scree_vec2 furthest = {copysignf(0.5F * (float)b->columns * b->cell.x, normal.x),
                           normal.y > 0 ? 0 : -(float)b->rows * b->cell.y};
    return dot(furthest, normal) - dot(turned(at, -b->body.angle), normal) < 0.02F;
}

static bool answers_agree(const block *b, const scree_world *whole, const scree_world *cut,
                          scree_probe probe, uint32_t flags)
{
    scree_query_hit hit = closest(cut, probe, flags);
    if (hits_any(cut, probe, flags) != (hit.shape.id != 0))
        return false;
    if (closest(whole, probe, 0).initial) {
        /* A chain has no inside, and an outline's holes are not part of it. */
        bool is_initial = closest(cut, probe, 0).initial;
        if (b->kind == BLOCK_CHAIN || (b->kind == BLOCK_OUTLINE && !is_initial))
            return true;
        /* A ray may start in the gap that rounding leaves between two tiles. A cast skips only the
         * tiles that it starts in, and may come down on another. */
        if (probe.convex.count ? flags != 0 : !is_initial)
            return !hit.shape.id || is_on_boundary(b, hit);
    }
    return agree(closest(whole, probe, flags), hit, probe.translation, 0.002F, 0.02F);
}

static void compare_casts(uint32_t seed, uint32_t flags)
{
    dice d = {seed};
    block b = level_block(BLOCK_BOX, 2 + below(&d, 10));
    b.rows = 1 + below(&d, 6);
    b.cell.x = 0.25F * (float)(1 + below(&d, 4));
    b.cell.y = 0.25F * (float)(1 + below(&d, 4));
    if (one_in(&d, 2)) {
        b.body.at = vector_within(&d, 20);
        b.body.angle = between(&d, -3, 3);
    }
    scree_world *whole = make_world(default_world()), *cut = make_world(default_world());
    add_block(whole, b);
    b.kind = (block_kind)(BLOCK_TILES + seed % (BLOCK_MIXED - BLOCK_TILES));
    add_block(cut, b);
    uint32_t compared = 0;
    for (uint32_t i = 0; i < 400; i++) {
        scree_probe probe = random_probe(&d, &b);
        if (!is_clear_cut(whole, probe))
            continue;
        compared++;
        if (!answers_agree(&b, whole, cut, probe, flags)) {
            scree_query_hit hit = closest(cut, probe, flags), right = closest(whole, probe, flags);
            cr_expect_fail("seed %u, probe %u of %u vertices at %s: %g (%g, %g), not %g (%g, %g)",
                           seed, i, probe.convex.count, BLOCK_NAMES[b.kind], (double)hit.fraction,
                           (double)hit.normal.x, (double)hit.normal.y, (double)right.fraction,
                           (double)right.normal.x, (double)right.normal.y);
            compared = 400;
            break;
        }
    }
    cr_expect_gt(compared, 200, "seed %u", seed);
    scree_world_destroy(whole);
    scree_world_destroy(cut);
}

Test(random_casts, agree_with_those_at_one_convex_shape)
{
    for (uint32_t seed = 0; seed < seeds(60); seed++)
        compare_casts(seed, 0);
}

Test(random_casts, agree_when_they_skip_what_they_start_in)
{
    for (uint32_t seed = 0; seed < seeds(60); seed++)
        compare_casts(seed, SCREE_QUERY_SKIP_INITIAL);
}
