/* The worst frames: on a busy machine, on a map that scrolls, and while bodies mix or come and go.
 */
#include "stress.h"
#include "support.h"

#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

static scene_instance instantiate(const char *name, uint32_t bodies, uint32_t threads)
{
    scree_world_def def;
    scree_world_def_init(&def, sizeof def);
    def.threads = threads;
    model m = stress_model(name, bodies);
    scene_instance instance;
    scree_error error;
    require(scene_instantiate(&m.scene, &def, &instance, &error), &error);
    model_free(&m);
    return instance;
}

static double time_step(scree_world *world)
{
    scree_error error;
    double start = now_ms();
    require(scree_world_step(world, 1.0F / 60, &error), &error);
    return now_ms() - start;
}

static void *keep_busy(void *stop)
{
    while (!atomic_load_explicit((atomic_bool *)stop, memory_order_relaxed))
        continue;
    return NULL;
}

/* The mean step of a game that has other things to do between steps. */
static double time_paused_steps(uint32_t bodies, uint32_t threads)
{
    enum { STEPS = 150 };
    scene_instance pile = instantiate("pile", bodies, threads);
    double ms = 0;
    for (int i = 0; i < STEPS; i++) {
        ms += time_step(pile.world);
        (void)nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
    }
    scene_instance_destroy(&pile);
    return ms / STEPS;
}

void report_busy(void)
{
    size_t others = (size_t)sysconf(_SC_NPROCESSORS_ONLN) - 1;
    pthread_t *neighbours = allocate(others + 1, sizeof *neighbours);
    atomic_bool stop = false;
    for (size_t i = 0; i < others; i++)
        if (pthread_create(&neighbours[i], NULL, keep_busy, &stop))
            die(EXIT_FAILURE, "cannot start a thread");
    for (uint32_t bodies = 2000; bodies <= 10000; bodies *= 5) {
        double one = time_paused_steps(bodies, 1), two = time_paused_steps(bodies, 2);
        printf("%5u bodies, one core free: %.3f ms on one thread, %.3f on two: %.2fx\n", bodies,
               one, two, two / one);
    }
    stop = true;
    for (size_t i = 0; i < others; i++)
        (void)pthread_join(neighbours[i], NULL);
    free(neighbours);
}

static scree_body add_box(scree_world *world, scree_geometry box, scree_body_type type,
                          scree_vec2 position)
{
    scree_shape_def shape;
    scree_shape_def_init(&shape, sizeof shape);
    shape.geometry = box;
    scree_body_def def = scene_default_body().def;
    def.type = type;
    def.position = position;
    def.shapes = &shape;
    def.shape_count = 1;
    scree_body body;
    scree_error error;
    require(scree_body_create(world, &def, &body, &error), &error);
    return body;
}

/* A world that never sleeps, and the geometry of a unit box. */
static scree_world *make_world(scree_geometry *box)
{
    scree_world_def def;
    scree_world_def_init(&def, sizeof def);
    def.sleep = false;
    scree_geometry_def shape = scene_default_shape().geometry;
    shape.type = SCREE_GEOMETRY_BOX;
    shape.width = shape.height = 1;
    scree_world *world = NULL;
    scree_error error;
    require(scree_world_create(&def, &world, &error), &error);
    require(scree_geometry_create(world, &shape, box, &error), &error);
    return world;
}

static scree_vec2 grid_position(uint32_t cell, uint32_t rows)
{
    uint32_t column = cell / rows;
    return (scree_vec2){(float)column, -(float)(cell % rows)};
}

enum { TILES = 500000, ROWS = 500, SHIFT = 50, FRAMES = TILES / SHIFT };

/* A frame is the edits, a ray and a step. The window moves by its whole width. */
static void time_scrolling(double ms[FRAMES])
{
    scree_geometry box;
    scree_world *world = make_world(&box);
    scree_body *tiles = allocate(TILES, sizeof *tiles);
    add_box(world, box, SCREE_BODY_DYNAMIC, (scree_vec2){(float)TILES / ROWS - 1, 1});
    for (uint32_t i = 0; i < TILES; i++)
        tiles[i] = add_box(world, box, SCREE_BODY_STATIC, grid_position(i, ROWS));
    time_step(world);
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        double start = now_ms();
        scree_error error;
        for (uint32_t i = frame * SHIFT; i < (frame + 1) * SHIFT; i++) {
            require(scree_body_destroy(world, tiles[i], &error), &error);
            tiles[i] = add_box(world, box, SCREE_BODY_STATIC, grid_position(TILES + i, ROWS));
        }
        scree_vec2 above = {grid_position(TILES / 2 + frame * SHIFT, ROWS).x, 2};
        scree_query_hit hit;
        require(scree_world_cast_ray(world, (scree_ray){above, {0, -2}}, NULL, &hit, &error),
                &error);
        if (!hit.body.id)
            die(EXIT_FAILURE, "a ray missed the map");
        time_step(world);
        ms[frame] = now_ms() - start;
    }
    free(tiles);
    scree_world_destroy(world);
}

