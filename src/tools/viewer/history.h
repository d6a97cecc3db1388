/* Recent snapshots of a world and its game, for rewinding. */
#pragma once

#include "viewer/game.h"

enum { MAX_SAVED_STATES = 240 };

typedef struct saved_state {
    void *snapshot;
    uint64_t size, step;
    game game;
} saved_state;

typedef struct history {
    saved_state states[MAX_SAVED_STATES]; /* the oldest first */
    uint32_t count;
    uint64_t bytes;
} history;

/* Takes a snapshot if one is due, and there is memory for it. */
void history_record(history *h, const scree_world *world, const game *g);

/* Restores the last snapshot from before the present step, if there is one. */
scree_status history_rewind(history *h, scree_world *world, game *g, scree_error *error);

void history_clear(history *h);
