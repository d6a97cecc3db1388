/* The awake pieces, in a spatial hash that is made for one call. It takes one
 * pass over the awake bodies, which is a small part of what their tree for queries would cost. */
#pragma once

#include "collision/broad/idle_index.h"
#include "data/shapes.h"

typedef struct piece_tables {
    const shapes *shapes;
    const bodies *bodies;
    const geometries *geometries;
    const idle_index *idle;
} piece_tables;

/* A piece is listed once: by its lower corner, at the first level whose cells are as large as it.
 * Each level's are twice the size of the last's. */
typedef struct grid_item {
    aabb box;
    uint32_t slot;
    uint32_t cell; /* the level and the low bits of the coordinates */
    uint32_t next; /* in its bucket */
} grid_item;

typedef struct awake_grid {
    grid_item *items;
    uint32_t *first; /* of each bucket */
    uint32_t count;
    uint32_t bucket_bits;
    uint64_t levels;    /* a bit for each that is in use */
    float inverse_size; /* of a cell of level 0 */
} awake_grid;

/* The farthest that a point within `lever` of a body's centre moved in its last step. */
float body_travel(const bodies *bodies, uint32_t row, float lever);

/* The box of a kinematic piece holds its path over `steps` steps like the last. False if the arena
 * has no memory. */
bool awake_grid_build(awake_grid *grid, const piece_tables *pieces, float cell_size, float steps,
                      arena *arena);

typedef void slot_visitor(void *context, uint32_t slot);

/* Visits the slot of each piece whose bounds touch `box`, and of some that are a little farther. */
void awake_grid_visit(const awake_grid *grid, aabb box, slot_visitor *visit, void *context);
