/* One frame of a horde game, with the engine behind a table. */
#pragma once

#include <scree/scree.h>

enum { ENEMIES = 20000, SHOTS = 5000, VOLLEY = 500, ACTORS = ENEMIES + SHOTS };

#define ENEMY_RADIUS 0.4F
#define SHOT_RADIUS 0.1F
#define DT (1.0F / 60)

/* The game's own record. The enemies come first. */
typedef struct actor {
    uint64_t handle;
    scree_transform at;
    scree_velocity velocity;
    uint32_t hits;
} actor;

/* Shots meet only enemies, and report their hits. */
typedef struct horde_engine {
    const char *name;
    void *(*open)(uint32_t threads);
    void (*spawn)(void *game, actor *actors, uint32_t first, uint32_t count);
    void (*remove)(void *game, actor *actors, uint32_t first, uint32_t count);
    /* Writes the enemies' velocities, steps, counts the hits and reads every pose. */
    void (*advance)(void *game, actor *actors);
    void (*close)(void *game);
} horde_engine;

extern const horde_engine scree_horde, box2d_horde;

void bench_horde(void);
