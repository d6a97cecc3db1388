/* What a moving body costs in a batch of small worlds, beside one in `pile` and one in separate
 * worlds. The worlds are the scene files in this folder. Naming one times its batch alone. */
#include "embed/check.h"
#include "model.h"

#include <string.h>
#include <time.h>

enum { COPIES = 4096, EPISODE = 200, TIMED_STEPS = 40, ROUNDS = 5, PUSH_FRAMES = 16 };

/* The first body gets a random push in every step, so that nothing sleeps. */
typedef struct task {
    const char *name;
    scree_push mean, spread;
} task;

static const task TASKS[] = {{"cart-pole", {{0, 0}, 0}, {{10, 0}, 0}},
                             {"lander", {{0, 20}, 0}, {{10, 20}, 3}},
                             {"stack", {{0, 0}, 0}, {{8, 0}, 0}},
                             {"car", {{0, 0}, 0}, {{5, 0}, 1}}};

/* Copies of one scene: a batch, or else separate worlds. */
typedef struct fleet {
    scree_batch *batch;
    scree_world **worlds;
    const scene_instance *start;
    void *snapshot;
    uint64_t snapshot_size;
    uint32_t moving; /* the scene's first bodies */
    const scree_push *pushes;
    scree_pose *poses;
    scree_velocity *velocities;
    uint32_t steps;
    double (*clock_ms)(void);
    double step_ns[ROUNDS], loop_ns[ROUNDS]; /* for a body */
} fleet;

/* One thread is timed by its own clock, which other programs disturb less. */
static double thread_ms(void)
{
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec * 1e-6;
}

static scene load(const char *source)
{
    scene s;
    scree_error error;
    require(scene_load(&s, source, NULL, &error), &error);
    return s;
}

static scene_instance instantiate(const scene *s, uint32_t threads)
{
    scree_world_def def;
    scree_world_def_init(&def, sizeof def);
    def.threads = threads;
    scene_instance instance;
    check(scene_instantiate(s, &def, &instance, NULL));
    return instance;
}

static uint32_t count_moving(const scene *s)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < s->body_count; i++)
        count += s->bodies[i].def.type != SCREE_BODY_STATIC;
    return count;
}

/* The step alone, for each body that is awake, over the scene's whole run. */
static double time_pile(void)
{
    scene s = load("pile");
    scene_instance pile = instantiate(&s, 1);
    double ms = 0, bodies = 0;
    for (uint32_t i = 0; i < s.settings.steps; i++) {
        double start = thread_ms();
        check(scree_world_step(pile.world, s.settings.dt, NULL));
        ms += thread_ms() - start;
        scree_stats stats;
        scree_world_get_stats(pile.world, &stats, sizeof stats);
        bodies += stats.awake;
    }
    scene_instance_destroy(&pile);
    scene_free(&s);
    return 1e6 * ms / bodies;
}

static scree_push *draw_pushes(const task *t)
{
    scree_push *pushes = allocate((size_t)PUSH_FRAMES * COPIES, sizeof *pushes);
    unsigned short dice[3] = {1, 2, 3};
    for (scree_push *push = pushes; push < pushes + (size_t)PUSH_FRAMES * COPIES; push++) {
        push->linear.x = t->mean.linear.x + t->spread.linear.x * (float)(2 * erand48(dice) - 1);
        push->linear.y = t->mean.linear.y + t->spread.linear.y * (float)(2 * erand48(dice) - 1);
        push->angular = t->mean.angular + t->spread.angular * (float)(2 * erand48(dice) - 1);
    }
    return pushes;
}

static fleet launch(const scene_instance *start, uint32_t moving, const scree_push *pushes,
                    bool batched)
{
    fleet f = {.start = start, .moving = moving, .pushes = pushes};
    f.poses = allocate((size_t)COPIES * moving, sizeof *f.poses);
    f.velocities = allocate((size_t)COPIES * moving, sizeof *f.velocities);
    if (batched) {
        check(scree_batch_create(start->world, COPIES, &f.batch, NULL));
        return f;
    }
    check(scree_world_save(start->world, NULL, 0, &f.snapshot_size, NULL));
    f.snapshot = allocate(f.snapshot_size, 1);
    check(scree_world_save(start->world, f.snapshot, f.snapshot_size, &f.snapshot_size, NULL));
    f.worlds = allocate(COPIES, sizeof(scree_world *));
    for (uint32_t c = 0; c < COPIES; c++) {
        check(scree_world_create(NULL, &f.worlds[c], NULL));
        check(scree_world_restore(f.worlds[c], f.snapshot, f.snapshot_size, NULL));
    }
    return f;
}

static void scrap(fleet *f)
{
    scree_batch_destroy(f->batch);
    for (uint32_t c = 0; f->worlds && c < COPIES; c++)
        scree_world_destroy(f->worlds[c]);
    free((void *)f->worlds);
    free(f->snapshot);
    free(f->poses);
    free(f->velocities);
}

/* Episodes end at scattered times, as they do in training. */
static bool episode_ends(uint32_t copy, uint32_t step)
{
    return (copy * 2654435761U >> 16) % EPISODE == step % EPISODE;
}

/* Each resets, pushes, steps and reads, and returns the time of the step. */

