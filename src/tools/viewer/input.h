/* Turns SDL's events into calls on a view, and moves its camera. */
#pragma once

#include "viewer/view.h"

#include <SDL_events.h>

typedef enum gesture { NO_GESTURE, PANNING, DRAGGING, SLIDING } gesture;

typedef struct input {
    gesture gesture;
    uint8_t button; /* that began it */
    control slider;
    bool quit;
} input;

extern const key_help COMMON_KEYS[];

void input_handle(input *in, const SDL_Event *event, view *v, screen *s);
