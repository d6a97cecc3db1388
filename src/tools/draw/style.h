/* What is drawn of a world, and in which colours. */
#pragma once

#include "draw/colour.h"
#include "draw/loads.h"
#include "draw/scale.h"
#include "scene/scene.h"

enum { BY_ORDER, BY_SPEED, BY_ISLAND, BY_SLEEP, BY_PRESSURE, COLOURING_COUNT };
enum { SHOW_BOXES, SHOW_CELLS, SHOW_CONTACTS, SHOW_JOINTS, SHOW_FORCES, OVERLAY_COUNT };
/* What is shown on a scale. */
enum { SPEED, PRESSURE, FORCE, QUANTITY_COUNT };

/* Null past the last. */
const char *colouring_name(int32_t colouring);
const char *overlay_name(int32_t overlay);

typedef struct world_style {
    int32_t colouring;
    uint32_t overlays;      /* a bit for each */
    scree_body first, last; /* the ends of the scale of BY_ORDER */
    scree_body highlighted;
    scale scales[QUANTITY_COUNT];
    bool is_in_metres;
} world_style;

/* Colours by order, and shows joints. */
world_style style_default(void);

/* Spreads the scale of BY_ORDER over a scene's bodies, and takes its units. */
void style_set_scene(world_style *style, const scene *s, const scene_instance *instance);

bool style_shows(const world_style *style, int32_t quantity);

/* `loads` is read only for BY_PRESSURE. */
colour style_body_colour(const world_style *style, const world_loads *loads,
                         const scree_drawn_piece *piece);

/* The colour of a share of the top of the scale of SPEED or PRESSURE. */
colour ramp_colour(const world_style *style, int32_t quantity, float share);
