/* The geometry of a meeting with a one-way shape. */
#pragma once

#include "collision/narrow/input.h"

/* How one piece of a body stands to one piece of a one-way shape, in rising precedence. */
typedef enum standing {
    APART,
    BESIDE, /* near, on an open side */
    ABOVE,
    INSIDE, /* it overlaps, and did not come from above */
    HELD,   /* they had a contact in the last step */
} standing;

typedef struct meeting {
    uint64_t key;
    uint32_t platform, visitor; /* shape rows */
    standing standing;
    bool passes; /* the verdict on the body and the whole shape */
} meeting;

/* If so, the last step says nothing about where it came from. */
bool was_teleported(const narrow_input *input, uint32_t row);

/* `sunk` is how deep the body lies in whatever holds it up. */
standing standing_of(const narrow_input *input, const meeting *m, bool was_passing, float sunk);

/* Whether a piece has been beneath for two steps. A hard landing may sink one for a single step. */
bool straddles(const narrow_input *input, const meeting *m);

/* Whether the top of one piece leads on to that of another, as along a row of tiles. */
bool tops_meet(const narrow_input *input, uint32_t a, uint32_t b);

/* How deep a body lies in the shapes that hold it, given all its meetings. */
float depth_in_holders(const narrow_input *input, const meeting *first, const meeting *end);

/* How deep the visitor lies in the fixed shapes beneath it, or lay as the last step began: it may
 * have slid off them since. The input must list what was passing in that step. */
float depth_in_ground(const narrow_input *input, const meeting *m);

/* Whether another piece of the visitor's body is under a one-way piece, as a figure's feet are
 * until it has cleared a platform. Such a body passes. */
bool one_way_has_piece_beneath(const narrow_input *input, uint32_t row, uint32_t visitor_row,
                               pose_reader *poses);

/* Whether the two are within reach of a contact. */
bool are_near(const narrow_input *input, const meeting *m);
