/* What a game or a server pays: a horde's frame, snapshots for rollback, and many small worlds. */
#include "check.h"
#include "horde.h"

#include "scene/scene.h"

#include <string.h>

enum { FRAMES = 40 };

static double median(double *ms)
{
    return quantile(ms, FRAMES, 0.5);
}

static double lap(double *mark)
{
    double last = *mark;
    *mark = now_ms();
    return *mark - last;
}

enum { PILE = 10000, ROOM = 1024 * PILE };

/* Each round restores the oldest of a ring of snapshots, steps, and saves over it. memcpy then does
 * the same with a ring of its own: from cold memory to warm, and from warm to cold. */
static void time_snapshots(scree_world *world, const char *name, size_t slots, int steps)
{
    if (slots == 0)
        die(EXIT_FAILURE, "a ring needs a slot");
    char(*ring)[ROOM] = allocate(2 * slots + 1, ROOM);
    char(*copies)[ROOM] = ring + slots, *live = copies[slots];
    memset(ring, 1, (2 * slots + 1) * sizeof *ring);
    uint64_t *size = allocate(slots, sizeof *size);
    for (size_t i = 0; i < slots; i++)
        check(scree_world_save(world, ring[i], ROOM, &size[i], NULL));

    double save[FRAMES], restore[FRAMES], copy_out[FRAMES], copy_in[FRAMES];
    for (size_t frame = 0; frame < FRAMES; frame++) {
        size_t oldest = frame % slots;
        double mark = now_ms();
        check(scree_world_restore(world, ring[oldest], size[oldest], NULL));
        restore[frame] = lap(&mark);
        for (int i = 0; i < steps; i++)
            check(scree_world_step(world, DT, NULL));
        lap(&mark);
        check(scree_world_save(world, ring[oldest], ROOM, &size[oldest], NULL));
        save[frame] = lap(&mark);
        memcpy(live, copies[(oldest + 1) % slots], size[oldest]);
        copy_in[frame] = lap(&mark);
        memcpy(copies[oldest], live, size[oldest]);
        copy_out[frame] = lap(&mark);
    }
    printf("%-12s %10.0f %9.2f %9.1f %12.2f %9.1f\n", name, (double)size[0] / PILE, median(save),
           median(save) / median(copy_out), median(restore), median(restore) / median(copy_in));
    free(size);
    free(ring);
}

static void bench_rollback(void)
{
    enum { SETTLING = 300, REWIND = 8 };
    scene pile;
    scene_instance instance;
    check(scene_load(&pile, "pile", &(scene_choices){.bodies = PILE, .seed = 1}, NULL));
    pile.settings.sleep = false;
    check(scene_instantiate(&pile, NULL, &instance, NULL));
    for (int i = 0; i < SETTLING; i++)
        check(scree_world_step(instance.world, DT, NULL));
    puts("rollback     bytes/body  save, ms  / memcpy  restore, ms  / memcpy");
    time_snapshots(instance.world, "rewinding 8", REWIND + 1, REWIND);
    time_snapshots(instance.world, "in cache", 1, 0);
    scene_instance_destroy(&instance);
    scene_free(&pile);
}

static scree_world *sleepless_world(uint32_t threads)
{
    scree_world_def def;
    scree_world_def_init(&def, sizeof def);
    def.sleep = 0;
    def.threads = threads;
    scree_world *world = NULL;
    check(scree_world_create(&def, &world, NULL));
    return world;
}

/* A floor, and a wall of 49 bricks with its courses staggered. */
static void add_room(scree_world *world, int room)
{
    enum { SIDE = 7 };
    div_t cell = div(room, 32);
    scree_shape_def shape;
    scree_shape_def_init(&shape, sizeof shape);
    scree_body_def def;
    scree_body_def_init(&def, sizeof def);
    def.shapes = &shape;
    def.shape_count = 1;
    def.type = SCREE_BODY_STATIC;
    scree_vec2 origin = def.position = (scree_vec2){20 * (float)cell.rem, 20 * (float)cell.quot};
    check(scree_geometry_create_box(world, 18, 1, &shape.geometry, NULL));
    check(scree_body_create(world, &def, &(scree_body){0}, NULL));
    def.type = SCREE_BODY_DYNAMIC;
    check(scree_geometry_create_box(world, 1, 1, &shape.geometry, NULL));
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++) {
            def.position.x = origin.x + 1.1F * (float)(column - 3) + 0.25F * (float)(row % 2);
            def.position.y = origin.y + (float)(row + 1);
            check(scree_body_create(world, &def, &(scree_body){0}, NULL));
        }
}

static double kilobytes(const scree_world *world)
{
    scree_stats stats;
    scree_world_get_stats(world, &stats, sizeof stats);
    return (double)stats.memory_bytes / 1000;
}

static void bench_worlds(void)
{
    enum { WORLDS = 1000, WARM_UP = 20 };
    puts("threads  1,000 worlds, ms  one world, ms  ratio  KB empty  KB each");
    for (uint32_t threads = 1; threads <= 2; threads++) {
        scree_world *one = sleepless_world(threads), *many[WORLDS];
        double empty = kilobytes(one), apart[FRAMES], together[FRAMES], held = 0;
        for (int i = 0; i < WORLDS; i++) {
            many[i] = sleepless_world(1);
            add_room(many[i], i);
            add_room(one, i);
        }
        for (int frame = 0; frame < WARM_UP + FRAMES; frame++) {
            double began = now_ms();
            check(scree_worlds_step(many, WORLDS, DT, threads, NULL, NULL));
            double between = now_ms();
            check(scree_world_step(one, DT, NULL));
            together[frame % FRAMES] = now_ms() - between;
            apart[frame % FRAMES] = between - began;
        }
        for (int i = 0; i < WORLDS; i++) {
            held += kilobytes(many[i]);
            scree_world_destroy(many[i]);
        }
        scree_world_destroy(one);
        printf("%7u %17.2f %14.2f %6.2f %9.1f %8.1f\n", threads, median(apart), median(together),
               median(apart) / median(together), empty, held / WORLDS);
    }
}

int main(int argc, char **argv)
{
    static const bench_part parts[] = {
        {"horde", bench_horde}, {"rollback", bench_rollback}, {"worlds", bench_worlds}, {0}};
    return run_parts(parts, argc, argv);
}
