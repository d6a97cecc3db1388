/* One character in the course of its move, in the frame of its surroundings. */
#pragma once

#include "collision/characters/touch.h"

typedef struct mover {
    surroundings near;
    const figure *figure;
    vec2 at;
    vec2 velocity, carried; /* as in scree_character */
    vec2 first_carried;     /* before this move */
    float ridden_rise;      /* how far up the world has taken it, before it moved itself */
    touch ground, wall, ceiling;
    bool is_straining; /* against a body that holds back */
    uint32_t skip;     /* what all its casts pass through */
    uint32_t flags;    /* SCREE_CHARACTER_CRUSHED and SCREE_CHARACTER_BURIED */
} mover;

/* Moves it in a straight line, and returns what stopped it. */
static inline touch mover_advance(mover *mover, vec2 shift, uint32_t skip)
{
    float length = vec2_length(shift);
    if (length < 1e-6F * mover->figure->tolerance)
        return NO_TOUCH;
    vec2 direction = {shift.x / length, shift.y / length};
    touch hit = touch_cast(&mover->near, mover->at, direction, length, mover->skip | skip);
    mover->at =
        vec2_add(mover->at, is_touch(hit) ? vec2_scale(direction, larger(hit.distance, 0)) : shift);
    return hit;
}

/* The part of a shift that does not enter a surface. */
static inline vec2 clipped(vec2 shift, vec2 normal)
{
    return vec2_sub(shift, vec2_scale(normal, lesser(vec2_dot(shift, normal), 0)));
}

/* The shift along a slope that goes `dx` across. */
static inline vec2 along_slope(vec2 normal, float dx)
{
    return (vec2){dx, -dx * normal.x / normal.y};
}
