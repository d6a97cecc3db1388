/* One scene must give the same bits and the same events on every thread count, instruction set and
 * broad phase, whether or not it is saved and restored on the way. This is one translation unit
 * that needs nothing but libscree, so that it runs under emulators and ThreadSanitizer.
 *
 * usage: golden                     every variant
 *        golden THREADS             only that count, with the default kernels and broad phase
 *        golden THREADS isa NAME    with those kernels
 *        golden THREADS save FILE   and write the snapshot that is taken on the way
 *        golden THREADS load FILE   and go on from one that another system wrote */
#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier): for putenv */

#include "golden_bin.h"
#include "golden_record.h"
#include "golden_yard.h"

#include <inttypes.h>
#include <stdbool.h>

/* Any change to the step's arithmetic or to the order of events changes this. If every row that the
 * program prints agrees on a new value and the other tests pass, put that value here. */
static const uint64_t GOLDEN_HASH = 0x4346fa9143a85d00;

enum { RESTORE_STEP = 55, DISTURB_STEP = 60, STEPS = 90 };

typedef struct variant {
    uint32_t threads;
    scree_isa isa;
    scree_strategy broadphase;
    bool unbroken; /* by a restore */
    const char *save, *load;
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

static void exchange_snapshot(variant v, void *bytes, size_t size)
{
    FILE *file = v.save ? fopen(v.save, "wb") : fopen(v.load, "rb");
    if (!file || (v.save ? fwrite(bytes, 1, size, file) : fread(bytes, 1, size, file)) != size ||
        fclose(file) != 0) {
        perror("golden: the snapshot's file");
        exit(EXIT_FAILURE);
    }
}

/* A new world has nothing to go on but the snapshot. */
static scree_world *move_to_new_world(scree_world *old, variant v)
{
    uint64_t size;
    require(scree_world_save(old, NULL, 0, &size, &error));
    void *bytes = malloc((size_t)size);
    require(scree_world_save(old, bytes, size, &size, &error));
    scree_world_destroy(old);
    if (v.save || v.load)
        exchange_snapshot(v, bytes, (size_t)size);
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

/* Where systems would disagree about subnormal numbers: one body is damped all the way to rest, and
 * another has a subnormal position, which must survive. */
static bool comes_to_rest(variant v, record *r)
{
    scree_world_def def;
    scree_world_def_init(&def, sizeof def);
    def.gravity.y = 0;
    def.sleep = 0;
    def.isa = v.isa;
    scree_world *world = NULL;
    require(scree_world_create(&def, &world, &error));
    scree_shape_def shape = shape_of(
        world, (scree_geometry_def){.type = SCREE_GEOMETRY_CIRCLE, .radius = 0.5F}, PLAIN, 0);
    scree_body_def body;
    scree_body_def_init(&body, sizeof body);
    body.shapes = &shape;
    body.shape_count = 1;
    body.position = (scree_vec2){0x1p-140F, 10};
    scree_body still, damped;
    require(scree_body_create(world, &body, &still, &error));
    body.position.y = 0;
    body.velocity = (scree_vec2){3, -1};
    body.angular_velocity = 2;
    body.linear_damping = body.angular_damping = 10;
    require(scree_body_create(world, &body, &damped, &error));
    for (int i = 0; i < 1000; i++) {
        require(scree_world_step(world, 1.0F / 60, &error));
        fold(r, scree_world_hash(world));
    }
    scree_velocity end;
    require(scree_bodies_get_velocities(world, &damped, 0, 1, &end, sizeof end, &error));
    float x = position_of(world, still).x;
    scree_world_destroy(world);
    uint32_t bits[4];
    memcpy(bits, &end, sizeof end);
    memcpy(&bits[3], &x, sizeof x);
    return !(bits[0] | bits[1] | bits[2]) && bits[3] == 1 << (149 - 140);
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
    bool good = covers_everything(world, &y, &r, halfway.asleep);
    if (!comes_to_rest(v, &r)) {
        puts("a damped body has not come to rest, or a subnormal number was lost");
        good = false;
    }
    good &= r.hash == GOLDEN_HASH;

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

static variant variant_of(int argc, char **argv)
{
    variant v = {.threads = (uint32_t)strtoul(argv[1], NULL, 10)};
    if (argc < 4)
        return v;
    v.save = strcmp(argv[2], "save") == 0 ? argv[3] : NULL;
    v.load = strcmp(argv[2], "load") == 0 ? argv[3] : NULL;
    for (scree_isa isa = 0; scree_isa_name(isa); isa++)
        v.isa = strcmp(argv[3], scree_isa_name(isa)) == 0 ? isa : v.isa;
    return v;
}

int main(int argc, char **argv)
{
    /* Every thread takes part, however busy the machine is. */
    static char insist[] = "OMP_DYNAMIC=false";
    (void)putenv(insist);
    if (argc > 1)
        return matches(variant_of(argc, argv)) ? EXIT_SUCCESS : EXIT_FAILURE;
    static const uint32_t thread_counts[] = {1, 2, 3, 8};
    bool good = matches((variant){.threads = 1, .unbroken = true});
    for (scree_isa isa = SCREE_ISA_BASELINE; scree_isa_name(isa); isa++)
        for (size_t i = 0; i < sizeof thread_counts / sizeof *thread_counts; i++)
            good &= matches((variant){.threads = thread_counts[i], .isa = isa});
    for (scree_strategy other = SCREE_STRATEGY_HYBRID + 1; scree_strategy_name(other); other++)
        good &= matches((variant){.threads = 2, .broadphase = other});
    return good ? EXIT_SUCCESS : EXIT_FAILURE;
}
