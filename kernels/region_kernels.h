/* The kernels that list what is in a box, and put the list in order. */
#pragma once

#include "isa.h"
#include "quad_nodes.h"

enum { MOST_SLOTS = 2048 };

typedef struct region_search {
    /* An item is found if it is of `some` classes, overlaps `outer` and is not on body `ignored`.
     * It must be confirmed too, unless it is of the `sure` classes and overlaps `inner`, whose
     * sides may have crossed. Both boxes are finite. */
    aabb outer, inner;
    uint32_t some, sure;
    uint32_t ignored;
    bool (*confirm)(struct region_search *search, uint32_t id);
    void (*drain)(struct region_search *search); /* empties the list when it is nearly full */
    uint32_t count;
    uint32_t slots[MOST_SLOTS];
} region_search;

typedef struct region_kernels {
    /* Lists slot_of_item[i] for each item i that it finds. No leaf may have over 64 items. */
    void (*search)(const labelled_tree *tree, const uint32_t *slot_of_item, region_search *search);

    /* Sorts up to MOST_SLOTS slots below `range`, drops repeats, and returns how many are left. Its
     * time follows `count`, and hardly `range`. */
    uint32_t (*sort_slots)(const uint32_t *slots, uint32_t count, uint32_t range, uint32_t *sorted);

    /* Writes the handle of each slot. `handles` need not be aligned. */
    void (*write_handles)(const uint32_t *slots, uint32_t count, const uint32_t *generation,
                          void *handles);
} region_kernels;

extern const region_kernels EIGHT_LANE_KERNEL(region_kernels);
