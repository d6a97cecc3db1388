/* Worlds on a host's own threads. A plain program, so that it can run under TSan. */
#include <pthread.h>
#include <scree/scree.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { THREADS = 4, WORLDS = 70, STEPS = 20, SMALL = 20, LARGE = 3000 };
static const float DT = 1.0F / 60;

#define require(condition) ((condition) ? (void)0 : broken(#condition, __LINE__))

static void broken(const char *condition, int line)
{
    (void)fprintf(stderr, "line %d: not true: %s\n", line, condition);
    exit(EXIT_FAILURE);
}

typedef struct call {
    void (*work)(void *job, uint32_t index);
    void *job;
    uint32_t index;
} call;

static void *make_call(void *context)
{
    const call *c = context;
    c->work(c->job, c->index);
    return NULL;
}

/* An executor's context counts its uses. */
static void run_on_threads(void *uses, uint32_t count, void (*work)(void *, uint32_t), void *job)
{
    pthread_t threads[THREADS];
    call calls[THREADS];
    require(count <= THREADS);
    ++*(int *)uses;
    for (uint32_t i = 0; i < count; i++) {
        calls[i] = (call){work, job, i};
        require(pthread_create(&threads[i], NULL, make_call, &calls[i]) == 0);
    }
    for (uint32_t i = 0; i < count; i++)
        require(pthread_join(threads[i], NULL) == 0);
}

static void run_backwards(void *uses, uint32_t count, void (*work)(void *, uint32_t), void *job)
{
    ++*(int *)uses;
    while (count-- > 0)
        work(job, count);
}

/* Boxes that overlap, and so push each other about from the first step. */
static scree_world *make_crowd(uint32_t bodies, const scree_executor *executor)
{
    scree_world_def def;
    scree_world_def_init(&def, sizeof def);
    if (executor) {
        def.threads = THREADS;
        def.executor = *executor;
    }
    scree_world *world = NULL;
    require(scree_world_create(&def, &world, NULL) == SCREE_OK);
    scree_shape_def shape;
    scree_shape_def_init(&shape, sizeof shape);
    require(scree_geometry_create_box(world, 1, 1, &shape.geometry, NULL) == SCREE_OK);
    scree_body_def body;
    scree_body_def_init(&body, sizeof body);
    body.shapes = &shape;
    body.shape_count = 1;
    for (int i = 0; i < (int)bodies; i++) {
        div_t cell = div(i, 50);
        body.position = (scree_vec2){(float)cell.rem, (float)cell.quot};
        body.angle = (float)i;
        require(scree_body_create(world, &body, &(scree_body){0}, NULL) == SCREE_OK);
    }
    return world;
}

static uint64_t finish(scree_world *world, int steps)
{
    for (int i = 0; i < steps; i++)
        require(scree_world_step(world, DT, NULL) == SCREE_OK);
    uint64_t hash = scree_world_hash(world);
    scree_world_destroy(world);
    return hash;
}

static void an_executor_changes_no_bit(scree_executor executor, uint64_t expected)
{
    int uses = 0;
    executor.context = &uses;
    require(finish(make_crowd(LARGE, &executor), STEPS) == expected);
    require(uses >= STEPS);
}

static void live_alone(void *expected, uint32_t index)
{
    for (uint32_t i = index; i < WORLDS; i += THREADS)
        require(finish(make_crowd(SMALL + i, NULL), STEPS) == ((const uint64_t *)expected)[i]);
}

static void threads_with_worlds_of_their_own_need_no_lock(uint64_t *expected)
{
    run_on_threads(&(int){0}, THREADS, live_alone, expected);
}

static void a_fleet_steps_each_world_as_if_alone(const scree_executor *executor, uint32_t threads,
                                                 const uint64_t *expected)
{
    scree_world *worlds[WORLDS];
    for (uint32_t i = 0; i < WORLDS; i++)
        worlds[i] = make_crowd(SMALL + i, NULL);
    for (int i = 0; i < STEPS - 1; i++)
        require(scree_worlds_step(worlds, WORLDS, DT, threads, executor, NULL) == SCREE_OK);
    for (uint32_t i = 0; i < WORLDS; i++)
        require(finish(worlds[i], 1) == expected[i]);
}

static void a_fleet_names_the_world_at_fault(void)
{
    scree_world *good = make_crowd(SMALL, NULL), *cramped = make_crowd(SMALL, NULL);
    uint64_t unmoved = scree_world_hash(good);
    scree_error error;
    require(scree_worlds_step((scree_world *[]){good, cramped, good}, 3, DT, 1, NULL, &error) ==
            SCREE_INVALID);
    require(error.index == 2 && strstr(error.message, "twice"));
    require(scree_worlds_step((scree_world *[]){good, NULL}, 2, DT, 1, NULL, &error) ==
            SCREE_INVALID);
    require(error.index == 1);
    require(scree_worlds_step(&good, 1, -DT, 1, NULL, NULL) == SCREE_INVALID);
    require(scree_worlds_step(&good, 1, DT, 0, NULL, NULL) == SCREE_INVALID);
    require(scree_worlds_step(NULL, 0, DT, 1, NULL, NULL) == SCREE_OK);
    require(scree_world_hash(good) == unmoved);

    scree_world_def def;
    scree_world_get_def(cramped, &def, sizeof def);
    def.max_pairs = 1;
    require(scree_world_set_def(cramped, &def, NULL) == SCREE_OK);
    require(scree_worlds_step((scree_world *[]){cramped, good}, 2, DT, 1, NULL, &error) ==
            SCREE_LIMIT);
    require(error.index == 0);
    require(finish(cramped, 0) == unmoved);
    require(finish(good, 0) == finish(make_crowd(SMALL, NULL), 1));
}

/* The argument is the number of OpenMP's threads to try. */
int main(int argc, char **argv)
{
    uint64_t large = finish(make_crowd(LARGE, NULL), STEPS), small[WORLDS];
    for (uint32_t i = 0; i < WORLDS; i++)
        small[i] = finish(make_crowd(SMALL + i, NULL), STEPS);
    const scree_executor threaded = {run_on_threads, &(int){0}},
                         serial = {run_backwards, &(int){0}};

    an_executor_changes_no_bit(threaded, large);
    an_executor_changes_no_bit(serial, large);
    threads_with_worlds_of_their_own_need_no_lock(small);
    a_fleet_steps_each_world_as_if_alone(&threaded, THREADS, small);
    a_fleet_steps_each_world_as_if_alone(&serial, THREADS, small);
    a_fleet_steps_each_world_as_if_alone(NULL, argc > 1 ? (uint32_t)strtoul(argv[1], NULL, 10) : 3,
                                         small);
    a_fleet_names_the_world_at_fault();
    return EXIT_SUCCESS;
}
