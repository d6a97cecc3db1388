/* The keys that play the game, as its buttons. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Each has a bit for each key. */
typedef struct gamepad {
    uint32_t held;
    uint32_t tapped; /* since the last reading, so that a press between two steps is not lost */
} gamepad;

/* False if the key is none of the game's. */
bool gamepad_set(gamepad *pad, int32_t key, bool is_down);
/* The buttons for the next step. */
uint32_t gamepad_read(gamepad *pad);
