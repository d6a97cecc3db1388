/* The parts of the side panel and the toolbar. A button only presses a key, so that the mouse and
 * the keyboard share one path. */
#pragma once

#include "viewer/screen.h"

enum { PANEL_WIDTH = 330 };

/* A column that is filled from the top. */
typedef struct panel {
    screen *screen;
    float x, y, width;
} panel;

typedef struct button {
    const char *label;
    int32_t key;
    bool active;
} button;

typedef struct key_help {
    const char *keys, *effect;
} key_help;

/* How many decimals show a number of about this size. */
int decimals_for(float size);

panel panel_begin(screen *s);
void panel_heading(panel *p, const char *title, const char *hint);
/* Returns the area of the next row. */
rect panel_row(panel *p, float height);
/* One of `count` equal parts of a row. */
rect row_cell(rect row, int index, int count);
void panel_buttons(panel *p, const button *buttons, int count);
void panel_slider(panel *p, const char *label, const char *unit, control slider);

void draw_button(screen *s, rect area, button b);
/* A label on the left, and its value on the right. */
void draw_reading(screen *s, rect area, colour colour, const char *label, const char *value);
/* Text on a dark plate, centred on a point. */
void draw_tag(screen *s, vec2 at, colour colour, const char *text);
void draw_caption(screen *s, colour colour, const char *title, const char *detail);
void draw_toolbar(screen *s, const button *buttons, int count);
/* Each list ends with a null entry. */
void draw_help(screen *s, const key_help *own, const key_help *common);
