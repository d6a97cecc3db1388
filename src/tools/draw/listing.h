/* Reads the library's lists into buffers that grow, and are reused from frame to frame. */
#pragma once

#include <scree/scree.h>

#include <stdbool.h>
#include <stddef.h>

/* Start from zero, and free `records`. */
typedef struct listing {
    void *records;
    uint32_t count;
    size_t bytes;
} listing;

typedef enum list_kind {
    LIST_PIECES,         /* of scree_drawn_piece */
    LIST_BOXES,          /* of scree_aabb */
    LIST_CELLS,          /* of scree_drawn_cell */
    LIST_CONTACT_POINTS, /* of scree_drawn_contact */
    LIST_JOINTS,         /* of scree_drawn_joint */
    LIST_CONTACTS        /* of scree_contact, whatever the view */
} list_kind;

/* Lists what reaches into `view`, or everything if that is null. */
scree_status listing_read(listing *l, list_kind kind, scree_world *world, const scree_aabb *view,
                          scree_error *error);

/* Makes room, and may lose the records. False if memory ran out. */
bool listing_reserve(listing *l, size_t bytes);
