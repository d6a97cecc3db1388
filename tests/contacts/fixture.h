/* Floors, figures and short ways to read them, for the tests of contacts and of rollback. */
#pragma once

#include "support.h"

#include <stdbool.h>

#define FLOOR_WIDTH 40.0F

typedef enum floor_kind {
    FLOOR_SLAB = 0,
    FLOOR_TILES = 1, /* flush, 0.5 wide, and a body each */
    FLOOR_CHAIN = 2,
    FLOOR_CONCAVE = 3,
    FLOOR_ONE_WAY = 4,
    FLOOR_KINEMATIC = 5,
    FLOOR_KINDS = 6
} floor_kind;

/* Level, centred on x = 0, with its top at y = 0. Returns one of its bodies. */
scree_body add_floor(scree_world *world, floor_kind kind);

enum { FIGURE_KINDS = 5 };

/* Outlines 1 high that stand still with their origin 0.5 above a floor. The first is a unit box. */
scree_geometry_def figure(uint32_t kind);

/* Unit boxes that stand on y = 0, lowest first. */
void add_stack(scree_world *world, float x, uint32_t count, scree_body *boxes);

typedef struct grid {
    uint32_t columns, rows;
    scree_vec2 first, pitch;
    scree_body_type type;
    uint32_t shape_flags;
} grid;

/* Returns the bodies row by row, in an array that the caller frees. */
scree_body *add_grid(scree_world *world, scree_geometry_def outline, grid layout);

/* A massless sensor. */
scree_shape add_sensor(scree_world *world, scree_body body, scree_geometry_def outline);

scree_shape_state shape_state_of(const scree_world *world, scree_shape shape);
void set_density(scree_world *world, scree_body body, float density);
void set_enabled(scree_world *world, scree_body body, bool enabled);
void set_velocity(scree_world *world, scree_body body, float x, float y);
void teleport(scree_world *world, scree_body body, float x, float y);
void set_max_pairs(scree_world *world, uint64_t max_pairs);
void step_until_asleep(scree_world *world);

typedef struct touch_list {
    uint32_t count;
    scree_touch at[64];
} touch_list;

touch_list touches_of(const scree_world *world, scree_body body);

/* The caller frees the array. */
scree_contact *contacts_of(const scree_world *world, uint32_t *count);

/* The sum of the contact forces on `body`: those from `source`, or all if that is null. */
scree_vec2 force_on(const scree_world *world, scree_body body, scree_body source);

/* The ground check that a game would write. */
bool is_grounded(const scree_world *world, scree_body body);

/* The caller frees the bytes. */
typedef struct snapshot {
    void *bytes;
    uint64_t size;
} snapshot;

snapshot save(const scree_world *world);
void restore(scree_world *world, snapshot saved);
void save_and_restore(scree_world *world);

/* Zeroed memory for `count` elements, which may be none. */
void *zeroed(size_t count, size_t size);
