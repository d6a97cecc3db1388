/* What is drawn of a world, and in which colours. */
#pragma once

#include "draw/colour.h"
#include "scene/scene.h"

enum { BY_ORDER, BY_SPEED, BY_ISLAND, BY_SLEEP, COLOURING_COUNT };
enum { SHOW_BOXES, SHOW_CELLS, SHOW_CONTACTS, SHOW_JOINTS, OVERLAY_COUNT };

/* Null past the last. */
const char *colouring_name(int32_t colouring);
const char *overlay_name(int32_t overlay);

typedef struct world_style {
    int32_t colouring;
    uint32_t overlays;      /* a bit for each */
    scree_body first, last; /* the ends of the scale of BY_ORDER */
    scree_body highlighted;
    float top_speed; /* the top of the scale of BY_SPEED, which follows the bodies in view */
} world_style;

/* Colours by order, and shows joints. */
world_style style_default(void);

/* Spreads the scale of BY_ORDER over a scene's bodies. */
void style_set_scene(world_style *style, const scene *s, const scene_instance *instance);

/* Moves `top_speed` one frame's worth towards what suits these pieces, and no lower than `least`.
 */
void style_follow_speeds(world_style *style, const scree_drawn_piece *pieces, uint32_t count,
                         float least);

colour style_body_colour(const world_style *style, const scree_drawn_piece *piece);

/* The colour of a share of the top speed. */
colour speed_colour(float share);
