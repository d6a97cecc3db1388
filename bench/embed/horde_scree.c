#include "check.h"
#include "horde.h"

typedef struct game {
    scree_world *world;
    scree_shape_def enemy, shot;
    scree_body_def defs[ENEMIES];
    scree_hit_event hits[ACTORS];
} game;

static void *open_game(uint32_t threads)
{
    game *g = allocate(1, sizeof *g);
    scree_world_def def;
    scree_world_def_init(&def, sizeof def);
    def.gravity = (scree_vec2){0, 0};
    def.threads = threads;
    check(scree_world_create(&def, &g->world, NULL));
    scree_shape_def_init(&g->enemy, sizeof g->enemy);
    g->shot = g->enemy;
    g->shot.category = 2;
    g->shot.mask = 1;
    g->shot.flags = SCREE_SHAPE_HIT_EVENTS;
    check(scree_geometry_create_circle(g->world, ENEMY_RADIUS, &g->enemy.geometry, NULL));
    check(scree_geometry_create_circle(g->world, SHOT_RADIUS, &g->shot.geometry, NULL));
    return g;
}

static scree_body *bodies_of(actor *actors)
{
    return (scree_body *)&actors->handle;
}

static void spawn(void *context, actor *actors, uint32_t first, uint32_t count)
{
    game *g = context;
    scree_body_def def;
    scree_body_def_init(&def, sizeof def);
    def.shapes = first < ENEMIES ? &g->enemy : &g->shot;
    def.shape_count = 1;
    for (uint32_t i = 0; i < count; i++) {
        def.position = actors[first + i].at.position;
        def.velocity = actors[first + i].velocity.linear;
        def.tag = first + i;
        g->defs[i] = def;
    }
    check(scree_bodies_create(g->world, g->defs, count, bodies_of(actors + first), sizeof *actors,
                              NULL));
}

static void remove_actors(void *context, actor *actors, uint32_t first, uint32_t count)
{
    game *g = context;
    check(scree_bodies_destroy(g->world, bodies_of(actors + first), sizeof *actors, count, NULL));
}

static void advance(void *context, actor *actors)
{
    game *g = context;
    check(scree_bodies_set_velocities(g->world, bodies_of(actors), sizeof *actors, ENEMIES,
                                      &actors->velocity, sizeof *actors, NULL));
    check(scree_world_step(g->world, DT, NULL));
    uint32_t count = scree_world_get_hit_events(g->world, g->hits, sizeof *g->hits, ACTORS);
    for (uint32_t i = 0; i < count && i < ACTORS; i++) {
        actors[g->hits[i].a.body_tag].hits++;
        actors[g->hits[i].b.body_tag].hits++;
    }
    check(scree_bodies_get_transforms(g->world, bodies_of(actors), sizeof *actors, ACTORS,
                                      &actors->at, sizeof *actors, NULL));
}

static void close_game(void *context)
{
    scree_world_destroy(((game *)context)->world);
    free(context);
}

const horde_engine scree_horde = {"scree", open_game, spawn, remove_actors, advance, close_game};
