/* One rectangle of ground, built in each of the ways that must act alike. */
#pragma once

#include "dice.h"
#include "fixture.h"

typedef enum block_kind {
    BLOCK_BOX = 0,
    BLOCK_TILES = 1,   /* a body for each cell */
    BLOCK_SHAPES = 2,  /* one body, with a shape for each cell */
    BLOCK_WEDGES = 3,  /* two triangles for each cell */
    BLOCK_CHAIN = 4,   /* a loop, with a link for each side of a cell */
    BLOCK_OUTLINE = 5, /* a small hole in each cell has it cut into slivers */
    BLOCK_MIXED = 6,   /* by turns tiles, an open chain along the top, an outline and wedges */
    BLOCK_KINDS = 7
} block_kind;

extern const char *const BLOCK_NAMES[BLOCK_KINDS];

/* In the frame of `body`, the middle of its top is the origin. */
typedef struct block {
    block_kind kind;
    uint32_t columns, rows;
    scree_vec2 cell;
    uint32_t shape_flags;
    body_spec body;
} block;

/* One static row of cells 0.5 square. */
block level_block(block_kind kind, uint32_t columns);
void add_block(scree_world *world, block b);

/* A static box, given its sides. */
scree_body add_tile(scree_world *world, float left, float bottom, float right, float top);
scree_body one_way(scree_world *world, scree_body body);
void set_filter(scree_world *world, scree_body body, uint64_t category, uint64_t mask);

scree_vec2 turned(scree_vec2 v, float angle);
scree_vec2 position_of(const scree_world *world, scree_body body);

/* Steps, and fails unless the body keeps its velocity, as one that slides with no friction does. */
void expect_steady(scree_world *world, scree_body body, int steps, const char *what);

/* Slides a frictionless box, ball and capsule along y = 0, each both ways between x = -reach and
 * `reach`, and then removes them. */
void expect_smooth(scree_world *world, float reach, const char *what);

/* Where a weightless ball of radius 0.1 is after a second. `spec` says how it starts. */
scree_vec2 flight_end(scree_world *world, body_spec spec);
