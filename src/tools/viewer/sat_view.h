/* The separating axis test on two shapes, a step at a time. */
#pragma once

#include "cli/message.h"
#include "viewer/duel.h"
#include "viewer/view.h"

typedef enum phase { ARRANGING, AT_AXIS, AT_MTV, AT_CONTACT, AT_IMPULSE, BOUNCING } phase;
typedef enum grip { BY_BODY, BY_KNOB, BY_ARROW } grip;

typedef struct sat_view {
    view view;
    duel duel;
    verdict verdict;
    phase phase;
    uint32_t axis;   /* the last one reached */
    duel flight;     /* the shapes as they bounce */
    uint32_t frames; /* of the bounce so far */
    int chosen;      /* the side last taken hold of */
    grip grip;
    vec2 offset; /* from the pointer to its centre */
} sat_view;

/* Buttons that have no key on the keyboard: this, plus FORM_COUNT * side + form. */
enum { FIRST_FORM_KEY = 1 << 24 };

static const ink SIDE_INKS[2] = {INK_BLUE, INK_ORANGE};

outcome sat_view_open(view **opened);

/* Where a side is taken hold of to turn it, and to set its velocity. */
vec2 sat_knob(const duellist *side);
vec2 sat_arrow_tip(vec2 center, vec2 velocity);

typedef struct caption {
    ink colour;
    char title[96], detail[160];
} caption;

caption sat_caption(const sat_view *t);
void sat_draw_figure(const sat_view *t, screen *s);
void sat_view_draw(view *v, screen *s);
