/* Rays over 10,000 bodies on one thread, and what the index and the debug drawing cost. Each time
 * is the least of several rounds. */
#include "common.h"
#include "peer.h"

enum { SIDE = 100, BODIES = SIDE * SIDE, RAYS = 100000, ROUNDS = 5 };

static scree_drawn_piece pieces[BODIES];
static scree_ray rays[RAYS];
static scree_query_hit hits[RAYS];

static void add_body(scree_world *world, scree_geometry geometry, scree_body_type type,
                     scree_vec2 at)
{
    add_thing(world, (thing){geometry, type, 1, at, .angle = between(-M_PI, M_PI),
                             .flags = SCREE_BODY_NEVER_SLEEP});
}

/* Circles, boxes and hexagons about 1 m wide, each somewhere in its own square of a grid. */
static scree_world *make_field(float pitch, scree_body_type type)
{
    scree_world *world = empty_world();
    scree_geometry geometry[3];
    make_outlines(world, geometry);
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++) {
            scree_vec2 at = {pitch * (float)column + between(0.55, (double)pitch - 0.55), 0};
            at.y = pitch * (float)row + between(0.55, (double)pitch - 0.55);
            add_body(world, geometry[lrand48() % 3], type, at);
        }
    return world;
}

/* Fans of 50 m rays from corners of the grid, where no body is. */
static void aim_rays(float pitch, int beams)
{
    scree_vec2 origin = {0, 0};
    double turn = 0;
    for (int i = 0; i < RAYS; i++) {
        if (i % beams == 0) {
            origin.x = pitch * (float)(lrand48() % SIDE);
            origin.y = pitch * (float)(lrand48() % SIDE);
            turn = drand48();
        }
        double angle = 2 * M_PI * (turn + (double)i / beams);
        rays[i] = (scree_ray){origin, {(float)(50 * cos(angle)), (float)(50 * sin(angle))}};
    }
}

static void compare_runs(const char *name, float pitch, scree_body_type type, int beams)
{
    scree_world *world = make_field(pitch, type);
    aim_rays(pitch, beams);
    scree_query_def def;
    scree_query_def_init(&def, sizeof def);
    def.hits = hits;
#ifdef HAVE_BOX2D
    check(scree_world_draw_pieces(world, NULL, pieces, sizeof *pieces, BODIES, NULL, &error));
    peer *box2d = peer_open(pieces, BODIES);
#endif
    double ours = HUGE_VAL;
    double theirs = (double)NAN;
    double their_sum = (double)NAN;
    for (int round = 0; round < ROUNDS; round++) {
        step_once(world); /* so that the index must be brought up to date */
        double start = cpu_ms();
        check(scree_world_cast_rays(world, &def, rays, sizeof *rays, RAYS, &error));
        ours = fmin(ours, cpu_ms() - start);
#ifdef HAVE_BOX2D
        start = cpu_ms();
        their_sum = peer_cast(box2d, rays, RAYS);
        theirs = fmin(theirs, cpu_ms() - start);
#endif
    }
    double sum = 0;
    for (int i = 0; i < RAYS; i++)
        sum += hits[i].shape.id ? (double)hits[i].fraction : 1;
    printf("%-20s %8.1f %8.1f %6.2f   %.5f / %.5f\n", name, ours, theirs, theirs / ours, sum / RAYS,
           their_sum / RAYS);
#ifdef HAVE_BOX2D
    peer_close(box2d);
#endif
    scree_world_destroy(world);
}

void lidar(void)
{
    printf("%-20s %8s %8s %6s   %s\n", "100,000 rays, ms", "scree", "Box2D", "ratio",
           "mean fractions");
    compare_runs("dense, fans", 1.5F, SCREE_BODY_DYNAMIC, 1000);
    compare_runs("sparse, fans", 5, SCREE_BODY_DYNAMIC, 1000);
    compare_runs("static, fans", 3, SCREE_BODY_STATIC, 1000);
    compare_runs("dense, scattered", 1.5F, SCREE_BODY_DYNAMIC, 1);
    compare_runs("sparse, scattered", 5, SCREE_BODY_DYNAMIC, 1);
}

void upkeep(void)
{
    enum { TURNS = 1000, JOBS = 4 };
    static const char *const NAMES[JOBS] = {"index after a step", "drawing every piece",
                                            "1,000 single rays", "1,000 creates and rays"};
    double least[JOBS] = {HUGE_VAL, HUGE_VAL, HUGE_VAL, HUGE_VAL};
    for (int round = 0; round < ROUNDS; round++) {
        scree_world *world = make_field(3, SCREE_BODY_DYNAMIC);
        aim_rays(3, 1);
        scree_geometry ball;
        check(scree_geometry_create_circle(world, 0.1F, &ball, &error));
        check(scree_world_prepare_queries(world, &error));
        step_once(world);
        double at[JOBS + 1] = {cpu_ms()};
        check(scree_world_prepare_queries(world, &error));
        at[1] = cpu_ms();
        check(scree_world_draw_pieces(world, NULL, pieces, sizeof *pieces, BODIES, NULL, &error));
        at[2] = cpu_ms();
        for (int i = 0; i < TURNS; i++)
            check(scree_world_cast_ray(world, rays[i], NULL, hits, &error));
        at[3] = cpu_ms();
        for (int i = 0; i < TURNS; i++) {
            add_body(world, ball, SCREE_BODY_DYNAMIC, rays[TURNS + i].origin);
            check(scree_world_cast_ray(world, rays[i], NULL, hits, &error));
        }
        at[4] = cpu_ms();
        for (int k = 0; k < JOBS; k++)
            least[k] = fmin(least[k], at[k + 1] - at[k]);
        scree_world_destroy(world);
    }
    for (int k = 0; k < JOBS; k++)
        printf("%-24s %6.2f ms\n", NAMES[k], least[k]);
}
