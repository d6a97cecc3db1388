/* A horde closes on a gun, which answers with a stream of shots. Each frame is a few array calls
 * that read and write the game's own structs. */
#include "common.h"

#include <math.h>

enum { ENEMIES = 2000, VOLLEY = 10, SHOT_LIFE = 30, FRAMES = 120, MAX_HITS = 1024 };
enum { ENEMY = 1, SHOT = 2 };

static struct enemy {
    scree_body body;
    scree_pose pose;
    scree_velocity steering;
    int wounds;
} enemies[ENEMIES];

static scree_body_def round_body(scree_world *world, scree_shape_def *shape, float radius)
{
    scree_shape_def_init(shape, sizeof *shape);
    check(scree_geometry_create_circle(world, radius, &shape->geometry, &error));
    scree_body_def def;
    scree_body_def_init(&def, sizeof def);
    def.shapes = shape;
    def.shape_count = 1;
    return def;
}

/* Successive directions are a golden angle apart, which spreads them evenly. */
static scree_vec2 spiral(int turn, float radius)
{
    return (scree_vec2){radius * cosf(2.39996F * (float)turn),
                        radius * sinf(2.39996F * (float)turn)};
}

static void spawn_enemies(scree_world *world)
{
    static scree_body_def defs[ENEMIES];
    scree_shape_def shape;
    scree_body_def def = round_body(world, &shape, 0.4F);
    for (int i = 0; i < ENEMIES; i++) {
        defs[i] = def;
        defs[i].position = enemies[i].pose.position = spiral(i, sqrtf(100 + 0.5F * (float)i));
        defs[i].tag = (uint64_t)i;
    }
    check(scree_bodies_create(world, defs, ENEMIES, &enemies->body, sizeof *enemies, &error));
}

static void steer(scree_world *world)
{
    for (struct enemy *e = enemies; e < enemies + ENEMIES; e++) {
        scree_vec2 at = e->pose.position;
        float pace = -2 / hypotf(at.x, at.y);
        e->steering.linear = (scree_vec2){pace * at.x, pace * at.y};
    }
    check(scree_bodies_set_velocities(world, &enemies->body, sizeof *enemies, ENEMIES,
                                      &enemies->steering, sizeof *enemies, &error));
}

/* Each volley takes the place of the oldest. */
static void fire(scree_world *world, scree_body_def shot, int frame)
{
    static scree_body shots[SHOT_LIFE][VOLLEY];
    scree_body *volley = shots[frame % SHOT_LIFE];
    if (frame >= SHOT_LIFE)
        check(scree_bodies_destroy(world, volley, sizeof *volley, VOLLEY, &error));
    scree_body_def defs[VOLLEY];
    for (int i = 0; i < VOLLEY; i++) {
        defs[i] = shot;
        defs[i].velocity = spiral(frame * VOLLEY + i, 60);
    }
    check(scree_bodies_create(world, defs, VOLLEY, volley, sizeof *volley, &error));
}

static void wound(const scree_world *world)
{
    static scree_hit_event hits[MAX_HITS];
    uint32_t count = scree_world_get_hit_events(world, hits, sizeof *hits, MAX_HITS);
    for (uint32_t i = 0; i < count && i < MAX_HITS; i++) {
        scree_party victim = hits[i].a.shape_tag == SHOT ? hits[i].b : hits[i].a;
        enemies[victim.body_tag].wounds++;
    }
}

int main(void)
{
    scree_world_def def;
    scree_world_def_init(&def, sizeof def);
    def.gravity = (scree_vec2){0, 0};
    scree_world *world = NULL;
    check(scree_world_create(&def, &world, &error));
    spawn_enemies(world);

    scree_shape_def pellet;
    scree_body_def shot = round_body(world, &pellet, 0.1F);
    shot.flags = SCREE_BODY_BULLET;
    pellet.category = pellet.tag = SHOT;
    pellet.mask = ENEMY;
    pellet.flags = SCREE_SHAPE_HIT_EVENTS;

    for (int frame = 0; frame < FRAMES; frame++) {
        fire(world, shot, frame);
        steer(world);
        check(scree_world_step(world, DT, &error));
        wound(world);
        check(scree_bodies_get_poses(world, &enemies->body, sizeof *enemies, ENEMIES,
                                     &enemies->pose, sizeof *enemies, &error));
    }
    scree_world_destroy(world);

    int front = 0, rear = 0;
    for (int i = 0; i < ENEMIES; i++)
        *(i < ENEMIES / 2 ? &front : &rear) += enemies[i].wounds;
    printf("%d wounds in the front half, and %d in the rear\n", front, rear);
    /* The gun is surrounded, so every shot that has had time to arrive has hit. */
    return front >= VOLLEY * (FRAMES - SHOT_LIFE) && rear == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
