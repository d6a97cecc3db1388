/* Nothing leaves a closed room, at any speed, size or spin. SCREE_ROUNDS multiplies the seeds. */
#include "dice.h"
#include "fixture.h"

typedef enum wall_kind { WALL_TILES, WALL_CHAIN, WALL_OUTLINE, WALL_KINDS } wall_kind;

enum { MOST_SIDES = 12, MOST_CUTS = 8, MOST_POINTS = MOST_SIDES * MOST_CUTS, MOST_BODIES = 12 };

/* A regular polygon about the origin, with each side in `cuts` parts. */
typedef struct room {
    wall_kind kind;
    uint32_t sides, cuts;
    float angle;
    float apothem, thickness;
} room;

static scree_vec2 facing(const room *r, uint32_t side)
{
    float angle = r->angle + 2 * (float)M_PI * (float)side / (float)r->sides;
    return (scree_vec2){cosf(angle), sinf(angle)};
}

static scree_vec2 wall_point(const room *r, uint32_t index, float apothem)
{
    scree_vec2 normal = facing(r, index / r->cuts);
    float along = apothem * tanf((float)M_PI / (float)r->sides) *
                  (2 * (float)(index % r->cuts) / (float)r->cuts - 1);
    return (scree_vec2){apothem * normal.x - along * normal.y,
                        apothem * normal.y + along * normal.x};
}

static void add_room(scree_world *world, const room *r)
{
    uint32_t count = r->sides * r->cuts;
    scree_vec2 inner[MOST_POINTS], outer[MOST_POINTS];
    for (uint32_t i = 0; i < count; i++) {
        inner[i] = wall_point(r, i, r->apothem);
        outer[i] = wall_point(r, i, r->apothem + r->thickness);
    }
    if (r->kind == WALL_CHAIN) {
        add_body(world, chain(inner, count, SCREE_GEOMETRY_LOOP), .type = SCREE_BODY_STATIC);
    } else if (r->kind == WALL_OUTLINE) {
        scree_geometry_def outline = polygon(outer, count);
        scree_ring hole = {inner, count};
        outline.holes = &hole;
        outline.hole_count = 1;
        add_body(world, outline, .type = SCREE_BODY_STATIC);
    } else {
        for (uint32_t i = 0; i < count; i++) {
            uint32_t next = (i + 1) % count;
            const scree_vec2 tile[] = {inner[i], outer[i], outer[next], inner[next]};
            add_body(world, polygon(tile, COUNT(tile)), .type = SCREE_BODY_STATIC);
        }
    }
}

static room random_room(dice *d, uint32_t seed)
{
    room r = {.kind = (wall_kind)(seed % WALL_KINDS)};
    r.sides = one_in(d, 2) ? 4 : 3 + below(d, MOST_SIDES - 2);
    r.cuts = 1 + below(d, MOST_CUTS);
    r.angle = one_in(d, 2) ? 0 : between(d, -3, 3);
    r.apothem = expf(between(d, 0, 3));
    r.thickness = expf(between(d, -5, 0));
    return r;
}

/* Beyond the walls' outer faces. A chain is given the same allowance. */
static bool is_outside(const room *r, scree_vec2 at)
{
    for (uint32_t side = 0; side < r->sides; side++) {
        scree_vec2 normal = facing(r, side);
        if (!(at.x * normal.x + at.y * normal.y < r->apothem + r->thickness))
            return true;
    }
    return false;
}

/* From 3 to 3,000 m/s, and up to 1,000 radians a second. Some are aimed at a corner. */
static scree_body add_shot(scree_world *world, dice *d, const room *r, scree_vec2 at, float reach)
{
    body_spec spec = SPEC(.at = at);
    scree_vec2 aim = wall_point(r, below(d, r->sides * r->cuts), r->apothem);
    float bearing = one_in(d, 3) ? atan2f(aim.y - at.y, aim.x - at.x) : between(d, -3.2F, 3.2F);
    float speed = expf(between(d, 1.1F, 8));
    spec.velocity = (scree_vec2){speed * cosf(bearing), speed * sinf(bearing)};
    spec.angle = between(d, -3, 3);
    spec.spin = one_in(d, 4) ? 0 : expf(between(d, 0, 6.9F));
    spec.spin *= one_in(d, 2) ? 1 : -1;
    spec.restitution = 0.5F * (float)below(d, 3);
    spec.friction = one_in(d, 2) ? 0 : 0.6F;
    spec.flags = one_in(d, 4) ? SCREE_BODY_BULLET : 0;
    return add_assorted(world, below(d, ASSORTED_KINDS), reach, spec);
}

/* The bodies start on a ring, apart from each other and from the walls. */
static void expect_kept_in(uint32_t seed, uint32_t count)
{
    static const char *const names[WALL_KINDS] = {"tiles", "a chain", "an outline"};
    dice d = {seed};
    room r = random_room(&d, seed);
    scree_world *world = make_world(one_in(&d, 2) ? default_world() : weightless_world());
    add_room(world, &r);
    float largest = (count > 1 ? 0.12F : 0.45F) * r.apothem;
    float size = expf(between(&d, logf(count > 1 ? 0.05F : 0.003F), logf(largest)));
    scree_body bodies[MOST_BODIES];
    for (uint32_t i = 0; i < count; i++) {
        float angle = 2 * (float)M_PI * (float)i / (float)count,
              reach = size * between(&d, 0.5F, 1);
        scree_vec2 at = {r.apothem / 2 * cosf(angle), r.apothem / 2 * sinf(angle)};
        bodies[i] = add_shot(world, &d, &r, at, reach);
    }
    bool has_left = false;
    for (int t = 0; t < 60 && !has_left; t++) {
        step(world, 1);
        for (uint32_t i = 0; i < count && !has_left; i++) {
            scree_body_state state = state_of(world, bodies[i]);
            has_left = state.lost || is_outside(&r, state.center);
            if (has_left)
                cr_expect_fail("seed %u: body %u left a room of %s in step %d", seed, i,
                               names[r.kind], t);
        }
    }
    scree_world_destroy(world);
}

Test(rooms, keep_in_a_body_of_any_shape_size_speed_and_spin)
{
    for (uint32_t seed = 0; seed < seeds(900); seed++)
        expect_kept_in(seed, 1);
}

Test(rooms, keep_in_a_crowd_of_bodies_that_hit_each_other)
{
    for (uint32_t seed = 0; seed < seeds(90); seed++)
        expect_kept_in(seed, MOST_BODIES);
}
