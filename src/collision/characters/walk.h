/* A character's own motion: along the ground, and through the air. */
#pragma once

#include "collision/characters/mover.h"

/* Records what has stopped or shoved it, as its wall or its ceiling. Floors are left out. */
void mover_note(mover *mover, touch touch);

/* Moves it through the air, sliding along what it meets. If it comes to a stop, this returns the
 * surface there that most opposes its rise or fall. */
touch mover_fly(mover *mover, vec2 shift, uint32_t skip);

/* The same for its own motion, at the end of which it may land. */
void mover_fall(mover *mover, vec2 shift);

/* Takes it `dx` across from the ground that it stands on, which it may lose. */
void mover_walk(mover *mover, float dx);
