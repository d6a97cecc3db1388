/* The pairs of whole shapes that touch, or that overlap a sensor. Its changes are the events.
 *
 * A step looks only at the active pairs. One between sleepers cannot change, so it waits in a graph
 * until either shape wakes or is edited. */
#pragma once

#include <scree/events.h>

#include "base/graph.h"
#include "base/list.h"
#include "base/sort.h"
#include "data/shapes.h"

/* It holds all that an event needs, since either shape may be gone when the pair ends. */
typedef struct shape_pair {
    scree_party side[2];
} shape_pair;

/* The layout of scree_contact_event and scree_sensor_event. */
typedef struct pair_event {
    shape_pair pair;
    scree_event_type type;
    uint32_t reserved;
} pair_event;

typedef struct pair_set {
    list active;    /* shape_pair, sorted by key */
    graph sleeping; /* shape_pair */
} pair_set;

pair_set pair_set_make(void);
void pair_set_free(pair_set *set, heap *heap);

static inline uint32_t pair_set_count(const pair_set *set)
{
    return set->active.count + set->sleeping.count;
}

/* Has the next step look at a shape's sleeping pairs again. It cannot fail. */
void pair_set_wake(pair_set *set, uint32_t slot);

/* For snapshots. The graph must have room for the pair, and for `pair_set_nodes` nodes. */
bool pair_set_is_woken(const pair_set *set, uint32_t edge);
void pair_set_add_sleeping(pair_set *set, const shape_pair *pair, bool woken);
uint32_t pair_set_nodes(const shapes *shapes);

enum {
    FOUND_JOINED = 1, /* begins a pair */
    FOUND_NEAR = 2,   /* keeps one */
    FOUND_PASSED = 4, /* begins one and ends it */
};

/* What a step found between two pieces. */
typedef struct detection {
    uint64_t key;
    uint32_t found;
    uint32_t source; /* the caller's */
} detection;

/* Into the arena. Null if there is no memory. */
static inline detection *detections_sort(const detection *detections, uint32_t count,
                                         const stage_context *context)
{
    return sort_records(detections, sizeof *detections, count, context);
}

typedef struct pair_update {
    const shapes *shapes;
    const bodies *bodies;
    const detection *detections; /* sorted */
    uint32_t count;
    scree_event_type begin, end;
    /* Whether the step did not test these two rows, which are in play, because they are asleep. */
    bool (*is_asleep)(const shapes *shapes, const bodies *bodies, const uint32_t row[2]);
} pair_update;

/* Updates the set and appends its changes. False, with the same pairs in it, if there is no
 * memory. */
bool pair_set_update(pair_set *set, list *changes, list *spare, const pair_update *update,
                     const stage_context *context);

/* From the slots of two whole shapes. */
static inline uint64_t pair_key(uint32_t first, uint32_t second)
{
    return (uint64_t)first << 32 | second;
}

static inline uint64_t key_of_pair(const shape_pair *pair)
{
    return pair_key((uint32_t)pair->side[0].shape.id, (uint32_t)pair->side[1].shape.id);
}

static inline scree_party party_of(const shapes *shapes, const bodies *bodies, uint32_t row)
{
    return (scree_party){shape_handle(shapes, row),
                         {table_handle(&bodies->table, shapes->body[row])},
                         shapes->detail[row].tag,
                         bodies->detail[shape_body_row(shapes, bodies, row)].tag};
}

static inline shape_pair pair_of_key(const shapes *shapes, const bodies *bodies, uint64_t key)
{
    const uint32_t *row_of_slot = shapes->table.row_of_slot;
    return (shape_pair){{party_of(shapes, bodies, row_of_slot[key >> 32]),
                         party_of(shapes, bodies, row_of_slot[(uint32_t)key])}};
}
