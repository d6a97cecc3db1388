/* Finding what a character can stand on. */
#pragma once

#include "collision/characters/mover.h"

/* Ledges and clefts count as level ground. */
static inline touch levelled(touch touch)
{
    touch.normal = (vec2){0, 1};
    return touch;
}

/* Lowers it by up to `reach` on to a walkable surface or a ledge, and returns that. If there is
 * none, it stays where it was. */
touch ground_descend(mover *mover, float reach);

/* The same for ground that it already touches. */
static inline touch ground_underfoot(mover *mover)
{
    return ground_descend(mover, mover->figure->tolerance / 4);
}

/* The velocity of a surface, a conveyor's included. */
vec2 surface_velocity(const mover *mover, touch touch);

/* The velocity that it has from its ground. A dynamic body shares its momentum with the character,
 * so in one move it can add only as much speed as their masses allow. */
vec2 carried_by(const mover *mover, touch ground);

bool is_rising_from(const mover *mover, touch ground);

/* Makes it stand, if it is at the ground and is not rising from it. */
void ground_land(mover *mover);
