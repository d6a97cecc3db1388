/* What a program knows that follows only the events, checked against the world by brute force. */
#pragma once

#include "fixture.h"

typedef struct shape_pair {
    scree_shape a, b;
} shape_pair;

typedef struct pair_set {
    shape_pair *at;
    uint32_t count, room;
} pair_set;

typedef struct listener {
    pair_set touching, overlapping;
} listener;

/* Call it after every step that succeeds. It ends the test unless begins and ends alternate, and
 * enters and leaves. `when` starts the message. */
void listener_hear(listener *l, const scree_world *world, const char *when);

/* Straight after a step: ends the test unless what has begun and entered is what the contacts and
 * the queries show. */
void listener_check(const listener *l, const scree_world *world, const char *when);

void listener_free(listener *l);
