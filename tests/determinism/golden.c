/* One scene must give the same bits and the same events on every thread count, instruction set and
 * broad phase, whether or not it is saved and restored on the way. This is one translation unit
 * that needs nothing but libscree, so that it runs under emulators and ThreadSanitizer.
 *
 * usage: golden [THREADS]    with THREADS, only that count and the default broad phase are tried */
#include "golden_bin.h"
#include "golden_record.h"
#include "golden_yard.h"

#include <inttypes.h>
#include <stdbool.h>

/* Any change to the step's arithmetic or to the order of events changes this. If every row that the
 * program prints agrees on a new value and the other tests pass, put that value here. */
static const uint64_t GOLDEN_HASH = 0xf8ee71bbb36619ee;

enum { RESTORE_STEP = 55, DISTURB_STEP = 60, STEPS = 90 };

typedef struct variant {
    uint32_t threads;
    scree_isa isa;
    scree_strategy broadphase;
    bool unbroken; /* by a restore */
} variant;

static scree_status create_world(variant v, scree_world **world)
{
    scree_world_def def;
    scree_world_def_init(&def, sizeof def);
    def.sleep_events = 1;
    def.threads = v.threads;
    def.isa = v.isa;
    def.broadphase = v.broadphase;
    return scree_world_create(&def, world, &error);
}

/* A new world has nothing to go on but the snapshot. */
static scree_world *move_to_new_world(scree_world *old, variant v)
{
    uint64_t size;
    require(scree_world_save(old, NULL, 0, &size, &error));
    void *bytes = malloc(size);
    require(scree_world_save(old, bytes, size, &size, &error));
    scree_world_destroy(old);
    scree_world *world = NULL;
    require(create_world(v, &world));
    require(scree_world_restore(world, bytes, size, &error));
    free(bytes);
    return world;
}

static scree_vec2 position_of(const scree_world *world, scree_body body)
{
    scree_pose pose;
    require(scree_body_get_pose(world, body, &pose, &error));
    return pose.position;
}

/* A hash says nothing of the parts of the step that the scene failed to reach. */
static bool covers_everything(const scree_world *world, const yard *y, const record *r,
                              uint32_t asleep_at_restore)
{
    bool stopped = true, landed = true;
    for (int i = 0; i < BULLETS; i++)
        stopped &= position_of(world, y->bullets[i]).x < WALL_X;
    for (int i = 0; i < JUMPERS; i++)
        landed &= position_of(world, y->jumpers[i]).y > PLATFORM_Y;
    const struct {
        const char *name;
        bool happened;
    } features[] = {
        {"bullets stopped by a thin wall", stopped},
        {"a bullet that hits a moving body", r->hits[BULLET][PLANK] > 0},
        {"a bullet that crosses a sensor", r->bullets_sensed > 0},
        {"a hit on a chain", r->hits[CHAIN][PLAIN] > 0},
        {"a concave body on a chain", r->begins[CHAIN][CONCAVE] > 0},
        {"a concave body on concave ground", r->begins[BOWL][CONCAVE] > 0},
        {"a body on flush tiles", r->begins[TILE][PLAIN] > 0},
        {"a body on a conveyor", r->begins[CONVEYOR][PLAIN] > 0},
        {"jumps through a one-way platform", landed && r->begins[ONE_WAY][PLAIN] >= JUMPERS},
        {"a contact that ends", r->events[SCREE_EVENT_END] > 0},
        {"a sensor entered and left", r->events[SCREE_EVENT_ENTER] && r->events[SCREE_EVENT_LEAVE]},
        {"a broken joint", r->broken_joints > 0},
        {"sleepers at the restore", asleep_at_restore >= STACKS * STACK_HEIGHT},
        {"a sleeper that is struck", r->begins[SLEEPER][BALL] > 0},
        {"three stacks that wake", r->events[SCREE_EVENT_WOKE] >= 3 * STACK_HEIGHT - 1},
    };
    bool all = true;
    for (size_t i = 0; i < sizeof features / sizeof *features; i++) {
        if (!features[i].happened)
            printf("the scene lacks %s\n", features[i].name);
        all &= features[i].happened;
    }
    return all;
}

static bool matches(variant v)
{
    scree_world *world = NULL;
    scree_status status = create_world(v, &world);
    if (status == SCREE_UNSUPPORTED && v.isa > SCREE_ISA_BASELINE) {
        printf("skipped: %s\n", error.message);
        return true;
    }
    require(status);
    add_bin(world);
    yard y = add_yard(world);
    record r = {.hash = 0xcbf29ce484222325};
    scree_stats halfway = {0};
    for (int i = 0; i < STEPS; i++) {
        if (i == RESTORE_STEP) {
            scree_world_get_stats(world, &halfway, sizeof halfway);
            world = v.unbroken ? world : move_to_new_world(world, v);
        }
        if (i == DISTURB_STEP)
            disturb_stacks(world, &y);
        require(scree_world_step(world, 1.0F / 60, &error));
        record_step(&r, world);
    }
    uint64_t motion = scree_world_hash(world);
    fold(&r, motion);
    bool good = covers_everything(world, &y, &r, halfway.asleep) && r.hash == GOLDEN_HASH;

    scree_stats stats;
    scree_world_get_stats(world, &stats, sizeof stats);
    scree_world_destroy(world);
    /* Without real workers and contacts between tiles, agreement would prove little. */
    good &= stats.workers == v.threads && stats.seams > 0 && stats.broadphase == v.broadphase &&
            (v.isa == SCREE_ISA_AUTO || stats.isa == v.isa);
    printf("0x%016" PRIx64 "  motion alone %016" PRIx64 ", %u of %u workers, %s, %s, %s: %s\n",
           r.hash, motion, stats.workers, v.threads, scree_isa_name(stats.isa),
           scree_strategy_name(v.broadphase), v.unbroken ? "unbroken" : "restored",
           good ? "ok" : "WRONG");
    return good;
}

int main(int argc, char **argv)
{
    /* Every thread takes part, however busy the machine is. */
    (void)setenv("OMP_DYNAMIC", "false", 1);
    if (argc > 1) {
        uint32_t threads = (uint32_t)strtoul(argv[1], NULL, 10);
        return matches((variant){.threads = threads}) ? EXIT_SUCCESS : EXIT_FAILURE;
    }
    static const uint32_t thread_counts[] = {1, 2, 3, 8};
    bool good = matches((variant){.threads = 1, .unbroken = true});
    for (scree_isa isa = SCREE_ISA_BASELINE; scree_isa_name(isa); isa++)
        for (size_t i = 0; i < sizeof thread_counts / sizeof *thread_counts; i++)
            good &= matches((variant){.threads = thread_counts[i], .isa = isa});
    for (scree_strategy other = SCREE_STRATEGY_HYBRID + 1; scree_strategy_name(other); other++)
        good &= matches((variant){.threads = 2, .broadphase = other});
    return good ? EXIT_SUCCESS : EXIT_FAILURE;
}
