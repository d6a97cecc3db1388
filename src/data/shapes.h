/* Shapes, as columns, with a row for each convex piece. Awake rows come first, then idle ones, then
 * those out of play. During a step the awake ones are in the order of their bodies. */
#pragma once

#include "data/bodies.h"
#include "data/colliders.h"
#include "data/copies.h"
#include "data/geometries.h"

enum { MAX_PIECES = 1 << 26 };

typedef struct shape_detail {
    uint64_t tag;
    uint32_t piece;
    float density;
    uint32_t geometry; /* the slot of its first piece */
    uint32_t whole;    /* the slot of the shape's first row, which its handle names */
    uint32_t previous; /* see `next` */
    uint32_t entered;  /* the stamp of the first step after it came into play */
} shape_detail;

typedef struct shapes {
    table table;
    piece_core *core;
    aabb *box; /* with a margin, so that it outlasts small motions */
    material *material;
    texture *texture;
    collision_filter *filter;
    int32_t *group;
    shape_detail *detail;
    span *run;          /* the pairs that an awake row owns */
    uint32_t *body;     /* slot */
    uint32_t *body_row; /* set for awake rows during a step */
    uint32_t *next;     /* the slot of the body's next row */
    uint16_t *role;
    uint8_t *kind;
    uint8_t *moved; /* its box has changed since the pairs were last found */
    uint32_t awake;
    uint32_t present;     /* rows from here on are out of play */
    uint32_t whole_count; /* shapes, rather than their pieces */
    copies copies;
} shapes;

shapes shapes_make(void);

/* Sets a row's roles from its geometry, its body, and the shape's public flags. */
void shape_assign_roles(shapes *shapes, const bodies *bodies, const geometries *geometries,
                        uint32_t row, uint32_t flags);

static inline uint32_t shape_flags(const shapes *shapes, uint32_t row)
{
    return shapes->role[row] / ROLE_PER_FLAG;
}

static inline void shape_set_role(shapes *shapes, uint32_t row, int role, bool on)
{
    int roles = (on ? shapes->role[row] | role : shapes->role[row] & ~role) & ~ROLE_ANY;
    shapes->role[row] = (uint16_t)(roles & ~ROLES_UNSEEN ? roles | ROLE_ANY : roles);
}

static inline collider shape_collider(const shapes *shapes, uint32_t row)
{
    return (collider){shapes->filter[row], shapes->group[row]};
}

/* By their filters and groups. Their bodies may still be kept apart; see bodies_kept_apart. */
static inline bool shapes_collide(const shapes *shapes, uint32_t a, uint32_t b)
{
    return colliders_collide(shape_collider(shapes, a), shape_collider(shapes, b));
}

/* In a shard, during a step: the awake rows of the copy that this row is of. */
static inline awake_rows rows_beside(const shapes *shapes, uint32_t row)
{
    return shapes->copies.rows[copy_of_piece(&shapes->copies, shapes->table.slot_of_row[row])];
}

/* Static, asleep or waiting to wake. */
static inline bool shape_is_idle(const shapes *shapes, uint32_t row)
{
    return row >= shapes->awake && row < shapes->present;
}

/* These two move a row, and return where it lands. The first takes one that is out of play among
 * the idle ones, with no box yet. */
static inline uint32_t shape_enter_play(shapes *shapes, uint32_t row)
{
    row = table_move_before(&shapes->table, &shapes->present, row);
    shapes->box[row] = NO_BOX;
    return row;
}

/* The second takes it to the rows that a body in that state has. It brings none into play. */
static inline uint32_t shape_move_to(shapes *shapes, uint32_t row, activation to)
{
    row = to == ACTIVATION_AWAKE ? table_move_before(&shapes->table, &shapes->awake, row)
                                 : table_move_after(&shapes->table, &shapes->awake, row);
    return to < ACTIVATION_DISABLED ? row : table_move_after(&shapes->table, &shapes->present, row);
}

static inline scree_shape shape_handle(const shapes *shapes, uint32_t row)
{
    return (scree_shape){table_handle(&shapes->table, shapes->detail[row].whole)};
}

static inline uint32_t shape_body_row(const shapes *shapes, const bodies *bodies, uint32_t row)
{
    return bodies->table.row_of_slot[shapes->body[row]];
}

/* Measures a row's core from its body's present centre of mass. */
static inline void shape_place_core(shapes *shapes, const bodies *bodies,
                                    const geometries *geometries, uint32_t row)
{
    shapes->core[row] = geometries->pieces.piece[shapes->detail[row].piece].core;
    shapes->core[row].origin = vec2_sub(
        shapes->core[row].origin, bodies->detail[shape_body_row(shapes, bodies, row)].local_center);
}

/* The edges that its own geometry leaves a row: null if it is a whole convex shape. */
static inline const surface_edge *shape_own_edges(const shapes *shapes,
                                                  const geometries *geometries, uint32_t row)
{
    if (!(shapes->role[row] & (ROLE_PIECE | ROLE_LINK)))
        return NULL;
    uint32_t first = geometries->hulls.first_edge[shapes->core[row].hull];
    return first == NO_SLOT ? &NO_EDGES : &geometries->edges.edge[first];
}

static inline float shape_radius(const shapes *shapes, uint32_t row)
{
    return shapes->kind[row] == KIND_BOX ? 0 : shapes->core[row].radius;
}

static inline uint32_t first_shape_row(const shapes *shapes, const bodies *bodies, uint32_t body)
{
    uint32_t slot = bodies->parts[body].first;
    return slot == NO_SLOT ? NO_SLOT : shapes->table.row_of_slot[slot];
}

static inline uint32_t next_shape_row(const shapes *shapes, uint32_t row)
{
    uint32_t slot = shapes->next[row];
    return slot == NO_SLOT ? NO_SLOT : shapes->table.row_of_slot[slot];
}

/* Visits the rows of a body's pieces, which must not move meanwhile. */
#define FOR_BODY_PIECES(row, shapes, bodies, body_row)                               \
    for (uint32_t row = first_shape_row(shapes, bodies, body_row); (row) != NO_SLOT; \
         (row) = next_shape_row(shapes, row))

/* The same for the shape whose first row is `first`. */
#define FOR_SHAPE_PIECES(row, shapes, first)                                               \
    for (uint32_t row = (first);                                                           \
         (row) != NO_SLOT && (shapes)->detail[row].whole == (shapes)->detail[first].whole; \
         (row) = next_shape_row(shapes, row))
