/* Random levels with a crowd in them. They are planned in metres with y up, and built in any frame.
 */
#pragma once

#include "dice.h"
#include "support.h"

#include <scree/character.h>

#define LEVEL_WIDTH 24.0F
#define LEVEL_ROOF 9.0F
#define LEVEL_DEPTH 2.0F /* below 0, of the deepest ground */

enum { MOST_PLAYERS = 48, MOST_PLATFORMS = 6 };

typedef struct frame {
    float scale; /* units in a planned metre */
    float up;
    float offset; /* of the level along x, in planned metres */
    bool is_sand; /* the scale is that of `body_size`, and not of the units */
} frame;

/* What a level holds besides walkable ground between two walls. Each includes those before it. */
typedef enum contents { BARE, FIXTURES, LOOSE_BODIES } contents;

/* What a rollback keeps beside the snapshot. */
typedef struct play {
    dice dice;
    uint32_t ticks;
    scree_character players[MOST_PLAYERS];
    float speeds[MOST_PLAYERS]; /* that they run at, in planned metres in a tick */
} play;

typedef struct level {
    scree_world *world;
    frame frame;
    contents contents;
    scree_character_def defs[2];
    uint32_t player_count, platform_count;
    scree_body platforms[MOST_PLATFORMS];
    scree_velocity courses[MOST_PLATFORMS];
    play play;
} level;

/* Static shapes that are solid from every side have this category, and others have 2. */
enum { SOLID = 1 };

level make_level(uint32_t seed, frame frame, contents contents, uint32_t players);

/* Steers the platforms and the players, steps, and moves. Nobody jumps on bare ground. */
void level_tick(level *level);

/* In planned metres. */
scree_vec2 planned_position(const level *level, uint32_t player);
