/* Boxes as a structure of arrays, and the list of overlaps that a kernel finds among them. */
#pragma once

#include "data/aabb.h"

#include <stddef.h>

/* A tag is a row under four flags. Two boxes whose tags share a flag make no pair. */
#define TAG_ROW 0x0FFFFFFFU
#define TAG_STILL 0x10000000U      /* it has not moved */
#define TAG_SETTLED 0x20000000U    /* it has no unreported pair with another such box */
#define TAG_FROM_BELOW 0x40000000U /* it begins in a band below this strip */
#define TAG_FROM_LEFT 0x80000000U  /* it begins in a column or cell to the left of this one */

/* Each array has room for COLUMN_PADDING more than `count`. */
enum { COLUMN_PADDING = 16 };
typedef struct box_columns {
    float *min_x, *min_y, *max_x, *max_y;
    uint32_t *tag;
    uint32_t count;
} box_columns;

enum { COLUMN_ARRAYS = 5 };

/* Lays columns out in COLUMN_ARRAYS * (capacity + COLUMN_PADDING) words. */
static inline box_columns columns_in(void *words, uint32_t capacity)
{
    size_t stride = (size_t)capacity + COLUMN_PADDING;
    float *floats = words;
    return (box_columns){floats,
                         floats + stride,
                         floats + 2 * stride,
                         floats + 3 * stride,
                         (uint32_t *)words + 4 * stride,
                         capacity};
}

static inline void put_in_columns(const box_columns *columns, uint32_t i, aabb box)
{
    columns->min_x[i] = box.min_x;
    columns->min_y[i] = box.min_y;
    columns->max_x[i] = box.max_x;
    columns->max_y[i] = box.max_y;
}

/* A kernel's output. The kernel calls `drain` when the list holds HIT_BATCH or more. That empties
 * the list, and can stop the kernel by returning false. */
enum { HIT_BATCH = 512, MOST_HITS_AT_ONCE = 64, HIT_ROOM = HIT_BATCH + MOST_HITS_AT_ONCE + 8 };
typedef struct hit_list {
    bool (*drain)(struct hit_list *hits);
    uint32_t count;
    uint32_t a[HIT_ROOM], b[HIT_ROOM];
} hit_list;
