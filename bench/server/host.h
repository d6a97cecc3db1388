/* The game of examples/server.c, with the engine behind a table. */
#pragma once

#include "../../examples/arena.h"

/* What a tick left behind, in pixels, to show that two engines did like work. */
typedef struct survey {
    uint32_t awake, contacts; /* bodies, and pairs that went to the solver */
    uint32_t in_view;         /* summed over the players */
    uint32_t grounded;
    scree_vec2 players[PLAYERS], debris[DEBRIS];
} survey;

/* A tick is `edit`, `step`, `move_players` and `find_interests`. */
typedef struct host {
    const char *name;
    void *(*open)(uint32_t threads);
    /* Steers the platforms, replaces debris and sets off the blasts. */
    void (*edit)(void *game, const input *inputs, int tick);
    void (*step)(void *game);
    void (*move_players)(void *game, const input *inputs);
    void (*find_interests)(void *game);
    void (*survey)(void *game, survey *result);
    void (*close)(void *game);
} host;

extern const host scree_host, box2d_host;

/* A whole tick of a game that scree_host opened: with a snapshot, and a rollback when an input is
 * late. It says whether there was one. */
bool serve_with_rollback(void *game, int tick);