/* Each frame's time is the lesser of two equal runs, which leaves out the machine's own pauses. */
void report_scrolling(void)
{
    double *ms = allocate(FRAMES, 2 * sizeof *ms);
    time_scrolling(ms);
    time_scrolling(ms + FRAMES);
    for (uint32_t frame = 0; frame < FRAMES; frame++)
        ms[frame] = fmin(ms[frame], ms[FRAMES + frame]);
    printf("%d tiles scroll by %d: mean %.3f ms, ", TILES, SHIFT, mean(ms, FRAMES));
    printf("99.9th percentile %.2f, worst %.2f\n", quantile(ms, FRAMES, 0.999),
           quantile(ms, FRAMES, 1));
    free(ms);
}

/* Each step's time is the least of a few equal runs, which leaves out the machine's own pauses. */
void report_steady(void)
{
    enum { STEPS = 600, RUNS = 2, AROUND = 30 };
    for (const char *const *name = (const char *const[]){"hopper", "drum", NULL}; *name; name++) {
        double ms[STEPS], ratio[STEPS - AROUND];
        for (int run = 0; run < RUNS; run++) {
            scene_instance instance = instantiate(*name, 0, 1);
            for (int i = 0; i < STEPS; i++)
                ms[i] = fmin(time_step(instance.world), run ? ms[i] : HUGE_VAL);
            scene_instance_destroy(&instance);
        }
        for (int i = 0; i < STEPS - AROUND; i++) {
            double around[AROUND];
            for (int k = 0; k < AROUND; k++)
                around[k] = ms[i + k + (k >= AROUND / 2)];
            ratio[i] = ms[i + AROUND / 2] / quantile(around, AROUND, 0.5);
        }
        printf("%-8smean %.2f ms; a step over the median of the %d around it: ", *name,
               mean(ms, STEPS), AROUND);
        printf("99th percentile %.2f, worst %.2f\n", quantile(ratio, STEPS - AROUND, 0.99),
               quantile(ratio, STEPS - AROUND, 1));
    }
}

/* Stacks of five stand apart on a floor of tiles, and the top boxes of some are replaced. A
 * kinematic body must be kept behind them all. */
void report_turnover(void)
{
    enum { STACKS = 2000, HEIGHT = 5, REPLACED = 20, STEPS = 300 };
    for (uint32_t replaced = 0; replaced <= REPLACED; replaced += REPLACED) {
        scree_geometry box;
        scree_world *world = make_world(&box);
        scree_body top[STACKS];
        for (uint32_t i = 0; i < STACKS; i++)
            for (uint32_t level = 0; level <= HEIGHT; level++)
                top[i] = add_box(world, box, level ? SCREE_BODY_DYNAMIC : SCREE_BODY_STATIC,
                                 (scree_vec2){2 * (float)i, (float)level});
        add_box(world, box, SCREE_BODY_KINEMATIC, (scree_vec2){-2, 0});
        double ms = 0, order = 0;
        for (uint32_t step = 0, stack = 0; step < STEPS; step++) {
            scree_error error;
            for (uint32_t i = 0; i < replaced; i++, stack = (stack + 773) % STACKS) {
                require(scree_body_destroy(world, top[stack], &error), &error);
                top[stack] =
                    add_box(world, box, SCREE_BODY_DYNAMIC, (scree_vec2){2 * (float)stack, HEIGHT});
            }
            ms += time_step(world);
            order += stage_ms(world, "order");
        }
        printf("%2u of %d bodies replaced in each step: %.3f ms, of which order %.3f\n", replaced,
               STACKS * HEIGHT, ms / STEPS, order / STEPS);
        scree_world_destroy(world);
    }
}
