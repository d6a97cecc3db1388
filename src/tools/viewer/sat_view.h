/* The separating axis test on two shapes, a step at a time. */
#pragma once

#include "cli/message.h"
#include "draw/sat_diagram.h"
#include "viewer/sat_pair.h"
#include "viewer/view.h"

typedef enum phase { ARRANGING, AT_AXIS, AT_MTV, AT_CONTACT, AT_IMPULSE, BOUNCING } phase;
typedef enum grip { BY_BODY, BY_KNOB, BY_ARROW } grip;

typedef struct sat_view {
    view view;
    sat_pair pair;
    sat_result result;
    phase phase;
    uint32_t axis;     /* the last one reached */
    sat_pair bouncing; /* the shapes as they bounce */
    uint32_t frames;   /* of the bounce so far */
    int chosen;        /* the body that was last dragged or changed */
    grip grip;
    vec2 offset; /* from the pointer to its centre */
} sat_view;

/* Buttons that have no key on the keyboard: this, plus PRESET_COUNT * side + preset. */
enum { FIRST_PRESET_KEY = 1 << 24 };

static const sat_theme SAT_THEME = {
    .shapes = {COLOUR_BLUE, COLOUR_ORANGE},
    .axis = COLOUR_DIM,
    .overlap = COLOUR_RED,
    .gap = COLOUR_GREEN,
    .mtv = COLOUR_YELLOW,
    .contact = COLOUR_RED,
};

outcome sat_view_open(view **opened);

/* The handles that turn a body, and that set its velocity. */
vec2 sat_knob(const sat_body *body);
vec2 sat_arrow_tip(vec2 center, vec2 velocity);

typedef struct caption {
    colour colour;
    char title[96], detail[160];
} caption;

caption sat_caption(const sat_view *t);
void sat_draw_figure(const sat_view *t, screen *s);
void sat_view_draw(view *v, screen *s);
