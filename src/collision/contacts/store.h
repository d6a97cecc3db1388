/* Every contact of a world, as the solver left it. Touches, events, drawing, islands, snapshots and
 * the warm start of a new pair list all read these records.
 *
 * The last step's contacts lie in one array, which the next step replaces. Just before it does, it
 * moves those of the bodies that fell asleep into a graph, where they cost later steps nothing. */
#pragma once

#include "base/graph.h"
#include "base/list.h"
#include "data/contacts.h"
#include "data/shapes.h"

/* What a contact's record has no room for. */
typedef struct contact_aside {
    float h;               /* the sub-step that its impulses acted over */
    float rolling_impulse; /* on body b */
} contact_aside;

typedef struct sleeping_contact {
    contact contact;
    contact_aside aside;
} sleeping_contact;

enum { LEFT_BITS = 2048 };

typedef struct contact_store {
    /* Each tile, and each group's boundary, writes one run of `recent`. There may be gaps between
     * the runs, but their order and their contents depend on the scene alone. */
    list recent; /* contact; the count is the end of the last run */
    list
        rolling; /* float: the rolling impulse of each of those. Empty if nothing resists rolling */
    list runs;   /* span */
    graph sleeping;       /* sleeping_contact, between shape slots */
    float h;              /* the last step's impulse_time; 0 before the first */
    uint32_t stamp;       /* of the coming step */
    const copies *copies; /* null, but in a shard, where each copy has its own `h` */

    /* What has happened since the last step. Each only spares a search. */
    bool any_left;   /* a shape has left play, which ends its contacts */
    bool any_edited; /* see body_edit */
    bool any_slept, any_woke;
    uint64_t left[LEFT_BITS / 64]; /* a bit for the slot of each that left, shared by many slots */
} contact_store;

contact_store contacts_make(void);
void contacts_free(contact_store *store, heap *heap);

/* For a snapshot: takes all of `recent` as the last step's contacts, with none sleeping yet. */
bool contacts_load(contact_store *store, heap *heap);

/* Ends the contacts of a piece that leaves play. */
void contacts_end(contact_store *store, uint32_t slot);

/* Makes room for a step that may write this many contacts, in this many runs. Nothing that can be
 * read changes. */
bool contacts_reserve(contact_store *store, const shapes *shapes, heap *heap, size_t contacts,
                      uint32_t runs, bool with_rolling);

/* Forgets the contacts that this step will find again, and keeps those of sleepers. */
void contacts_begin_step(contact_store *store, const shapes *shapes, float h, uint32_t next_stamp);

/* Gives the rows of a contact's shapes, or false if the contact has ended. */
static inline bool contact_rows(const contact_store *store, const shapes *shapes,
                                const contact *contact, uint32_t row[2])
{
    for (uint32_t side = 0; side < 2; side++) {
        uint32_t slot = contact_slot(contact, side);
        row[side] = shapes->table.row_of_slot[slot];
        if (store->any_left && (store->left[slot % LEFT_BITS / 64] >> slot % 64 & 1) &&
            (!slot_is_live(&shapes->table, slot) || row[side] >= shapes->present ||
             shapes->detail[row[side]].entered == store->stamp))
            return false;
    }
    return true;
}

#define FOR_CONTACTS_OF_RUN(each, store, run)                                                     \
    for (const contact *(each) =                                                                  \
             LIST_ITEMS(&(store)->recent, contact) + LIST_ITEMS(&(store)->runs, span)[run].begin, \
                       *each##_end = LIST_ITEMS(&(store)->recent, contact) +                      \
                                     LIST_ITEMS(&(store)->runs, span)[run].end;                   \
         (each) < each##_end; (each)++)

/* Some may have ended; see contact_rows. */
#define FOR_RECENT_CONTACTS(each, store)                                          \
    for (uint32_t each##_run = 0; each##_run < (store)->runs.count; each##_run++) \
        FOR_CONTACTS_OF_RUN (each, store, each##_run)

/* The `h` of the recent contacts of the piece in this slot. */
static inline float contacts_h_of(const contact_store *store, uint32_t slot)
{
    return store->copies ? store->copies->history[copy_of_piece(store->copies, slot)].h : store->h;
}

/* Of a recent contact. */
static inline contact_aside contact_aside_of(const contact_store *store, const contact *each)
{
    size_t index = (size_t)(each - LIST_ITEMS(&store->recent, contact));
    return (contact_aside){contacts_h_of(store, each->b),
                           store->rolling.count ? LIST_ITEMS(&store->rolling, float)[index] : 0};
}

/* `row` is that of shape a and shape b. */
typedef void contact_visitor(void *context, const contact *contact, const uint32_t row[2],
                             contact_aside aside);

/* Visits every contact, in an order that a restore keeps. */
void contacts_visit(const contact_store *store, const shapes *shapes, contact_visitor *visit,
                    void *context);

/* Visits the contacts whose shape a is awake, across threads. */
void contacts_visit_awake(const contact_store *store, const shapes *shapes, team *team,
                          contact_visitor *visit, void *context);
