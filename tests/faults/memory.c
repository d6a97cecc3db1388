/* Each story is told once for every request that it makes for memory, with that one refused. A call
 * that fails is made again, and the story must end as if none had. */
#include "invariants.h"
#include "ledger.h"

#include <string.h>

typedef struct telling {
    ledger book;
    scree_error error;
    scree_world *world; /* may be null */
    scree_strategy strategy;
    uint64_t hash; /* of the world before the current call */
} telling;

/* Returns a digest of what happened. */
typedef uint64_t story(telling *t);

static bool must_retry(telling *t, scree_status status)
{
    if (!ledger_refused(&t->book, status, &t->error))
        return false;
    if (t->world) {
        cr_assert_eq(scree_world_hash(t->world), t->hash, "refusing request %u changed the world",
                     t->book.refuse);
        assert_sound(t->world);
    }
    return true;
}

#define PERSIST(t, function, ...)                                  \
    do                                                             \
        (t)->hash = (t)->world ? scree_world_hash((t)->world) : 0; \
    while (must_retry(t, function(__VA_ARGS__, &(t)->error)))

static void refuse_each_request(story *tell, scree_strategy strategy)
{
    telling undisturbed = {.strategy = strategy};
    uint64_t ending = tell(&undisturbed);
    uint32_t errors = 0;
    for (uint32_t request = 1; request <= undisturbed.book.requests; request++) {
        telling t = {.book.refuse = request, .strategy = strategy};
        cr_assert_eq(tell(&t), ending, "refusing request %u changed the ending", request);
        cr_assert_eq(t.book.bytes, 0, "refusing request %u leaked", request);
        errors += t.book.errors;
    }
    /* Not all: a step does without memory that would only have made a search faster. */
    cr_expect_gt(errors, undisturbed.book.requests * 3 / 4);
}

static const scree_vec2 NOTCHED[] = {{0, 0}, {4, 0}, {4, 4}, {2, 3}, {0, 4}};
static const scree_vec2 WINDOW[] = {{1, 1}, {3, 1}, {2, 2}};
static const scree_ring HOLES[] = {{WINDOW, COUNT(WINDOW)}};

static void open_world(telling *t)
{
    scree_world_def def = sleepy_world();
    def.allocator = ledger_allocator(&t->book);
    def.broadphase = t->strategy;
    def.substeps = 1;
    def.sleep_time = 2 * DT;
    PERSIST(t, scree_world_create, &def, &t->world);
}

static uint64_t close_world(telling *t)
{
    uint64_t hash = scree_world_hash(t->world);
    scree_world_destroy(t->world);
    t->world = NULL;
    return hash;
}

static scree_body place(telling *t, scree_geometry geometry, body_spec spec)
{
    scree_shape_def shape;
    scree_shape_def_init(&shape, sizeof shape);
    shape.geometry = geometry;
    scree_body_def def;
    scree_body_def_init(&def, sizeof def);
    def.type = spec.type;
    def.position = spec.at;
    def.velocity = spec.velocity;
    def.flags = spec.flags;
    def.shapes = &shape;
    def.shape_count = 1;
    scree_body body;
    PERSIST(t, scree_body_create, t->world, &def, &body);
    return body;
}

static void advance(telling *t, int steps)
{
    for (int i = 0; i < steps; i++)
        PERSIST(t, scree_world_step, t->world, DT);
}

static uint64_t every_geometry(telling *t)
{
    scree_geometry_def defs[] = {circle(1),
                                 capsule(1, 1),
                                 regular(100, 2),
                                 chain(NOTCHED, COUNT(NOTCHED), 0),
                                 rounded(polygon(NOTCHED, COUNT(NOTCHED)), 0.1F),
                                 polygon(NOTCHED, COUNT(NOTCHED)),
                                 polygon(NOTCHED, COUNT(NOTCHED))};
    defs[5].type = SCREE_GEOMETRY_HULL;
    defs[6].holes = HOLES;
    defs[6].hole_count = COUNT(HOLES);
    scree_geometry made[COUNT(defs)];
    scree_body bodies[COUNT(defs)];
    open_world(t);
    PERSIST(t, scree_geometries_create, t->world, defs, COUNT(defs), made, sizeof *made);
    for (uint32_t i = 0; i < COUNT(defs); i++)
        bodies[i] = place(t, made[i], SPEC(.at = {2 * (float)i, 0}));
    PERSIST(t, scree_geometries_release, t->world, made, sizeof *made, COUNT(made));
    advance(t, 2);
    scree_precise_pose far[COUNT(defs)];
    PERSIST(t, scree_bodies_get_precise_poses, t->world, bodies, sizeof *bodies, COUNT(far), far,
            sizeof *far);
    for (uint32_t i = 0; i < COUNT(far); i++)
        far[i].position.x += 1e6;
    PERSIST(t, scree_bodies_set_precise_poses, t->world, bodies, sizeof *bodies, COUNT(far), far,
            sizeof *far);
    far->position.y += 0.001;
    PERSIST(t, scree_bodies_set_precise_targets, t->world, bodies, 0, 1, far, 0, DT);
    advance(t, 2);
    PERSIST(t, scree_bodies_destroy, t->world, bodies, sizeof *bodies, 3);
    advance(t, 2);
    return close_world(t);
}

