#include "world/ignoring.h"

#include "collision/pairs/parting.h"
#include "world/invalidate.h"
#include "world/mass.h"
#include "world/waking.h"

static parting_input parting_within(scree_world *world, float distance)
{
    world_place_pieces(world);
    world_settle_idle_index(world);
    return (parting_input){&world->shapes, &world->bodies, &world->geometries, &world->idle,
                           distance};
}

scree_pair_mode world_pair_mode(const scree_world *world, uint32_t a, uint32_t b)
{
    const uint32_t *slot = world->bodies.table.slot_of_row;
    for (ignoring kind = 0; kind < IGNORING_COUNT; kind++)
        if (body_pairs_find(&world->bodies.ignored[kind], slot[a], slot[b]) != NO_SLOT)
            return mode_of_ignoring(kind);
    return SCREE_PAIR_COLLIDE;
}

/* They have begun or ceased to collide. */
static void note_change(scree_world *world, uint32_t a, uint32_t b)
{
    if (!body_in_play(&world->bodies, a) || !body_in_play(&world->bodies, b))
        return;
    world_invalidate(world, CHANGE_BODY_FILTER, 0);
    const parting_input input = parting_within(world, scaled_length(world, SPECULATIVE_DISTANCE));
    if (bodies_are_near(&input, a, b)) {
        world_wake(world, a);
        world_wake(world, b);
    }
}

void world_set_pair_mode(scree_world *world, uint32_t a, uint32_t b, scree_pair_mode mode)
{
    bodies *bodies = &world->bodies;
    const uint32_t *slot = bodies->table.slot_of_row;
    scree_pair_mode old = world_pair_mode(world, a, b);
    if (mode == old)
        return;
    if (old != SCREE_PAIR_COLLIDE) {
        body_pairs *set = &bodies->ignored[ignoring_of_mode(old)];
        body_pairs_remove(set, body_pairs_find(set, slot[a], slot[b]));
    }
    if (mode != SCREE_PAIR_COLLIDE)
        body_pairs_add(&bodies->ignored[ignoring_of_mode(mode)], slot[a], slot[b]);
    if (old == SCREE_PAIR_COLLIDE || mode == SCREE_PAIR_COLLIDE)
        note_change(world, a, b);
}

void world_forget_ignored(scree_world *world, uint32_t row)
{
    uint32_t slot = world->bodies.table.slot_of_row[row];
    for (ignoring kind = 0; kind < IGNORING_COUNT; kind++) {
        body_pairs *set = &world->bodies.ignored[kind];
        while (graph_first_end(&set->graph, slot) != NO_SLOT)
            body_pairs_remove(set, graph_first_end(&set->graph, slot) / 2);
    }
}

/* They are too far apart for a contact, so there is nothing to wake. */
void world_end_parted(scree_world *world)
{
    body_pairs *set = &world->bodies.ignored[IGNORING_UNTIL_PARTED];
    if (!set->graph.count)
        return;
    const parting_input input = parting_within(world, scaled_length(world, SPECULATIVE_DISTANCE));
    if (remove_parted(&input, set, &world->team))
        world_invalidate(world, CHANGE_BODY_FILTER, 0);
}
