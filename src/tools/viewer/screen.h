/* What a frame is drawn on: an SDL renderer, and the figures and text that are queued for it. */
#pragma once

#include "viewer/font.h"

enum { MAX_CONTROLS = 64 };

/* An area that responds to the mouse: a button, which presses `key`, or a slider of `value`. */
typedef struct control {
    rect area;
    int32_t key;
    float *value, least, most;
} control;

typedef struct screen {
    SDL_Renderer *renderer;
    vec2 size, pointer; /* in points */
    mesh figures, letters;
    font font;
    control controls[MAX_CONTROLS]; /* of the last frame */
    int control_count;
} screen;

typedef struct text_style {
    face face;
    colour colour;
    float anchor; /* 0 for the left end of the text, 0.5 for its middle, 1 for its right end */
} text_style;

/* Starts a frame. Here and below, false means that SDL_GetError has a reason. */
bool screen_begin(screen *s, vec2 size, float density);

/* Renders the figures so far, then the text. What follows covers both. */
bool screen_flush(screen *s);

/* `y` is the baseline. Returns the width. */
__attribute__((format(printf, 5, 6))) float screen_text(screen *s, float x, float y,
                                                        text_style style, const char *format, ...);

void screen_add_control(screen *s, control c);
const control *screen_control_at(const screen *s, vec2 point);
bool rect_holds(rect r, vec2 point);

/* Destroys the renderer too. */
void screen_close(screen *s);
