/* Keeping derived state true. Every edit, every stage and every restore says here what it has
 * changed, and nothing else decides what follows from that. */
#pragma once

#include "world/world.h"

/* What the next step must work out again. A stage clears its own bit. */
enum {
    STALE_ORDER = 1,      /* rows were added, removed or moved */
    STALE_PAIRS = 2,      /* the pair list names old rows, or an idle box or a filter has changed */
    STALE_IMPULSES = 4,   /* the pair list's impulses are not those of the contacts */
    STALE_TILE_PAIRS = 8, /* the pair list has changed since it was assigned to the tiles */
    STALE_JOINT_PLAN = 16,
    STALE_MARKS = 32, /* the `moved` marks no longer say which pairs the list may lack */
};

typedef enum change {
    /* These take a shape row, once it is in its new place. */
    CHANGE_PIECE_ACTIVATION, /* it woke, slept, or came into or left play */
    CHANGE_PIECE_POSE,
    CHANGE_PIECE_FILTER,   /* or its flags */
    CHANGE_PIECE_MATERIAL, /* or whether it is a bullet's */
    CHANGE_PIECE_TAG,      /* or its body's */
    /* These take a body row. */
    CHANGE_BODY_ACTIVATION,
    CHANGE_BODY_DAMPING,
    CHANGE_BODY_MASS,
    CHANGE_BODY_EDIT,   /* see body_edit */
    CHANGE_BODY_LAYOUT, /* its pieces wait to be placed about its centre of mass; see mass.h */
    /* This takes the number of a copy, whose contacts are now those of another. A world that is no
     * shard must have been restored since its last step. */
    CHANGE_COPY,
    /* These take no row. */
    CHANGE_JOINT_ROWS,
    CHANGE_BODY_FILTER, /* which bodies are kept from colliding */
    CHANGE_ROW_ORDER,
    CHANGE_PAIR_LIST,
    CHANGE_CONTACTS,
    CHANGE_STEP,       /* the awake bodies' poses, and the contacts */
    CHANGE_EVERYTHING, /* a restore. The state before it is in the staging world, if there is one */
    CHANGE_COUNT
} change;

/* It cannot fail. */
void world_invalidate(scree_world *world, change what, uint32_t row);

/* Makes sure of that, for as many shapes as the table has room for. */
bool world_reserve_indexes(scree_world *world, heap *heap, const shapes *shapes, bool any_sensor);
