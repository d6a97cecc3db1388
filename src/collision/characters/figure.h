/* A character's definition, as lengths and masses, in a frame whose +y is up. */
#pragma once

#include "data/colliders.h"

#include <scree/character.h>

typedef struct figure {
    vec2 half; /* its bounds */
    vec2 core; /* the half-sizes of a box, which `radius` grows into its shape */
    float radius;
    /* It stops where it touches, but only what would enter it by this much is in its way. So flush
     * pieces have no seams, and it fits a gap of its own size. */
    float tolerance;
    float stride;     /* the most that it walks, or that a piece moves, between two looks */
    vec2 steepest;    /* the normal of the steepest ground, with x positive */
    float step, snap; /* heights */
    float mass, debris_mass;
    float max_force;
    float sweep_speed; /* the most at which it clears away what overlaps it */
    vec2 gravity;
    collider collider;
} figure;

/* The definition must have been checked. `earth_gravity` is 10 m/s^2 in the world's units. */
figure figure_of(const scree_character_def *def, vec2 gravity, float earth_gravity);

static inline float figure_inner_radius(const figure *figure)
{
    return lesser(figure->half.x, figure->half.y);
}

/* A distance from its middle along a unit vector that stays within it. On an axis it is the most.
 */
static inline float figure_depth(const figure *figure, vec2 direction)
{
    float across = direction.x != 0 ? figure->core.x / fabsf(direction.x) : INFINITY;
    float along = direction.y != 0 ? figure->core.y / fabsf(direction.y) : INFINITY;
    return lesser(across, along) + figure->radius;
}

static inline bool is_walkable(const figure *figure, vec2 normal)
{
    return normal.y >= figure->steepest.y;
}
