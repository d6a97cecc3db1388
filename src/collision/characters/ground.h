/* Finding what a character can stand on. */
#pragma once

#include "collision/characters/mover.h"

/* Lowers it by up to `reach` on to ground, and returns that: a walkable surface, a ledge, or a
 * cleft that it is wedged in. The last two count as level. If there is none, it stays where it was.
 */
touch ground_descend(mover *mover, float reach);

/* The same for ground that it already touches. */
static inline touch ground_underfoot(mover *mover)
{
    return ground_descend(mover, mover->figure->tolerance / 4);
}

/* The velocity of a surface, a conveyor's included. */
vec2 surface_velocity(const mover *mover, touch touch);

/* Makes it stand, if it is at the ground and is not rising from it. */
void ground_land(mover *mover);
