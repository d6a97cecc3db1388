#include "draw/loads.h"

#include "draw/pieces.h"
#include "scene/error.h"

#include <stdlib.h>

static body_load *load_of(const world_loads *loads, scree_body body)
{
    return g_hash_table_lookup(loads->by_id, &body.id);
}

static scree_status list_bodies(world_loads *loads, const scree_world *world, const listing *pieces,
                                scree_error *error)
{
    if (!listing_reserve(&loads->bodies, pieces->count * sizeof(body_load)))
        return NO_MEMORY(error);
    const scree_drawn_piece *piece = pieces->records;
    for (uint32_t i = 0; i < pieces->count; i++, piece++) {
        if (!is_dynamic_solid(piece))
            continue;
        body_load *load = load_of(loads, piece->body);
        if (!load) {
            scree_body_state state;
            scree_status status =
                scree_body_get_state(world, piece->body, &state, sizeof state, error);
            if (status != SCREE_OK)
                return status;
            load = (body_load *)loads->bodies.records + loads->bodies.count++;
            *load = (body_load){.body = piece->body, .center = state.center};
            g_hash_table_add(loads->by_id, load); /* its key is its first member */
        }
        load->area += convex_area(&piece->convex);
    }
    return SCREE_OK;
}

/* Adds a force at a point to a body, which is null unless dynamic. Returns the arm. */
static vec2 press(body_load *load, vec2 point, vec2 force)
{
    if (!load)
        return (vec2){0, 0};
    vec2 arm = vec2_sub(load->center, point);
    if (load->area > 0)
        load->pressure += vec2_dot(force, arm) / (2 * load->area);
    return arm;
}

static void add_contact(world_loads *loads, const scree_contact *contact)
{
    float pressing = contact->normal_forces[0] + contact->normal_forces[1];
    if (!(pressing > 0))
        return;
    vec2 point =
        vec2_mix(contact->points[0], contact->points[1], contact->normal_forces[1] / pressing);
    vec2 on_b = vec2_rotate(contact->normal, (vec2){pressing, contact->friction_force});
    force_link *links = loads->links.records;
    links[loads->links.count++] =
        (force_link){point,
                     {press(load_of(loads, contact->a.body), point, vec2_scale(on_b, -1)),
                      press(load_of(loads, contact->b.body), point, on_b)},
                     pressing};
}

scree_status loads_measure(world_loads *loads, scree_world *world, listing *scratch,
                           scree_error *error)
{
    if (!loads->by_id)
        loads->by_id = g_hash_table_new(g_int64_hash, g_int64_equal);
    g_hash_table_remove_all(loads->by_id);
    loads->bodies.count = loads->links.count = 0;

    scree_status status = listing_read(scratch, LIST_PIECES, world, NULL, error);
    if (status == SCREE_OK)
        status = list_bodies(loads, world, scratch, error);
    if (status == SCREE_OK)
        status = listing_read(scratch, LIST_CONTACTS, world, NULL, error);
    if (status != SCREE_OK)
        return status;
    if (!listing_reserve(&loads->links, scratch->count * sizeof(force_link)))
        return NO_MEMORY(error);
    const scree_contact *contacts = scratch->records;
    for (uint32_t i = 0; i < scratch->count; i++)
        add_contact(loads, &contacts[i]);
    return SCREE_OK;
}

float loads_pressure(const world_loads *loads, scree_body body)
{
    const body_load *load = load_of(loads, body);
    return load ? load->pressure : 0;
}

void loads_free(world_loads *loads)
{
    free(loads->bodies.records);
    free(loads->links.records);
    g_clear_pointer(&loads->by_id, g_hash_table_destroy);
}
