/* What each of 200 players can see of 10,000 bodies, asked after every step. The times are means
 * over the ticks, and scree's include bringing its index up to date. Box2D's tree is at its best.
 */
#include "common.h"
#include "peer.h"

enum {
    SIDE = 100,
    BODIES = SIDE * SIDE,
    PLAYERS = 200,
    MOST_SEEN = 1024,
    MOST_PIECES = 2 * BODIES
};
enum { DEBRIS = 1, TILE = 2, WARM_TICKS = 48, TICKS = 120, TURNOVER = 20 };
static const float PITCH = 2;

typedef struct variant {
    const char *name;
    enum { HANDLES, TAGS, EXACT } form;
    bool half_asleep, has_tiles, has_turnover;
    uint64_t mask;
} variant;

static scree_aabb views[PLAYERS];
static uint32_t counts[PLAYERS];
static uint64_t found[PLAYERS][MOST_SEEN];
static scree_body debris[BODIES];

static scree_body add_debris(scree_world *world, const scree_geometry *outlines, int cell,
                             bool moves)
{
    int row = cell / SIDE;
    thing made = {.geometry = outlines[lrand48() % 3], .category = DEBRIS};
    made.at = (scree_vec2){PITCH * (float)(cell % SIDE), PITCH * (float)row};
    made.angle = between(-M_PI, M_PI);
    made.velocity.x = moves ? between(-3, 3) : 0;
    made.velocity.y = moves ? between(-3, 3) : 0;
    return add_thing(world, made);
}

/* The bodies are made in no order, so that their handles say nothing of their places. */
static scree_world *make_level(variant v, scree_geometry *outlines)
{
    scree_world *world = empty_world();
    make_outlines(world, outlines);
    for (int i = 0; v.has_tiles && i < BODIES / 2; i++) {
        int floor = i / 250;
        scree_vec2 at = {0.8F * (float)(i % 250), 10 * (float)floor + 1};
        add_thing(world, (thing){outlines[1], SCREE_BODY_STATIC, TILE, .at = at});
    }
    static int cells[BODIES];
    for (int i = 0; i < BODIES; i++) {
        long other = lrand48() % (i + 1);
        cells[i] = cells[other];
        cells[other] = i;
    }
    for (int i = 0; i < BODIES; i++)
        debris[i] =
            add_debris(world, outlines, cells[i], !v.half_asleep || cells[i] / 10 / SIDE % 2);
    for (int i = 0; i < PLAYERS; i++) {
        float x = between(29, (double)PITCH * SIDE - 29);
        views[i] = box_around((scree_vec2){x, between(16, (double)PITCH * SIDE - 16)}, 28, 15.75F);
    }
    return world;
}

static void ask(const scree_world *world, variant v)
{
    static scree_query_hit hits[PLAYERS][MOST_SEEN];
    const scree_query_filter filter = {.category = UINT64_MAX, .mask = v.mask};
    if (v.form == EXACT) {
        scree_query_def def = {sizeof def, SCREE_QUERY_MODE_ALL, &filter,        hits[0],  counts,
                               0,          sizeof *hits,         sizeof *counts, MOST_SEEN};
        check(scree_world_overlap_boxes(world, &def, views, sizeof *views, PLAYERS, &error));
        return;
    }
    scree_bounds_output output = v.form == TAGS ? SCREE_BOUNDS_BODY_TAGS : SCREE_BOUNDS_SHAPES;
    scree_bounds_def def = {sizeof def, output,        &filter,        found[0], counts,
                            0,          sizeof *found, sizeof *counts, MOST_SEEN};
    check(scree_world_overlap_bounds(world, &def, views, sizeof *views, PLAYERS, &error));
}

/* Each of its runs is timed after other work, as scree's are after a step. */
static double time_peer(scree_world *world, variant v)
{
#ifdef HAVE_BOX2D
    enum { RUNS = 40 };
    static scree_drawn_piece pieces[MOST_PIECES];
    uint32_t count = 0;
    check(
        scree_world_draw_pieces(world, NULL, pieces, sizeof *pieces, MOST_PIECES, &count, &error));
    peer *box2d = peer_open(pieces, count);
    double total = 0;
    for (int run = 0; run < RUNS; run++) {
        step_once(world);
        total -= cpu_ms();
        for (int i = 0; i < PLAYERS; i++)
            peer_overlap(box2d, views[i], v.mask & TILE, found[i], MOST_SEEN);
        total += cpu_ms();
    }
    peer_close(box2d);
    return total / RUNS;
#else
    (void)world, (void)v;
    return (double)NAN;
#endif
}

static void run_variant(variant v)
{
    scree_geometry outlines[3];
    scree_world *world = make_level(v, outlines);
    double index = 0;
    double queries = 0;
    for (int tick = -WARM_TICKS; tick < TICKS; tick++) {
        for (int k = 0; v.has_turnover && k < TURNOVER; k++) {
            scree_body *body = &debris[lrand48() % BODIES];
            check(scree_body_destroy(world, *body, &error));
            *body = add_debris(world, outlines, (int)(lrand48() % BODIES), true);
        }
        step_once(world);
        double start = cpu_ms();
        check(scree_world_prepare_queries(world, &error));
        double middle = cpu_ms();
        ask(world, v);
        index += tick < 0 ? 0 : (middle - start) / TICKS;
        queries += tick < 0 ? 0 : (cpu_ms() - middle) / TICKS;
    }
    uint32_t hits = 0;
    for (int i = 0; i < PLAYERS; i++)
        hits += counts[i];
    double theirs = time_peer(world, v);
    printf("%-24s %5u %7.3f %7.3f %7.3f %6.2f\n", v.name, hits / PLAYERS, index, queries, theirs,
           theirs / (index + queries));
    scree_world_destroy(world);
}

void interest(void)
{
    static const variant VARIANTS[] = {
        {.name = "handles", .mask = DEBRIS},
        {.name = "tags", .form = TAGS, .mask = DEBRIS},
        {.name = "partly asleep", .half_asleep = true, .mask = DEBRIS},
        {.name = "tiles left out", .has_tiles = true, .mask = DEBRIS},
        {.name = "tiles too", .has_tiles = true, .mask = DEBRIS | TILE},
        {.name = "20 replaced a tick", .has_turnover = true, .mask = DEBRIS},
        {.name = "exact overlaps", .form = EXACT, .mask = DEBRIS},
    };
    printf("%-24s %5s %7s %7s %7s %6s\n", "200 views, ms", "hits", "index", "queries", "Box2D",
           "ratio");
    for (size_t i = 0; i < sizeof VARIANTS / sizeof *VARIANTS; i++)
        run_variant(VARIANTS[i]);
}
