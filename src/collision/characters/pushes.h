/* What a character does to the dynamic bodies that it touches. */
#pragma once

#include "collision/characters/mover.h"

/* Brings a point of a body up to a speed, as far as an impulse can. In the world's axes. */
typedef struct character_push {
    uint32_t body_row;
    bool wakes;    /* the character is moving into it, and not just resting against it */
    bool is_solid; /* it is not debris */
    vec2 lever;    /* from its centre of mass */
    vec2 direction;
    float speed, max_impulse;
} character_push;

/* Writes up to `capacity`, in the order of their shapes, and returns how many there are. `intended`
 * is the velocity that the character had before anything stopped it. */
uint32_t mover_list_pushes(mover *mover, vec2 intended, character_push *pushes, uint32_t capacity);
