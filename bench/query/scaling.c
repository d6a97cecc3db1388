/* Queries whose cost should not follow the size of the world. Each line compares a hard case with
 * an easy one that has as much to find. */
#include "common.h"

enum { TILE = 1, ENEMY = 2, ROUNDS = 5, MOST_HITS = 1024 };

static scree_query_hit hits[MOST_HITS];

typedef void job(scree_world *world);

/* The least of several rounds. It destroys the world. */
static double time_job(job *run, scree_world *world)
{
    double least = HUGE_VAL;
    for (int round = 0; round < ROUNDS; round++) {
        double start = cpu_ms();
        run(world);
        least = fmin(least, cpu_ms() - start);
    }
    scree_world_destroy(world);
    return least;
}

static void compare(const char *name, job *run, scree_world *easy, scree_world *hard)
{
    double least = time_job(run, easy);
    double most = time_job(run, hard);
    printf("%-52s %8.3f %8.3f %6.2f\n", name, least, most, most / least);
}

static scree_vec2 somewhere(void)
{
    float x = between(0, 500);
    return (scree_vec2){x, between(0, 500)};
}

static void add_grid(scree_world *world, int side, float pitch, scree_body_type type)
{
    thing made = {.type = type, .category = TILE, .flags = SCREE_BODY_NEVER_SLEEP};
    check(scree_geometry_create_box(world, 1, 1, &made.geometry, &error));
    for (int row = 0; row < side; row++)
        for (int column = 0; column < side; column++) {
            made.at = (scree_vec2){pitch * (float)column, pitch * (float)row};
            add_thing(world, made);
        }
}

static scree_world *tiles_and_enemies(int side, scree_body_type type)
{
    scree_world *world = empty_world();
    scree_geometry ball;
    check(scree_geometry_create_circle(world, 0.5F, &ball, &error));
    for (int i = 0; i < 100; i++)
        add_thing(world, (thing){ball, type, ENEMY, .at = somewhere()});
    add_grid(world, side, 1, SCREE_BODY_STATIC);
    step_once(world);
    return world;
}

static const scree_query_filter ENEMIES = {.category = UINT64_MAX, .mask = ENEMY};

static void boxes_for_enemies(scree_world *world)
{
    for (int i = 0; i < 2000; i++)
        check(scree_world_overlap_box(world, box_around(somewhere(), 50, 50), &ENEMIES, hits,
                                      MOST_HITS, NULL, &error));
}

static void bounds_for_enemies(scree_world *world)
{
    uint64_t found[100];
    for (int i = 0; i < 2000; i++)
        check(scree_world_overlap_box_bounds(world, box_around(somewhere(), 50, 50), &ENEMIES,
                                             SCREE_BOUNDS_BODIES, found, 100, NULL, &error));
}

static void rays_for_enemies(scree_world *world)
{
    for (int i = 0; i < 2000; i++) {
        scree_vec2 from = somewhere();
        scree_vec2 to = somewhere();
        scree_ray ray = {from, {to.x - from.x, to.y - from.y}};
        check(scree_world_cast_ray(world, ray, &ENEMIES, hits, &error));
    }
}

static scree_world *chain_loops(int loops, uint32_t links)
{
    scree_world *world = empty_world();
    scree_vec2 *ring = allocate(links, sizeof *ring);
    for (uint32_t i = 0; i < links; i++)
        ring[i] = (scree_vec2){(float)(4 * cos(2 * M_PI * i / links)),
                               (float)(4 * sin(2 * M_PI * i / links))};
    scree_geometry_def def;
    scree_geometry_def_init(&def, sizeof def);
    def.type = SCREE_GEOMETRY_CHAIN;
    def.flags = SCREE_GEOMETRY_LOOP;
    def.points = ring;
    def.point_count = links;
    scree_geometry loop;
    check(scree_geometry_create(world, &def, &loop, &error));
    for (int i = 0; i < loops; i++)
        add_thing(world, (thing){loop, SCREE_BODY_STATIC, TILE, .at = {10 * (float)i, 0}});
    free(ring);
    return world;
}

static void box_over_all(scree_world *world)
{
    check(scree_world_overlap_box(world, box_around((scree_vec2){0, 0}, 1e5F, 9), NULL, hits,
                                  MOST_HITS, NULL, &error));
}

static void ray_through_all(scree_world *world)
{
    check(scree_world_cast_ray_all(world, (scree_ray){{-9, 1}, {1e4F, 0}}, NULL, hits, MOST_HITS,
                                   NULL, &error));
}

static scree_world *crowd(bool has_sleeper)
{
    scree_world *world = empty_world();
    add_grid(world, 316, 2, SCREE_BODY_DYNAMIC);
    thing sleeper = {.category = TILE, .at = {-9, -9}};
    check(scree_geometry_create_circle(world, 0.5F, &sleeper.geometry, &error));
    if (has_sleeper)
        add_thing(world, sleeper);
    for (int i = 0; i < 48; i++)
        step_once(world);
    return world;
}

static void tiles_and_rays(scree_world *world)
{
    thing tile = {.type = SCREE_BODY_STATIC, .category = TILE};
    check(scree_geometry_create_box(world, 0.5F, 0.5F, &tile.geometry, &error));
    for (int i = 0; i < 3000; i++) {
        tile.at = somewhere();
        add_thing(world, tile);
        check(scree_world_cast_ray(world, (scree_ray){somewhere(), {9, 4}}, NULL, hits, &error));
    }
}

static void draw_views(scree_world *world)
{
    scree_drawn_piece pieces[200];
    scree_aabb view = box_around((scree_vec2){30, 30}, 5, 5);
    for (int i = 0; i < 100; i++)
        check(scree_world_draw_pieces(world, &view, pieces, sizeof *pieces, 200, NULL, &error));
}

void scaling(void)
{
    printf("%-52s %8s %8s %6s\n", "ms", "easy", "hard", "ratio");
    static const struct {
        const char *name;
        job *run;
    } SEARCHES[] = {
        {"boxes", boxes_for_enemies}, {"bounds", bounds_for_enemies}, {"rays", rays_for_enemies}};
    for (int k = 0; k < 6; k++) {
        scree_body_type type = k < 3 ? SCREE_BODY_KINEMATIC : SCREE_BODY_STATIC;
        char name[64];
        snprintf(name, sizeof name, "%s for 100 %s enemies: 0 and 250,000 tiles",
                 SEARCHES[k % 3].name, k < 3 ? "awake" : "idle");
        compare(name, SEARCHES[k % 3].run, tiles_and_enemies(0, type),
                tiles_and_enemies(500, type));
    }
    compare("a box over 1,000 loops: 128 and 129 links", box_over_all, chain_loops(1000, 128),
            chain_loops(1000, 129));
    compare("the same: 1,000 loops of 129, and 100 of 1,290", box_over_all, chain_loops(1000, 129),
            chain_loops(100, 1290));
    compare("a ray through 1,000 loops: 128 and 129 links", ray_through_all, chain_loops(1000, 128),
            chain_loops(1000, 129));
    compare("3,000 tiles and rays in a crowd: 0 and 1 sleeper", tiles_and_rays, crowd(false),
            crowd(true));
    compare("drawing 121 tiles: of 4,900 and of 490,000", draw_views,
            tiles_and_enemies(70, SCREE_BODY_STATIC), tiles_and_enemies(700, SCREE_BODY_STATIC));
}
