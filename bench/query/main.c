/* Rays over 10,000 bodies on one thread, and what the index and the debug drawing cost. Each time
 * is the least of several rounds. */
#include "peer.h"
#include "support.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { SIDE = 100, BODIES = SIDE * SIDE, RAYS = 100000, ROUNDS = 5 };

static scree_drawn_piece pieces[BODIES];
static scree_ray rays[RAYS];
static scree_query_hit hits[RAYS];
static scree_error error;

static void check(scree_status status)
{
    if (status != SCREE_OK)
        die(EXIT_FAILURE, "%s", error.message);
}

/* All runs on one thread, so this leaves out only the time given to other programs. */
static double cpu_ms(void)
{
    return 1e3 * (double)clock() / CLOCKS_PER_SEC;
}

static float between(double low, double high)
{
    return (float)(low + (high - low) * drand48());
}

static void add_body(scree_world *world, scree_geometry geometry, scree_body_type type,
                     scree_vec2 at)
{
    scree_shape_def shape;
    scree_shape_def_init(&shape, sizeof shape);
    shape.geometry = geometry;
    scree_body_def def;
    scree_body_def_init(&def, sizeof def);
    def.type = type;
    def.position = at;
    def.angle = between(-M_PI, M_PI);
    def.flags = SCREE_BODY_NEVER_SLEEP;
    def.gravity_scale = 0;
    def.shapes = &shape;
    def.shape_count = 1;
    check(scree_bodies_create(world, &def, 1, NULL, 0, &error));
}

/* Circles, boxes and hexagons about 1 m wide, each somewhere in its own square of a grid. */
static scree_world *make_field(float pitch, scree_body_type type)
{
    static const scree_geometry_type TYPES[] = {SCREE_GEOMETRY_CIRCLE, SCREE_GEOMETRY_BOX,
                                                SCREE_GEOMETRY_REGULAR};
    srand48(1);
    scree_world *world = NULL;
    check(scree_world_create(NULL, &world, &error));
    scree_geometry geometry[3];
    for (int k = 0; k < 3; k++) {
        scree_geometry_def def;
        scree_geometry_def_init(&def, sizeof def);
        def.type = TYPES[k];
        def.width = def.height = 0.7F;
        check(scree_geometry_create(world, &def, &geometry[k], &error));
    }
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
        check(scree_world_step(world, 1.0F / 60, &error)); /* drops the index of moving bodies */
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

static void lidar(void)
{
    printf("%-20s %8s %8s %6s   %s\n", "100,000 rays, ms", "scree", "Box2D", "ratio",
           "mean fractions");
    compare_runs("dense, fans", 1.5F, SCREE_BODY_DYNAMIC, 1000);
    compare_runs("sparse, fans", 5, SCREE_BODY_DYNAMIC, 1000);
    compare_runs("static, fans", 3, SCREE_BODY_STATIC, 1000);
    compare_runs("dense, scattered", 1.5F, SCREE_BODY_DYNAMIC, 1);
    compare_runs("sparse, scattered", 5, SCREE_BODY_DYNAMIC, 1);
}

static void upkeep(void)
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
        check(scree_world_step(world, 1.0F / 60, &error));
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

int main(int argc, char **argv)
{
    static const bench_part PARTS[] = {{"lidar", lidar}, {"upkeep", upkeep}, {NULL, NULL}};
    return run_parts(PARTS, argc, argv);
}
