/* The impulses of sleeping contacts, kept out of the pair list so that they cost a step nothing. */
#pragma once

#include "collision/pairs/pairs.h"

/* Each shape has a list of them, for the pairs that it owned. */
typedef struct dormant_pair {
    impulse_cache impulses;
    uint32_t partner; /* a key */
    uint32_t next;
} dormant_pair;

typedef struct dormant_pool {
    table table;
    dormant_pair *pair;
} dormant_pool;

dormant_pool dormant_make(void);

/* The pool must have room. */
void dormant_add(dormant_pool *pool, shapes *shapes, uint32_t row, uint32_t partner,
                 impulse_cache impulses);

/* Keeps a shape's pairs that bear `stamp`. The pool must have room for its whole run. */
void dormant_keep(dormant_pool *pool, const pair_list *pairs, shapes *shapes, uint32_t row,
                  uint32_t stamp);

void dormant_drop(dormant_pool *pool, shapes *shapes, uint32_t row);

/* Gives every awake shape that has dormant pairs a run of them at the end of the list, bearing
 * `stamp`, where the next list will recall them. False, with nothing changed, if there is no
 * memory. */
bool dormant_revive(dormant_pool *pool, pair_store *store, shapes *shapes, uint32_t stamp,
                    heap *heap);
