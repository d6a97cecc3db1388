/* The parts of the game on Box2D. It works in metres, as its manual advises, with y down. */
#pragma once

#include "../../examples/arena.h"

#include <box2d/box2d.h>

#define DT (1.0F / 60)

/* Categories of shapes. */
enum { SOLID = 1, ONE_WAY = 2, MOVING = 4, LOOSE = 8 };

static inline float meters(float pixels)
{
    return pixels / METER;
}

static inline b2Vec2 in_meters(scree_vec2 pixels)
{
    return (b2Vec2){meters(pixels.x), meters(pixels.y)};
}

static inline scree_vec2 in_pixels(b2Vec2 at)
{
    return (scree_vec2){METER * at.x, METER * at.y};
}

b2Polygon box2d_polygon(const outline *from);
void box2d_build_level(b2WorldId world, b2BodyId platforms[PLATFORMS]);

typedef struct mover {
    b2Vec2 position; /* of its middle */
    b2Vec2 velocity; /* its own, on top of `carried` */
    b2Vec2 carried;  /* the velocity of its last ground */
    float slope;     /* of its ground: dy / dx */
    bool is_grounded;
} mover;

void box2d_move(b2WorldId world, mover *m, input in);
