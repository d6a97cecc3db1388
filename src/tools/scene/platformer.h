/* The built-in scene `platformer`: a level in pixels with y down. The scene itself leaves its
 * player and its lifts standing still; the viewer moves them. */
#pragma once

#include "scene/scene.h"

enum {
    PLATFORMER_TILE = 32,
    PLATFORMER_COLUMNS = 60,
    PLATFORMER_ROWS = 22,
    PLAYER_WIDTH = 22,
    PLAYER_HEIGHT = 44
};

/* Indices of bodies. That of the player collides with nothing. */
enum { PLAYER_BODY, FIRST_LIFT_BODY, LIFT_COUNT = 3 };

/* A kinematic box that goes to and fro. Lengths are in tiles. */
typedef struct platformer_lift {
    scree_vec2 home, size, travel;
    float period; /* in seconds */
    bool one_way;
} platformer_lift;

extern const platformer_lift PLATFORMER_LIFTS[LIFT_COUNT];
