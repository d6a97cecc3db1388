#include "world/unloading.h"

#include "world/impulses.h"
#include "world/waking.h"

/* The solver absorbs the loss of up to this many times a body's own weight. */
static const float HARMLESS_LOSS = 4;

/* A breadth-first search. Each body that it reaches is taken to carry all those before it, which is
 * exact for a stack or a chain, and errs towards a weak warm start in a pile. */
typedef struct unloading {
    scree_world *world;
    float lost, carried;  /* masses */
    uint32_t first, last; /* slots of a queue, linked by the island rings that waking has freed */
} unloading;

static void reach_body(unloading *search, uint32_t row)
{
    scree_world *world = search->world;
    bodies *bodies = &world->bodies;
    if (row == NO_SLOT || bodies->type[row] != SCREE_BODY_DYNAMIC ||
        bodies->activation[row] > ACTIVATION_PENDING)
        return;
    float mass = bodies->detail[row].mass;
    float carried = search->carried + mass;
    float scale = carried / (carried + search->lost);
    float present = body_edit_at(bodies, row, world->contacts.stamp).warm_scale;
    bool is_light = mass > 0 && HARMLESS_LOSS * mass < search->lost;
    /* The scale only rises as the search goes on, so no body passes this twice. */
    if (!(is_light && scale > 0 && 2 * scale < present))
        return;
    search->carried = carried;
    world_scale_impulses(world, row, scale / present);
    uint32_t slot = bodies->table.slot_of_row[row];
    bodies->next_in_island[row] = NO_SLOT;
    if (search->first == NO_SLOT)
        search->first = slot;
    else
        bodies->next_in_island[bodies->table.row_of_slot[search->last]] = slot;
    search->last = slot;
}

static void reach_across(unloading *search, const contact *contact, uint32_t side)
{
    const scree_world *world = search->world;
    uint32_t row[2];
    if (contact->normal_impulse[0] + contact->normal_impulse[1] > 0 &&
        contact_rows(&world->contacts, &world->shapes, contact, row))
        reach_body(search, shape_body_row(&world->shapes, &world->bodies, row[!side]));
}

/* Without memory for the index, a scan finds the same contacts in the same order. */
static void reach_from_piece(unloading *search, uint32_t slot)
{
    scree_world *world = search->world;
    const contact_store *store = &world->contacts;
    contact_cursor cursor = {.sleeping = graph_first_end(&store->sleeping, slot)};
    if (contact_index_update(&world->contact_index, store, &world->shapes, &world->shared))
        cursor = contacts_of_piece(store, &world->contact_index, slot);
    else
        for (uint32_t run = store->runs.count; run-- > 0;) {
            span places = LIST_ITEMS(&store->runs, span)[run];
            for (uint32_t end = 2 * places.end; end-- > 2 * places.begin;) {
                const contact *each = LIST_ITEMS(&store->recent, contact) + end / 2;
                if (contact_slot(each, end % 2) == slot)
                    reach_across(search, each, end % 2);
            }
        }
    for (contact_end end; contacts_next(store, &world->contact_index, &cursor, &end);)
        reach_across(search, end.contact, end.side);
}

static void reach_neighbours(unloading *search, uint32_t row)
{
    const scree_world *world = search->world;
    FOR_BODY_PIECES (piece, &world->shapes, &world->bodies, row)
        reach_from_piece(search, world->shapes.table.slot_of_row[piece]);
    FOR_EDGES (edge, &world->joints, &world->bodies, row)
        reach_body(search, joint_other_row(&world->joints, &world->bodies, edge));
}

void world_unload(scree_world *world, uint32_t body_row, float before, float after)
{
    bodies *bodies = &world->bodies;
    unloading search = {world, before - after, after, NO_SLOT, NO_SLOT};
    world_wake(world, body_row);
    if (!body_in_play(bodies, body_row) ||
        search.lost <= HARMLESS_LOSS * world->features.least_mass)
        return;
    reach_neighbours(&search, body_row);
    while (search.first != NO_SLOT) {
        uint32_t row = bodies->table.row_of_slot[search.first];
        search.first = bodies->next_in_island[row];
        reach_neighbours(&search, row);
    }
}

static int halvings(float scale)
{
    int exponent = 0;
    (void)frexpf(scale, &exponent);
    return scale > 0 ? -exponent : INT32_MAX;
}

/* A body may lose its mass in many small edits, so it unloads others only at each halving. */
void world_lighten(scree_world *world, uint32_t body_row, float before, float after)
{
    if (after >= before)
        return;
    float scale = body_edit_at(&world->bodies, body_row, world->contacts.stamp).warm_scale;
    float share = after / before;
    float mass = world->bodies.detail[body_row].mass;
    world_scale_impulses(world, body_row, share);
    if (scale * share < 0.5F && halvings(scale * share) > halvings(scale))
        world_unload(world, body_row, mass / scale, mass * share);
}
