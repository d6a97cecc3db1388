/* One scene must end in the same bits on every thread count, instruction set and broad phase.
 * This needs nothing but libscree, so that it runs under emulators and ThreadSanitizer.
 *
 * usage: golden [THREADS]    with THREADS, only that count and the default broad phase are tried */
#include <inttypes.h>
#include <scree/scree.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

/* Any change to the step's arithmetic changes this. If every row that the program prints agrees on
 * a new value and the other tests pass, put that value here. */
static const uint64_t GOLDEN_HASH = 0x54f816479d0de20e;

enum { COLUMNS = 100, ROWS = 25, STEPS = 90, KINDS = 9 };

static scree_error error;

static void require(scree_status status)
{
    if (status != SCREE_OK) {
        fprintf(stderr, "golden: %s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

/* In [-1, 1), and exact in a float. */
static float next_random(uint32_t *seed)
{
    *seed = *seed * 1664525U + 1013904223U;
    return (float)(*seed >> 16) / 32768 - 1;
}

static void make_outlines(scree_world *world, scree_geometry outlines[KINDS])
{
    static const scree_vec2 kite[] = {{-0.5F, 0}, {0.1F, -0.3F}, {0.4F, 0}, {0.2F, 0.35F}};
    static const scree_geometry_def kinds[KINDS] = {
        {.type = SCREE_GEOMETRY_CIRCLE, .radius = 0.45F},
        {.type = SCREE_GEOMETRY_BOX, .width = 0.8F, .height = 0.6F},
        {.type = SCREE_GEOMETRY_BOX, .width = 0.5F, .height = 0.4F, .round = 0.1F},
        {.type = SCREE_GEOMETRY_CAPSULE, .length = 0.5F, .radius = 0.25F},
        {.type = SCREE_GEOMETRY_REGULAR, .sides = 3, .radius = 0.5F},
        {.type = SCREE_GEOMETRY_REGULAR, .sides = 7, .radius = 0.5F},
        {.type = SCREE_GEOMETRY_REGULAR, .sides = 12, .radius = 0.45F},
        {.type = SCREE_GEOMETRY_POLYGON, .points = kite, .point_count = 4},
        {.type = SCREE_GEOMETRY_BOX,
         .width = 0.6F,
         .height = 0.2F,
         .offset = {0, 0.2F},
         .angle = 1},
    };
    for (int i = 0; i < KINDS; i++) {
        scree_geometry_def def = kinds[i];
        def.size = sizeof def;
        require(scree_geometry_create(world, &def, &outlines[i], &error));
    }
}

static void add_slab(scree_world *world, scree_vec2 position, scree_vec2 size, float spin)
{
    scree_shape_def shape;
    scree_shape_def_init(&shape, sizeof shape);
    require(scree_geometry_create_box(world, size.x, size.y, &shape.geometry, &error));
    scree_body_def def;
    scree_body_def_init(&def, sizeof def);
    def.type = spin == 0 ? SCREE_BODY_STATIC : SCREE_BODY_KINEMATIC;
    def.position = position;
    def.angular_velocity = spin;
    def.shapes = &shape;
    def.shape_count = 1;
    require(scree_body_create(world, &def, NULL, &error));
}

static scree_body add_grain(scree_world *world, const scree_geometry outlines[KINDS], int index,
                            uint32_t *seed)
{
    scree_shape_def shapes[2];
    for (int i = 0; i < 2; i++) {
        scree_shape_def_init(&shapes[i], sizeof *shapes);
        shapes[i].geometry = outlines[(index + 4 * i) % KINDS];
        shapes[i].density = (float)(1 + index % 4);
        shapes[i].restitution = index % 5 == 0 ? 0.7F : 0;
        shapes[i].static_friction = index % 7 < 3 ? 0.9F : 0;
    }
    scree_body_def def;
    scree_body_def_init(&def, sizeof def);
    int row = index / COLUMNS;
    def.position = (scree_vec2){(float)(index % COLUMNS) - 49.5F, (float)row + 0.6F};
    def.angle = 3 * next_random(seed);
    def.velocity.x = 2 * next_random(seed);
    def.velocity.y = next_random(seed) - 3;
    def.linear_damping = index % 13 == 0 ? 0.5F : 0;
    def.angular_damping = index % 17 == 0 ? 0.5F : 0;
    def.flags = index % 19 == 0 ? SCREE_BODY_FIXED_ROTATION : 0;
    def.shapes = shapes;
    def.shape_count = index % 11 == 0 ? 2 : 1;
    scree_body body;
    require(scree_body_create(world, &def, &body, &error));
    return body;
}

/* Every type in turn, with and without springs, motors, limits and a breaking point. */
static void add_joint(scree_world *world, scree_body a, scree_body b, int index)
{
    scree_joint_def def;
    scree_joint_def_init(&def, sizeof def);
    def.type = index % (SCREE_JOINT_TARGET + 1);
    def.body_a = a;
    def.body_b = b;
    def.flags = SCREE_JOINT_IN_WORLD | (index % 5 == 0 ? SCREE_JOINT_COLLIDE : 0);
    scree_pose pose;
    require(scree_body_get_pose(world, b, &pose, &error));
    def.anchor_a = def.anchor_b = pose.position;
    def.anchor_a.x -= def.type == SCREE_JOINT_DISTANCE ? 1 : 0;
    def.break_force = index % 13 == 0 ? 30 : def.break_force;
    if (index % 7 < 3) {
        def.linear.hertz = def.angular.hertz = 3;
        def.linear.damping_ratio = 0.5F;
    }
    if (index % 11 < 4) {
        def.linear.motor_force = def.angular.motor_force = 2;
        def.angular.motor_speed = 1;
        def.angular.lower = -0.5F;
        def.angular.upper = 0.5F;
        def.linear.upper = 1.2F;
    }
    require(scree_joint_create(world, &def, NULL, &error));
}

/* Mixed grains fall into a bin, where a paddle stirs them. Some rows are joined from wall to
 * wall, and so across tiles. */
static void populate(scree_world *world)
{
    add_slab(world, (scree_vec2){0, -1}, (scree_vec2){124, 2}, 0);
    add_slab(world, (scree_vec2){-51.5F, 20}, (scree_vec2){2, 40}, 0);
    add_slab(world, (scree_vec2){61, 20}, (scree_vec2){2, 40}, 0);
    add_slab(world, (scree_vec2){53, 6}, (scree_vec2){0.5F, 11}, 2);
    scree_geometry outlines[KINDS];
    make_outlines(world, outlines);
    uint32_t seed = 1;
    scree_body last = {0};
    for (int i = 0; i < COLUMNS * ROWS; i++) {
        scree_body grain = add_grain(world, outlines, i, &seed);
        if (i / COLUMNS % 6 == 0)
            add_joint(world, i % COLUMNS ? last : (scree_body){0}, grain, i);
        last = grain;
    }
}

static bool matches(uint32_t threads, scree_isa isa, scree_strategy broadphase)
{
    scree_world_def def;
    scree_world_def_init(&def, sizeof def);
    def.threads = threads;
    def.isa = isa;
    def.broadphase = broadphase;
    scree_world *world = NULL;
    scree_status status = scree_world_create(&def, &world, &error);
    if (status == SCREE_UNSUPPORTED && isa > SCREE_ISA_BASELINE) {
        printf("skipped: %s\n", error.message);
        return true;
    }
    require(status);
    populate(world);
    for (int i = 0; i < STEPS; i++)
        require(scree_world_step(world, 1.0F / 60, &error));

    uint64_t hash = scree_world_hash(world);
    scree_stats stats;
    scree_world_get_stats(world, &stats, sizeof stats);
    scree_world_destroy(world);
    /* Without real workers and seams between tiles, agreement would prove little. */
    bool good = hash == GOLDEN_HASH && stats.workers == threads && stats.seams > 0 &&
                stats.broadphase == broadphase && (isa == SCREE_ISA_AUTO || stats.isa == isa);
    printf("0x%016" PRIx64 "  %u of %u workers, %s, %s, %u contacts, %u seams: %s\n", hash,
           stats.workers, threads, scree_isa_name(stats.isa), scree_strategy_name(broadphase),
           stats.contacts, stats.seams, good ? "ok" : "WRONG");
    return good;
}

int main(int argc, char **argv)
{
    if (argc > 1) {
        uint32_t threads = (uint32_t)strtoul(argv[1], NULL, 10);
        return matches(threads, SCREE_ISA_AUTO, SCREE_STRATEGY_HYBRID) ? EXIT_SUCCESS
                                                                       : EXIT_FAILURE;
    }
    static const uint32_t thread_counts[] = {1, 2, 3, 8};
    bool good = true;
    for (scree_isa isa = SCREE_ISA_BASELINE; scree_isa_name(isa); isa++)
        for (size_t i = 0; i < sizeof thread_counts / sizeof *thread_counts; i++)
            good &= matches(thread_counts[i], isa, SCREE_STRATEGY_HYBRID);
    for (scree_strategy other = SCREE_STRATEGY_HYBRID + 1; scree_strategy_name(other); other++)
        good &= matches(2, SCREE_ISA_AUTO, other);
    return good ? EXIT_SUCCESS : EXIT_FAILURE;
}