/* Rows of boxes on separate floors fall asleep, are shot, and lose a floor. */
static uint64_t shooting_range(telling *t, uint32_t rows)
{
    enum { COLUMNS = 30 };
    scree_geometry slab, crate, ball;
    scree_body floor = {0};
    open_world(t);
    PERSIST(t, scree_geometry_create_box, t->world, 2 * COLUMNS + 2, 1, &slab);
    PERSIST(t, scree_geometry_create_box, t->world, 1, 1, &crate);
    PERSIST(t, scree_geometry_create_circle, t->world, 0.1F, &ball);
    for (uint32_t row = 0; row < rows; row++) {
        floor = place(t, slab, SPEC(.type = SCREE_BODY_STATIC, .at = {0, 3 * (float)row}));
        for (uint32_t i = 0; i < COLUMNS; i++)
            place(t, crate, SPEC(.at = {(float)i, 3 * (float)row + 1}));
    }
    advance(t, 9);
    cr_assert_eq(stats_of(t->world).asleep, rows * COLUMNS);
    for (uint32_t row = 0; row < rows; row++)
        place(
            t, ball,
            SPEC(.at = {-3, 3 * (float)row + 1}, .velocity = {300, 0}, .flags = SCREE_BODY_BULLET));
    advance(t, 2);
    cr_assert_eq(stats_of(t->world).asleep, 0);
    cr_assert_eq(stats_of(t->world).tiles > 1, rows * COLUMNS > 512);
    PERSIST(t, scree_body_destroy, t->world, floor);
    advance(t, 2);
    return close_world(t);
}

static uint64_t small_range(telling *t)
{
    return shooting_range(t, 2);
}

static uint64_t large_range(telling *t)
{
    return shooting_range(t, 18);
}

/* Characters walk into crates, which a blast throws through each other. */
static uint64_t brawl(telling *t)
{
    enum { CRATES = 40 };
    scree_geometry slab, crate;
    scree_body crates[CRATES];
    scree_character walkers[] = {{.position = {-1.2F, 1.5F}}, {.position = {3, 2.5F}}};
    scree_character_def walker;
    scree_character_def_init(&walker, sizeof walker);
    walker.width = 1;
    walker.height = 2;
    scree_explosion_def blast;
    scree_explosion_def_init(&blast, sizeof blast);
    blast.radius = blast.impulse = 9;
    open_world(t);
    PERSIST(t, scree_geometry_create_box, t->world, 4 * CRATES, 1, &slab);
    PERSIST(t, scree_geometry_create_box, t->world, 1, 1, &crate);
    place(t, slab, SPEC(.type = SCREE_BODY_STATIC));
    for (uint32_t i = 0; i < CRATES; i++)
        crates[i] = place(t, crate, SPEC(.at = {1.2F * (float)i, 1}));
    const scree_pair_mode modes[] = {SCREE_PAIR_IGNORE, SCREE_PAIR_IGNORE_UNTIL_PARTED};
    PERSIST(t, scree_pairs_set_modes, t->world, crates, sizeof *crates, crates + 1, sizeof *crates,
            COUNT(modes), modes, sizeof *modes);
    uint64_t hash = 0;
    for (uint32_t tick = 0; tick < 16; tick++) {
        uint64_t found[CRATES] = {0};
        if (tick == 10)
            PERSIST(t, scree_world_explode, t->world, &blast, 1);
        advance(t, 1);
        walkers->velocity.x = 5;
        PERSIST(t, scree_world_move_characters, t->world, &walker, 1, walkers, sizeof *walkers,
                COUNT(walkers), DT);
        PERSIST(t, scree_world_overlap_box_bounds, t->world, (scree_aabb){{0, 1}, {9, 2}}, NULL,
                SCREE_BOUNDS_BODIES, found, COUNT(found), NULL);
        hash = digest(digest(hash, walkers, sizeof walkers), found, sizeof found);
    }
    return hash ^ close_world(t);
}

