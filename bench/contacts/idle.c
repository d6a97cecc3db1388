/* What a great many idle bodies add to the step of a few that are awake. */
#include "contacts.h"
#include "reader.h"

#include <math.h>

/* The awake bodies stay within this distance of the origin, along each axis. */
static const double CLEARING = 40;

enum { TURNS = 31, STEPS_PER_TURN = 8 };

/* Calls `fill` for `count` square plots, ring after ring around the clearing. */
static void surround(scree_world *world, uint32_t count, double plot, scree_body_def def,
                     void (*fill)(scree_world *world, scree_body_def def, double x, double y))
{
    for (int ring = (int)ceil(CLEARING / plot) + 1; count > 0; ring++)
        for (int i = 0; i < 8 * ring && count > 0; i++, count--) {
            int along = i % (2 * ring) - ring;
            const int sides[4][2] = {
                {along, -ring}, {ring, along}, {-along, ring}, {-ring, -along}};
            const int *site = sides[i / (2 * ring)];
            fill(world, def, site[0] * plot, site[1] * plot);
        }
}

static void fill_with_one(scree_world *world, scree_body_def def, double x, double y)
{
    add_at(world, def, x, y);
}

/* Four boxes on a fixed one. */
static void fill_with_stack(scree_world *world, scree_body_def def, double x, double y)
{
    for (int i = 0; i < 5; i++) {
        def.type = i ? SCREE_BODY_DYNAMIC : SCREE_BODY_STATIC;
        add_at(world, def, x, y + 0.5 * i);
    }
}

/* Five links that hang from the fixed world. */
static void fill_with_chain(scree_world *world, scree_body_def def, double x, double y)
{
    scree_joint_def joint;
    scree_joint_def_init(&joint, sizeof joint);
    joint.flags = SCREE_JOINT_IN_WORLD;
    for (int i = 0; i < 5; i++) {
        joint.body_a = joint.body_b;
        joint.body_b = add_at(world, def, x, y - 0.5 * i);
        joint.anchor_a = joint.anchor_b = (scree_vec2){(float)x, (float)(y + 0.25 - 0.5 * i)};
        check(scree_joint_create(world, &joint, NULL, &error));
    }
}

/* Each of these returns how many of its bodies will fall asleep. */

static uint32_t add_sleepers(scree_world *world)
{
    scree_shape_def box = box_of(world, 0.5F, 0.5F, SCREE_SHAPE_CONTACT_EVENTS);
    surround(world, 25000, 3, body_of(SCREE_BODY_DYNAMIC, &box), fill_with_stack);
    return 100000;
}

static uint32_t add_tiles(scree_world *world)
{
    scree_shape_def tile = box_of(world, 1, 1, 0), sensor = box_of(world, 4, 4, SCREE_SHAPE_SENSOR);
    surround(world, 1000000, 1, body_of(SCREE_BODY_STATIC, &tile), fill_with_one);
    add_at(world, body_of(SCREE_BODY_STATIC, &sensor), 0, 0);
    return 0;
}

static uint32_t add_sensors(scree_world *world)
{
    scree_shape_def sensor = box_of(world, 1, 1, SCREE_SHAPE_SENSOR);
    surround(world, 100000, 2, body_of(SCREE_BODY_STATIC, &sensor), fill_with_one);
    return 0;
}

static uint32_t add_joints(scree_world *world)
{
    scree_shape_def link = box_of(world, 0.2F, 0.4F, 0);
    surround(world, 50000, 3, body_of(SCREE_BODY_DYNAMIC, &link), fill_with_chain);
    return 250000;
}

typedef struct crowd {
    const char *name;
    uint32_t (*add)(scree_world *world);
    bool replaces, reads; /* what is done at each step, with the idle bodies and without */
} crowd;

typedef struct game {
    const crowd *crowd;
    reader awake;
    scree_shape_def shape; /* of the body that is replaced */
    scree_body replaced;
} game;

static scree_body add_replaceable(game *g)
{
    return add_at(g->awake.world, body_of(SCREE_BODY_DYNAMIC, &g->shape), 0, CLEARING - 2);
}

static double play(void *context)
{
    game *g = context;
    double start = now_ms();
    for (int i = 0; i < STEPS_PER_TURN; i++) {
        if (g->crowd->replaces) {
            if (g->replaced.id)
                check(scree_body_destroy(g->awake.world, g->replaced, &error));
            g->replaced = add_replaceable(g);
        }
        run_steps(g->awake.world, 1);
        if (g->crowd->reads)
            read_in_one_call(&g->awake);
    }
    return (now_ms() - start) / STEPS_PER_TURN;
}

static scree_world *two_boxes(void)
{
    scree_world *world = empty_world();
    scree_shape_def box = box_of(world, 1, 1, 0);
    add_at(world, body_of(SCREE_BODY_STATIC, &box), 0, -1);
    scree_body_def def = body_of(SCREE_BODY_DYNAMIC, &box);
    def.flags = SCREE_BODY_NEVER_SLEEP;
    add_at(world, def, 0, 0);
    add_at(world, def, 0, 1);
    return world;
}

static scree_world *drum(void)
{
    return load_world("drum", 2000);
}

/* The milliseconds of a step without the idle bodies, and with them. */
static void time_both(const crowd *c, scree_world *(*make_awake)(void), double ms[2])
{
    game games[2];
    trial trials[2];
    for (int i = 0; i < 2; i++) {
        scree_world *world = make_awake();
        uint32_t count;
        scree_body *bodies = dynamic_bodies(world, &count);
        games[i] = (game){c, reader_open(world, bodies, count), box_of(world, 1, 1, 0), {0}};
        let_sleep(world, i ? c->add(world) : 0);
        trials[i] = (trial){play, &games[i], 0};
    }
    take_turns(trials, 2, TURNS);
    for (int i = 0; i < 2; i++) {
        ms[i] = trials[i].ms;
        scree_world_destroy(games[i].awake.world);
        reader_close(&games[i].awake);
    }
}

void report_idle(void)
{
    static const crowd crowds[] = {
        {"100,000 sleepers with contact events", add_sleepers, false, false},
        {"The same; the awake bodies' touches are read", add_sleepers, false, true},
        {"1,000,000 static tiles and a sensor", add_tiles, false, false},
        {"100,000 static sensors", add_sensors, false, false},
        {"250,000 sleeping joints; a body is replaced", add_joints, true, false},
    };
    puts("A step of awake bodies, in ms, without idle ones and with them:\n\n"
         "| Idle | 2 awake, without | With | 2,000 awake, without | With | Added |\n"
         "|---|--:|--:|--:|--:|--:|");
    for (const crowd *c = crowds; c < crowds + COUNT(crowds); c++) {
        double few[2], many[2];
        time_both(c, two_boxes, few);
        time_both(c, drum, many);
        printf("| %s | %.4f | %.4f | %.3f | %.3f | %+.0f%% |\n", c->name, few[0], few[1], many[0],
               many[1], 100 * (many[1] / many[0] - 1));
    }
}
