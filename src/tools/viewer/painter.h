/* A world as triangles. What is off screen is never listed, so it costs no vertices. */
#pragma once

#include "viewer/camera.h"
#include "viewer/pen.h"

#include <scree/scree.h>

enum { BY_ORDER, BY_SPEED, BY_ISLAND, BY_SLEEP, COLOURING_COUNT };
enum { SHOW_BOXES, SHOW_CELLS, SHOW_CONTACTS, SHOW_JOINTS, OVERLAY_COUNT };

/* Null past the last. */
const char *colouring_name(int32_t colouring);
const char *overlay_name(int32_t overlay);

typedef struct painter {
    int32_t colouring;
    uint32_t overlays;      /* a bit for each */
    scree_body first, last; /* of the scene, for BY_ORDER */
    scree_body held;        /* is lit up */
    float top_speed;        /* the hot end of BY_SPEED, which follows the bodies on screen */
    void *records;          /* room for what the library lists */
    size_t bytes;
} painter;

scree_status paint_bodies(painter *p, scree_world *world, const camera *c, mesh *m,
                          scree_error *error);
scree_status paint_overlays(painter *p, scree_world *world, const camera *c, mesh *m,
                            scree_error *error);

/* The colour of a share of the top speed. */
ink speed_ink(float share);

/* For a list that did not fit: grows `records` and returns true, so that it is asked for again. If
 * there is no memory, it cuts `count` to what did fit. */
bool painter_outgrown(painter *p, uint32_t *count, size_t size);
uint32_t painter_capacity(const painter *p, size_t size);
void painter_free(painter *p);