static double advance_batch(fleet *f, const scree_push *pushes, float dt)
{
    uint8_t mask[COPIES];
    for (uint32_t c = 0; c < COPIES; c++)
        mask[c] = episode_ends(c, f->steps);
    const scree_body *bodies = f->start->bodies;
    const scree_strides one = {sizeof *pushes, 0};
    const scree_strides all = {f->moving * (uint32_t)sizeof *f->poses, sizeof *f->poses};
    check(scree_batch_reset(f->batch, mask, NULL));
    check(scree_batch_apply_forces(f->batch, NULL, bodies, 1, pushes, one, NULL));
    double start = f->clock_ms();
    check(scree_batch_step(f->batch, dt, NULL));
    double ms = f->clock_ms() - start;
    check(scree_batch_get_poses(f->batch, bodies, f->moving, f->poses, all, NULL));
    check(scree_batch_get_velocities(f->batch, bodies, f->moving, f->velocities, all, NULL));
    return ms;
}

static double advance_worlds(fleet *f, const scree_push *pushes, float dt)
{
    const scree_body *bodies = f->start->bodies;
    for (uint32_t c = 0; c < COPIES; c++) {
        if (episode_ends(c, f->steps))
            check(scree_world_restore(f->worlds[c], f->snapshot, f->snapshot_size, NULL));
        check(scree_body_apply_force(f->worlds[c], *bodies, pushes[c], NULL));
    }
    double start = f->clock_ms();
    check(scree_worlds_step(f->worlds, COPIES, dt, 1, NULL, NULL));
    double ms = f->clock_ms() - start;
    for (size_t c = 0; c < COPIES; c++) {
        check(scree_bodies_get_poses(f->worlds[c], bodies, sizeof *bodies, f->moving,
                                     f->poses + c * f->moving, sizeof *f->poses, NULL));
        check(scree_bodies_get_velocities(f->worlds[c], bodies, sizeof *bodies, f->moving,
                                          f->velocities + c * f->moving, sizeof *f->velocities,
                                          NULL));
    }
    return ms;
}

static void run_round(fleet *f, uint32_t round, uint32_t steps, float dt)
{
    double start = f->clock_ms(), step_ms = 0, to_ns = 1e6 / steps / COPIES / f->moving;
    for (uint32_t i = 0; i < steps; i++, f->steps++) {
        const scree_push *pushes = f->pushes + (size_t)(f->steps % PUSH_FRAMES) * COPIES;
        step_ms += f->batch ? advance_batch(f, pushes, dt) : advance_worlds(f, pushes, dt);
    }
    f->step_ns[round] = step_ms * to_ns;
    f->loop_ns[round] = (f->clock_ms() - start) * to_ns;
}

static double median(double *values)
{
    return quantile(values, ROUNDS, 0.5);
}

/* Alone, the batch on one thread runs for longer and by itself, which suits a profiler. */
static void report(const task *t, bool alone)
{
    char path[64];
    (void)snprintf(path, sizeof path, "bench/batch/%s.json", t->name);
    scene s = load(path);
    scene_instance one = instantiate(&s, 1), two = instantiate(&s, 2);
    scree_push *pushes = draw_pushes(t);
    uint32_t moving = count_moving(&s), count = alone ? 1 : 3;
    fleet fleets[3] = {0};
    for (uint32_t i = 0; i < count; i++) {
        fleets[i] = launch(i == 1 ? &two : &one, moving, pushes, i < 2);
        fleets[i].clock_ms = i == 1 ? now_ms : thread_ms;
        run_round(&fleets[i], 0, EPISODE, s.settings.dt);
    }
    double pile_ns[ROUNDS] = {0};
    for (uint32_t round = 0; round < ROUNDS; round++) {
        for (uint32_t i = 0; i < count; i++)
            run_round(&fleets[i], round, alone ? EPISODE : TIMED_STEPS, s.settings.dt);
        pile_ns[round] = alone ? 0 : time_pile();
    }
    double step = median(fleets->step_ns), loop = median(fleets->loop_ns), pile = median(pile_ns);
    printf("| %s | %u | %.0f | %.0f |", t->name, moving, step, loop);
    if (!alone) {
        if (memcmp(fleets[0].poses, fleets[2].poses, sizeof(scree_pose) * COPIES * moving) != 0)
            die(EXIT_FAILURE, "the batch of %s differs from the separate worlds", t->name);
        printf(" %.0f | %.2f | %.0f | %.0f |", pile, step / pile, median(fleets[1].step_ns),
               median(fleets[2].step_ns));
    }
    putchar('\n');
    for (uint32_t i = 0; i < count; i++)
        scrap(&fleets[i]);
    free(pushes);
    scene_instance_destroy(&one);
    scene_instance_destroy(&two);
    scene_free(&s);
}

int main(int argc, char **argv)
{
    (void)setvbuf(stdout, NULL, _IOLBF, 0);
    bool alone = argc > 1;
    printf("Nanoseconds for a moving body in a step of 4,096 copies; medians of %d runs.\n\n"
           "| World | Bodies | Batch | With resets, forces and reads |%s\n|---|--:|--:|--:|%s\n",
           ROUNDS, alone ? "" : " `pile` | Batch / `pile` | Two threads | Separate worlds |",
           alone ? "" : "--:|--:|--:|--:|");
    uint32_t reported = 0;
    for (size_t i = 0; i < sizeof TASKS / sizeof *TASKS; i++)
        if (!alone || strcmp(argv[1], TASKS[i].name) == 0) {
            report(&TASKS[i], alone);
            reported++;
        }
    if (!reported || argc > 2)
        die(EXIT_USAGE, "name one of cart-pole, lander, stack and car, or none for them all");
    return EXIT_SUCCESS;
}
