/* The game that is played in the scene `platformer`: its player, lifts and explosions. */
#pragma once

#include "scene/platformer.h"

#include <scree/character.h>

/* The buttons that are held. */
enum { RUN_LEFT = 1, RUN_RIGHT = 2, JUMP = 4, DROP = 8 };

/* All that the game adds to its world. A copy of it goes with each snapshot. */
typedef struct game {
    scree_character player;
    scree_vec2 start;
    uint32_t buttons; /* of the last step */
    float run_speed;  /* what the player tries for, and so pushes with, even when it is blocked */
    bool faces_left;
    bool is_jumping; /* and rising, so that letting go cuts the jump short */
    /* In seconds. */
    float since_jump_press, since_ground, since_crush, since_blast;
    scree_vec2 blast;
} game;

/* In pixels. */
enum { RUN_SPEED = 220, JUMP_SPEED = 540, PLAYER_GRAVITY_SCALE = 2, BLAST_REACH = 128 };

game game_begin(const scene *s, const scene_instance *made);

/* Steps the world too. */
scree_status game_step(game *g, const scene_instance *made, uint32_t buttons, float dt,
                       scree_error *error);

scree_status game_explode(game *g, scree_world *world, scree_vec2 at, scree_error *error);
