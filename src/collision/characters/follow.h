/* What the world does to a character: carrying it, shoving it, and crushing it. */
#pragma once

#include "collision/characters/mover.h"

/* How far its ground has carried it since its last move. In the air, `carried` does so. */
vec2 mover_ride(const mover *mover);

/* Plays the world's motion again in strides, in which the character rides and gets out of whatever
 * enters it. Returns whether anything stopped or shoved it. */
bool mover_follow(mover *mover);
