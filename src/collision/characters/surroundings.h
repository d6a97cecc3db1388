/* The pieces around one character, in its own frame: measured from where its move began, with +y
 * up. A level and its mirror image are then the same numbers. */
#pragma once

#include "collision/characters/awake_grid.h"
#include "collision/characters/figure.h"
#include "collision/characters/shell.h"

/* What all the characters of one call share. */
typedef struct character_scene {
    piece_tables pieces;
    awake_grid awake;
    const uint8_t *stands_in; /* for each body row, whether it is a character's; null if none is */
    const struct kernels *kernels;
    uint64_t stamp;  /* of the last step. It is never 0, which is that of a new character */
    bool has_joints; /* if not, no body need be asked for its own */
    float up;        /* the world's y of the unit vector that points up */
    float dt;
    float max_coordinate, max_speed; /* at which an endless fall stops, and so stays valid */
} character_scene;

enum { FORECAST_SLOTS = 59 };

/* The pieces in a box of the world; see forecast.h. */
typedef struct forecast {
    aabb box;
    uint32_t count; /* above FORECAST_SLOTS if the list is not whole, and is not to be read */
    uint32_t slots[FORECAST_SLOTS];
} forecast;

typedef struct obstacle {
    uint32_t row, body_row;
    uint16_t role;
    bool has_shell;
    bool is_character;
    float travel; /* how far it has moved, near the character, since the character last did */
    aabb bounds;  /* of its shell */
    placed piece;
    shell shell;
} obstacle;

/* One thread's working memory. Each array has room for `capacity`. */
typedef struct surroundings_room {
    obstacle *obstacles;
    uint64_t *keys, *debris, *spare; /* a key is a shape's slot, and its row in the low half */
    uint32_t capacity;
} surroundings_room;

typedef struct surroundings {
    const character_scene *scene;
    const figure *figure;
    surroundings_room room;
    const struct forecast *forecast;
    position origin;
    uint32_t own_body; /* a row, or NO_SLOT */
    float steps;       /* that the world has taken since the character last moved */
    float lag;         /* obstacles are as they were this share of those steps ago */
    aabb region;       /* the lists serve while the character's middle is in here */
    uint32_t count, debris_count;
    uint32_t needed; /* the room that would have sufficed, if there was too little; else 0 */
} surroundings;

#define FOR_OBSTACLES(each, near)                           \
    for (struct obstacle * (each) = (near)->room.obstacles; \
         (each) < (near)->room.obstacles + (near)->count; (each)++)

/* Between the world's axes and the character's, either way. */
static inline vec2 upright(const character_scene *scene, vec2 a)
{
    return (vec2){a.x, a.y * scene->up};
}

/* Where the middle of a character usually goes, and looks, in a move that has these two parts. */
aabb likely_region(const figure *figure, vec2 ride, vec2 own, bool is_grounded);

/* All that a character can touch from a region. */
aabb region_in_world(const character_scene *scene, const figure *figure, aabb region,
                     position origin);

/* Widens the lists, if need be, to serve a middle that is anywhere in `box`. Obstacles are in the
 * order of their slots, and pointers to them last until the next call. */
void surroundings_cover(surroundings *near, aabb box);

/* Takes the moving obstacles back in time, or forward again. */
void surroundings_set_lag(surroundings *near, float lag);

/* A body's pose at some lag, with its centre measured from the origin along the world's axes. */
precise_pose surroundings_pose(const surroundings *near, uint32_t body_row, float lag);

void surroundings_place(const surroundings *near, uint32_t row, float lag, placed *out);

static inline const shell *obstacle_shell(const surroundings *near, obstacle *obstacle)
{
    if (!obstacle->has_shell)
        shell_make(&obstacle->piece, near->figure->core, near->figure->radius, &obstacle->shell);
    obstacle->has_shell = true;
    return &obstacle->shell;
}

/* The velocity of a piece's body at a point. */
vec2 surroundings_velocity(const surroundings *near, uint32_t row, vec2 point);

/* How fast a point of a body gains speed along a direction, for each unit of impulse there. */
static inline float body_mobility(const bodies *bodies, uint32_t row, vec2 lever, vec2 direction)
{
    float arm = vec2_cross(lever, direction);
    return bodies->velocity[row].inverse_mass + arm * arm * bodies->force[row].inverse_inertia;
}

/* The up of a one-way piece's body. */
vec2 surroundings_top(const surroundings *near, const obstacle *obstacle);
