#include "world/snapshot/relink.h"

#include "world/mass.h"

#include <string.h>

static bool tiles_are_sound(const tiling *tiling)
{
    for (uint32_t t = 0, end = 0; t < tiling->count; t++) {
        span bodies = tiling->tile[t].bodies;
        if (bodies.begin != end || bodies.end - bodies.begin > TILE_BODIES ||
            (bodies.end == end && tiling->count > 1))
            return false;
        end = bodies.end;
    }
    return tiling->count <= MAX_BODIES / 16;
}

static bool contact_is_sound(const shapes *shapes, const contact *contact)
{
    uint32_t row[2];
    for (uint32_t side = 0; side < 2; side++) {
        if (!table_has_slot(&shapes->table, contact_slot(contact, side)))
            return false;
        row[side] = shapes->table.row_of_slot[contact_slot(contact, side)];
    }
    return row[0] < shapes->present && row[1] < shapes->present &&
           !(shapes->role[row[0]] & ROLE_FIXED) && shapes->body[row[0]] != shapes->body[row[1]];
}

static bool contacts_are_sound(const contact_store *store, const shapes *shapes)
{
    FOR_RECENT_CONTACTS (each, store)
        if (!contact_is_sound(shapes, each))
            return false;
    FOR_GRAPH_EDGES (edge, &store->sleeping)
        if (!contact_is_sound(shapes,
                              &((sleeping_contact *)graph_record(&store->sleeping, edge))->contact))
            return false;
    return true;
}

static bool is_sorted(const pair_set *set)
{
    const shape_pair *pair = LIST_ITEMS(&set->active, shape_pair);
    for (uint32_t i = 0; i < set->active.count; i++)
        if ((uint32_t)pair[i].side[0].shape.id == (uint32_t)pair[i].side[1].shape.id ||
            (i && key_of_pair(&pair[i]) <= key_of_pair(&pair[i - 1])))
            return false;
    return true;
}

static bool relink_running_masses(const list *all, bodies *bodies)
{
    memset(bodies->running_mass, 0xFF, bodies->table.count * sizeof *bodies->running_mass);
    for (uint32_t i = 0; i < all->count; i++) {
        const running_mass *running = &LIST_ITEMS(all, running_mass)[i];
        if (!table_has_slot(&bodies->table, running->body))
            return false;
        uint32_t row = bodies->table.row_of_slot[running->body];
        if (bodies->running_mass[row] != NO_SLOT || bodies->parts[row].count <= MANY_PIECES)
            return false;
        bodies->running_mass[row] = i;
    }
    return true;
}

bool relink_history(scree_world *world)
{
    return (world->steps ? world->contacts.h > 0 : !world->contacts.recent.count) &&
           world->unevenness >= 0 && world->unevenness <= 1 && tiles_are_sound(&world->tiling) &&
           contacts_are_sound(&world->contacts, &world->shapes) &&
           is_sorted(&world->events.touching) && is_sorted(&world->events.overlapping) &&
           relink_running_masses(&world->running_masses, &world->bodies);
}
