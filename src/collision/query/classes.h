/* Sorts pieces into classes that every filter treats alike, so that one word can say what a part of
 * a tree holds. A world with more sorts of piece than there are classes has some mixed ones, whose
 * members a query must test one by one. */
#pragma once

#include "data/shapes.h"

#include <scree/body.h>
#include <scree/query.h>

enum {
    MOST_CLASSES = 32,
    SKIP_TYPES = SCREE_QUERY_SKIP_DYNAMIC | SCREE_QUERY_SKIP_STATIC | SCREE_QUERY_SKIP_KINEMATIC
};

/* All that a filter asks of a piece, but for its body. */
typedef struct piece_sort {
    collision_filter filter;
    uint32_t traits;
} piece_sort;

typedef struct piece_class {
    piece_sort any, all; /* the bits that any member has, and that all have */
    uint64_t members;    /* ever */
} piece_class;

/* A zeroed one is ready. A class never loses a bit of `any`, so old labels stay true. */
typedef struct piece_classes {
    piece_class class[MOST_CLASSES];
    uint32_t count, last;
    uint32_t fixed; /* the classes that may have static or kinematic pieces */
} piece_classes;

/* The classes of which a filter may admit some members, and those of which it admits all. */
typedef struct admitted {
    uint32_t some, sure;
} admitted;

/* The SCREE_QUERY_ flags that concern a piece. */
static inline uint32_t piece_traits(const shapes *shapes, const bodies *bodies, uint32_t row)
{
    static const uint32_t OF_TYPE[] = {[SCREE_BODY_DYNAMIC] = SCREE_QUERY_SKIP_DYNAMIC,
                                       [SCREE_BODY_STATIC] = SCREE_QUERY_SKIP_STATIC,
                                       [SCREE_BODY_KINEMATIC] = SCREE_QUERY_SKIP_KINEMATIC};
    return OF_TYPE[bodies->type[shape_body_row(shapes, bodies, row)]] |
           (shapes->role[row] & ROLE_SENSOR ? SCREE_QUERY_SENSORS : 0U);
}

static inline uint32_t traits_excluded(const scree_query_filter *filter)
{
    return filter->flags ^ SCREE_QUERY_SENSORS;
}

/* Enters a piece in a class, and returns the bit of that class. */
uint32_t classes_enter(piece_classes *classes, piece_sort sort);

admitted classes_admitted(const piece_classes *classes, const scree_query_filter *filter);
