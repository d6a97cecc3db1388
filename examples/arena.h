/* The game that server.c runs: its level, its debris and its players' script. Lengths are pixels,
 * and y points down. The benchmark plays the same game on Box2D. */
#pragma once

#include <scree/scree.h>
#include <stdbool.h>
#include <stdlib.h>

enum { METER = 32, TILE = 32, SLAB_DEPTH = 8, SCREEN_WIDTH = 1920, SCREEN_HEIGHT = 1080 };
enum { GRAVITY = 25 }; /* metres, not pixels, a second squared */
enum { PLAYERS = 200, PLAYER_WIDTH = 24, PLAYER_HEIGHT = 56, PLAYER_DENSITY = 3 };
enum { RUN_SPEED = 220, JUMP_SPEED = 420 };
enum { BLAST_RADIUS = 64, BLAST_FALLOFF = 96, BLAST_IMPULSE = 6000 };
enum { DEBRIS = 10000, SPAWNS_PER_TICK = 4, SPIN_DAMPING = 2, MAX_IN_VIEW = 2048 };

/* The level is a grid of rooms, with a wall around it. */
enum { ROOM_COLUMNS = 40, ROOM_ROWS = 16, ROOMS_ACROSS = 10, ROOMS_DOWN = 10 };
enum { ROOMS = ROOMS_ACROSS * ROOMS_DOWN, PLATFORMS = 2 * ROOMS };
enum { COLUMNS = ROOMS_ACROSS * ROOM_COLUMNS + 1, ROWS = ROOMS_DOWN * ROOM_ROWS };

/* A polygon, or a circle if it has no points. */
typedef struct outline {
    uint32_t count;
    scree_vec2 points[5];
    float radius;
} outline;

enum { AIR = ' ', BLOCK = '#', RISE = 'J', FALL = 'L', PLANK = '=' };
static const struct tile_kind {
    char mark;
    outline outline; /* from the tile's top left corner */
} TILE_KINDS[] = {
    {BLOCK, {.count = 4, .points = {{0, 0}, {TILE, 0}, {TILE, TILE}, {0, TILE}}}},
    {RISE, {.count = 3, .points = {{TILE, 0}, {TILE, TILE}, {0, TILE}}}},
    {FALL, {.count = 3, .points = {{0, 0}, {TILE, TILE}, {0, TILE}}}},
    {PLANK, {.count = 4, .points = {{0, 0}, {TILE, 0}, {TILE, SLAB_DEPTH}, {0, SLAB_DEPTH}}}},
    {0},
};

// clang-format off
static const char ROOM[ROOM_ROWS][ROOM_COLUMNS + 1] = {
    "#                                       ",
    "#                                       ",
    "#                 ====                  ",
    "#                                       ",
    "#                                       ",
    "#                ======        J###L    ",
    "#                             ########  ",
    "#                                       ",
    "#######           ====                  ",
    "                                        ",
    "                                        ",
    "                 ======                 ",
    "        J###L                           ",
    "       J#####L                  J#L     ",
    "##################====##################",
    "##################    ##################",
};
// clang-format on

/* Columns run from 0 to COLUMNS - 1, and rows from -1 to ROWS - 1. */
static inline char tile_at(int column, int row)
{
    bool is_wall = column <= 0 || column >= COLUMNS - 1 || row < 0 || row >= ROWS - 1;
    return is_wall ? (char)BLOCK : ROOM[row % ROOM_ROWS][column % ROOM_COLUMNS];
}

static inline scree_vec2 tile_corner(int column, int row)
{
    return (scree_vec2){(float)(TILE * column), (float)(TILE * row)};
}

/* A place in a room, given in tiles. */
static inline scree_vec2 in_room(int room, float column, float row)
{
    div_t at = div(room % ROOMS, ROOMS_ACROSS);
    return (scree_vec2){TILE * ((float)(at.rem * ROOM_COLUMNS) + column),
                        TILE * ((float)(at.quot * ROOM_ROWS) + row)};
}

/* Each room has a one-way lift and a solid ferry, which ease to and fro every eight seconds. */
static const outline PLATFORM = {
    .count = 4, .points = {{-48, 0}, {48, 0}, {48, SLAB_DEPTH}, {-48, SLAB_DEPTH}}};

static inline bool is_lift(int platform)
{
    return platform < ROOMS;
}

static inline scree_vec2 platform_at(int platform, int tick)
{
    float t = (float)abs((tick + 37 * platform) % 480 - 240) / 240, way = t * t * (3 - 2 * t);
    return is_lift(platform) ? in_room(platform, 26, 13 - 8 * way)
                             : in_room(platform, 9 + 6 * way, 8);
}

static const outline DEBRIS_KINDS[] = {
    {.count = 4, .points = {{-8, -8}, {8, -8}, {8, 8}, {-8, 8}}},
    {.count = 4, .points = {{-11, -5}, {11, -5}, {11, 5}, {-11, 5}}},
    {.count = 3, .points = {{0, -10}, {9, 5}, {-9, 5}}},
    {.count = 5, .points = {{0, -9}, {9, -3}, {5, 7}, {-5, 7}, {-9, -3}}},
    {.radius = 8},
};
enum { KINDS = sizeof DEBRIS_KINDS / sizeof *DEBRIS_KINDS };

/* A number below `limit` that looks random, and depends only on a and b. */
static inline int roll(int a, int b, int limit)
{
    uint64_t bits = ((uint64_t)a << 32 | (uint32_t)b) + 1;
    for (int round = 0; round < 3; round++)
        bits = (bits ^ bits >> 29) * 0x9E3779B97F4A7C15U;
    return (int)(bits >> 33) % limit;
}

/* Debris drops from under the ceilings. Piece n takes the place of piece n - DEBRIS. */
static inline scree_vec2 debris_start(int piece)
{
    div_t place = div(piece % DEBRIS / ROOMS, 50);
    return in_room(piece, 1.75F + 0.76F * (float)place.rem, 0.5F + 0.76F * (float)place.quot);
}

static inline int debris_kind(int piece)
{
    return roll(-1, piece, KINDS);
}

static inline scree_vec2 player_start(int player)
{
    div_t place = div(player, ROOMS);
    return in_room(place.rem, 16 + 1.5F * (float)place.quot, 13);
}

static inline scree_vec2 feet_of(scree_vec2 player)
{
    return (scree_vec2){player.x, player.y + PLAYER_HEIGHT / 2.0F};
}

static inline scree_aabb screen_around(scree_vec2 at)
{
    return (scree_aabb){{at.x - SCREEN_WIDTH / 2.0F, at.y - SCREEN_HEIGHT / 2.0F},
                        {at.x + SCREEN_WIDTH / 2.0F, at.y + SCREEN_HEIGHT / 2.0F}};
}

typedef struct input {
    int8_t run; /* -1, 0 or 1 */
    bool jump, drop, blast;
} input;

/* A player picks a way every two seconds, jumps about as often, holds `drop` a tenth of the time,
 * and sets off a blast at its feet about every ten seconds. */
static inline input script(int player, int tick)
{
    static const int8_t WAYS[] = {-1, -1, 0, 1, 1};
    int time = tick + 7 * player;
    return (input){.run = WAYS[roll(4 * player, time / 120, 5)],
                   .jump = roll(4 * player + 1, time / 10, 10) == 0,
                   .drop = roll(4 * player + 2, time / 20, 10) == 0,
                   .blast = roll(4 * player + 3, time, 600) == 0};
}
