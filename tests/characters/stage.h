/* A world with one character, 0.6 wide and 1.8 high, and short ways to drive it. */
#pragma once

#include "support.h"

#include <scree/character.h>

#define HALF_WIDTH 0.3F
#define HALF_HEIGHT 0.9F
#define CLOSE 0.003F /* under its tolerance, which is 1/128 of its width */
#define DEGREES (3.14159265F / 180)

#define FOR_BOTH_SHAPES(shape)                                                                  \
    for (scree_character_shape shape = SCREE_CHARACTER_CAPSULE; (shape) <= SCREE_CHARACTER_BOX; \
         (shape)++)

typedef struct stage {
    scree_world *world;
    scree_character_def def;
    scree_character hero;
} stage;

/* An empty world, in which bodies may sleep. The character's feet are at (x, y). */
stage stage_at(scree_character_shape shape, float x, float y);

/* A step and a move. */
void tick(stage *stage);

/* That many ticks at a horizontal speed, and the number of them that ended off the ground. */
int run(stage *stage, float speed, int ticks);

static inline float feet(const stage *stage)
{
    return stage->hero.position.y - stage->def.height / 2;
}

static inline bool has(const stage *stage, uint32_t flag)
{
    return stage->hero.flags & flag;
}

scree_body add_block(scree_world *world, scree_body_type type, float left, float bottom,
                     float right, float top);

static inline scree_body add_wall(scree_world *world, float left, float bottom, float right,
                                  float top)
{
    return add_block(world, SCREE_BODY_STATIC, left, bottom, right, top);
}

/* A static slope that rises to the right from (0, 0), made of layers that are each a shape. */
void add_slope(scree_world *world, float angle, float height, int layers);

void set_velocity(scree_world *world, scree_body body, float x, float y, float spin);
