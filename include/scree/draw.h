/* What a world looks like, as arrays, for debug drawing.
 *
 * Each call writes up to `capacity` records of `size` bytes (sizeof one) and sets `count`, unless
 * that is null, to how many there are, so a caller whose array was too short can grow it and ask
 * again. Only what reaches into `view` is listed; a null view is the whole plane. Coordinates are
 * the world's. Disabled bodies are not drawn, and no call here changes what a step will compute. */
#ifndef SCREE_DRAW_H
#define SCREE_DRAW_H

#include <scree/body.h>
#include <scree/broadphase.h>
#include <scree/geometry.h>
#include <scree/joint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    SCREE_PIECE_AWAKE = 1,
    SCREE_PIECE_ASLEEP = 2, /* a static body has neither */
    SCREE_PIECE_SENSOR = 4,
    SCREE_PIECE_LINK = 8, /* of a chain */
    SCREE_PIECE_PART = 16 /* its shape has other pieces */
};

typedef struct scree_drawn_piece {
    scree_body body;
    scree_shape shape;
    scree_convex convex; /* vertices past its count repeat the first */
    scree_vec2 rotation; /* its body's (cos, sin), for the spoke of a circle */
    scree_body_type type;
    uint32_t flags;  /* SCREE_PIECE_ flags */
    float speed;     /* of its body's centre of mass */
    uint32_t island; /* see scree_world_label_islands */
} scree_drawn_piece;

/* The convex pieces of every shape. Their order is the same from frame to frame. */
SCREE_API scree_status scree_world_draw_pieces(const scree_world *world, const scree_aabb *view,
                                               scree_drawn_piece *pieces, uint32_t size,
                                               uint32_t capacity, uint32_t *count,
                                               scree_error *error);

/* Numbers the islands, the sets of bodies that would sleep and wake together, as of the last step.
 * An island keeps its number while its members stay. Pieces report these numbers until the next
 * call, and 0 for a body that was static, disabled or not yet made. */
SCREE_API scree_status scree_world_label_islands(scree_world *world, scree_error *error);

/* The box that the broad phase holds for each piece, with its margin. A moving piece has the one
 * that its last step began with, and none before its first. */
SCREE_API scree_status scree_world_draw_boxes(const scree_world *world, const scree_aabb *view,
                                              scree_aabb *boxes, uint32_t size, uint32_t capacity,
                                              uint32_t *count, scree_error *error);

/* The pairs that the last step had from the broad phase, which scree_stats counts, in no order.
 * Each is two positions, a < b, in what scree_world_draw_pieces lists for a null view. There are
 * none from when pieces come, go, sleep or wake, or their filters change, until the next step that
 * moves a body. It uses the world's scratch memory, and may give SCREE_NO_MEMORY. */
SCREE_API scree_status scree_world_draw_pairs(scree_world *world, scree_pair *pairs, uint32_t size,
                                              uint32_t capacity, uint32_t *count,
                                              scree_error *error);

typedef struct scree_drawn_contact {
    scree_shape a, b;
    scree_vec2 point;
    scree_vec2 normal; /* unit, from a to b */
    float gap;         /* negative in overlap */
    uint32_t awake;    /* 1, or 0 in a sleeping island */
} scree_drawn_contact;

/* The one or two points of each contact that the solver had, where the bodies are now. Unlike a
 * touch, it may be up to 2 cm apart. */
SCREE_API scree_status scree_world_draw_contacts(const scree_world *world, const scree_aabb *view,
                                                 scree_drawn_contact *contacts, uint32_t size,
                                                 uint32_t capacity, uint32_t *count,
                                                 scree_error *error);

/* A line through four points. The fixed world's centre is its anchor. */
typedef struct scree_drawn_joint {
    scree_joint joint;
    scree_vec2 center_a, anchor_a, anchor_b, center_b;
    scree_joint_type type;
    uint32_t flags; /* SCREE_JOINT_ flags */
} scree_drawn_joint;

/* The joints that have a segment whose box reaches into the view. */
SCREE_API scree_status scree_world_draw_joints(const scree_world *world, const scree_aabb *view,
                                               scree_drawn_joint *joints, uint32_t size,
                                               uint32_t capacity, uint32_t *count,
                                               scree_error *error);

typedef int32_t scree_cell_kind;
enum {
    SCREE_CELL_STRIP = 0,    /* of sort-and-sweep, cut off where the boxes end */
    SCREE_CELL_GRID = 1,     /* of the spatial hash */
    SCREE_CELL_QUADRANT = 2, /* the tight bounds of a quadrant of moving boxes */
    SCREE_CELL_IDLE = 3      /* the same for static and sleeping boxes */
};

typedef struct scree_drawn_cell {
    scree_aabb box;
    scree_cell_kind kind;
    uint32_t depth; /* of a quadrant, from 0 */
} scree_drawn_cell;

/* How the world's strategy divides those boxes: its occupied strips, cells and quadrants. Brute
 * force has none. A step does not keep them, so this works them out again in the world's scratch
 * memory, and may give SCREE_NO_MEMORY. */
SCREE_API scree_status scree_world_draw_cells(scree_world *world, const scree_aabb *view,
                                              scree_drawn_cell *cells, uint32_t size,
                                              uint32_t capacity, uint32_t *count,
                                              scree_error *error);

#ifdef __cplusplus
}
#endif

#endif
