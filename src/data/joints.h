/* Joints, as columns of a pool, and each body's list of them. */
#pragma once

#include <scree/joint.h>

#include "data/bodies.h"
#include "data/joint_rows.h"

/* An edge is one end of a joint: twice its slot, plus 1 for body b. */
typedef struct joint_ends {
    uint32_t body[2]; /* slots; a's is NO_SLOT for the fixed world */
    uint32_t next[2]; /* edges of the same body */
    uint32_t previous[2];
} joint_ends;

enum { MAX_EXCLUDED = 4 };
#define TOO_MANY_TO_LIST (NO_SLOT - 1)

/* At a body's first edge: the slots of the bodies that its joints keep it from colliding with, or
 * TOO_MANY_TO_LIST. */
typedef struct excluded_bodies {
    uint32_t of_side[2][MAX_EXCLUDED];
} excluded_bodies;

typedef struct joints {
    table table;
    scree_joint_def *def; /* in body coordinates */
    joint_ends *ends;
    excluded_bodies *excluded;
    joint_impulses *impulses;
    joint_params *params;
    pose_residue *anchor_residue;
    /* what rounding dropped from lever_a, on the fixed world */ /* these two follow from the
                                                                    definition */
    uint16_t *rows;
} joints;

enum { MAX_JOINTS = 1 << 26 };

joints joints_make(void);

static inline bool joint_is_live(const joints *joints, uint32_t slot)
{
    return slot_is_live(&joints->table, slot);
}

/* NO_SLOT for the fixed world. */
static inline uint32_t joint_body_row(const joints *joints, const bodies *bodies, uint32_t slot,
                                      uint32_t side)
{
    uint32_t body = joints->ends[slot].body[side];
    return body == NO_SLOT ? NO_SLOT : bodies->table.row_of_slot[body];
}

/* The body at the far end of an edge. */
static inline uint32_t joint_other_row(const joints *joints, const bodies *bodies, uint32_t edge)
{
    return joint_body_row(joints, bodies, edge / 2, 1 - edge % 2);
}

#define FOR_EDGES(edge, joints, bodies, body_row)                            \
    for (uint32_t edge = (bodies)->edges[body_row].first; (edge) != NO_SLOT; \
         (edge) = (joints)->ends[(edge) / 2].next[(edge) % 2])

/* Adds a joint to its bodies' lists, or takes it out. */
void joint_link(joints *joints, bodies *bodies, uint32_t slot);
void joint_unlink(joints *joints, bodies *bodies, uint32_t slot);

/* Works out a body's `excluded` again. */
void joints_list_excluded(const joints *joints, bodies *bodies, uint32_t body_row);

bool joints_keep_apart_slowly(const joints *joints, const bodies *bodies, uint32_t a, uint32_t b);

/* Whether a joint keeps the bodies of these rows from colliding. */
static inline bool joints_keep_apart(const joints *joints, const bodies *bodies, uint32_t a,
                                     uint32_t b)
{
    uint32_t first = bodies->edges[a].first;
    if (first == NO_SLOT)
        return false;
    const uint32_t *excluded = joints->excluded[first / 2].of_side[first % 2];
    uint32_t slot = bodies->table.slot_of_row[b];
    if (excluded[MAX_EXCLUDED - 1] == TOO_MANY_TO_LIST)
        return joints_keep_apart_slowly(joints, bodies, a, b);
    return (excluded[0] == slot) | (excluded[1] == slot) | (excluded[2] == slot) |
           (excluded[3] == slot);
}

/* Whether the bodies of these rows pass through each other, whatever their shapes say. */
static inline bool bodies_kept_apart(const joints *joints, const bodies *bodies, uint32_t a,
                                     uint32_t b)
{
    return joints_keep_apart(joints, bodies, a, b) || bodies_ignore(bodies, a, b);
}