static uint64_t growing_frames(telling *t)
{
    enum { BOXES = 400 };
    scree_aabb boxes[BOXES];
    uint8_t is_static[BOXES];
    for (uint32_t i = 0; i < BOXES; i++) {
        float x = (float)(i * 7 % 41), y = (float)(i * 11 % 37), size = i % 97 ? 2 : 30;
        boxes[i] = (scree_aabb){{x, y}, {x + size, y + size}};
        is_static[i] = i % 3 == 0;
    }
    scree_broadphase_def def;
    scree_broadphase_def_init(&def, sizeof def);
    def.allocator = ledger_allocator(&t->book);
    def.strategy = t->strategy;
    scree_broadphase *broadphase;
    PERSIST(t, scree_broadphase_create, &def, &broadphase);
    scree_frame_def frame;
    scree_frame_def_init(&frame, sizeof frame);
    frame.boxes = boxes;
    frame.is_static = is_static;
    frame.flags = SCREE_FRAME_SAME_STATIC;
    uint64_t hash = 0;
    for (uint32_t i = 0; i < 4; i++) {
        const scree_pair *pairs;
        uint32_t count;
        frame.count = i < 2 ? BOXES / 8 : BOXES;
        boxes[1].max.x += 9;
        PERSIST(t, scree_broadphase_find_pairs, broadphase, &frame, &pairs, &count);
        hash = digest(hash, pairs, count * sizeof *pairs);
    }
    scree_broadphase_destroy(broadphase);
    return hash;
}

static uint64_t outline_to_collisions(telling *t)
{
    scree_outline_def outline;
    scree_outline_def_init(&outline, sizeof outline);
    outline.allocator = ledger_allocator(&t->book);
    outline.points = NOTCHED;
    outline.point_count = COUNT(NOTCHED);
    scree_vec2 corners[COUNT(NOTCHED)] = {0};
    uint32_t is_convex, corner_count;
    PERSIST(t, scree_outline_is_convex, &outline, &is_convex);
    PERSIST(t, scree_outline_hull, &outline, corners, COUNT(corners), &corner_count);
    cr_assert(!is_convex && corner_count == 4);

    outline.holes = HOLES;
    outline.hole_count = COUNT(HOLES);
    scree_convex pieces[16];
    scree_outline_info info;
    PERSIST(t, scree_outline_decompose, &outline, pieces, COUNT(pieces), &info, sizeof info);

    scree_pieces_def pair;
    scree_pieces_def_init(&pair, sizeof pair);
    pair.allocator = outline.allocator;
    pair.a = pair.b = pieces;
    pair.count_a = info.piece_count;
    pair.count_b = 1;
    scree_pieces_result explained;
    PERSIST(t, scree_pieces_explain, &pair, &explained, sizeof explained, NULL, 0);
    cr_assert(!explained.convex && explained.collision.point_count);

    scree_convex_set_def def;
    scree_convex_set_def_init(&def, sizeof def);
    def.allocator = outline.allocator;
    def.shapes = pieces;
    def.count = info.piece_count;
    scree_convex_set *set;
    PERSIST(t, scree_convex_set_create, &def, &set);
    scree_pair_batch_def batch;
    scree_pair_batch_def_init(&batch, sizeof batch);
    batch.transforms = (scree_transform[]){{{0, 0}, {1, 0}}, {{0.5F, 0.25F}, {1, 0}}};
    batch.object_count = 2;
    batch.shapes = (uint32_t[]){1, 1};
    batch.pairs = &(scree_pair){0, 1};
    batch.pair_count = 1;
    scree_collision hit;
    memset(&hit, 0, sizeof hit);
    PERSIST(t, scree_convex_set_collide, set, &batch, &hit, sizeof hit);
    scree_convex_set_destroy(set);
    return digest(digest(info.piece_count, corners, sizeof corners), &hit, sizeof hit);
}

Test(memory, geometry_and_bodies_survive_each_refusal)
{
    refuse_each_request(every_geometry, SCREE_STRATEGY_HYBRID);
}

Test(memory, sleep_and_bullets_survive_each_refusal_with_every_broad_phase)
{
    for (scree_strategy strategy = 0; scree_strategy_name(strategy); strategy++)
        refuse_each_request(small_range, strategy);
}

Test(memory, several_tiles_survive_each_refusal)
{
    refuse_each_request(large_range, SCREE_STRATEGY_HYBRID);
}

Test(memory, characters_blasts_and_ignored_pairs_survive_each_refusal)
{
    refuse_each_request(brawl, SCREE_STRATEGY_HYBRID);
}

Test(memory, every_broad_phase_alone_survives_each_refusal)
{
    for (scree_strategy strategy = 0; scree_strategy_name(strategy); strategy++)
        refuse_each_request(growing_frames, strategy);
}

Test(memory, outlines_and_convex_sets_survive_each_refusal)
{
    refuse_each_request(outline_to_collisions, SCREE_STRATEGY_HYBRID);
}
