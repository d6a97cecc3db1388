/* Marking sleepers to wake. Nothing here fails.
 *
 * A wake only marks an island as pending. Its rows move at the start of the next step, in row
 * order, so the order of the wakes never reaches a result. */
#pragma once

#include "world/world.h"

/* Restarts a body's rest time, and wakes its island. */
void world_wake(scree_world *world, uint32_t body_row);

/* And those jointed to it, which are not in its island if it is fixed or out of play. */
void world_wake_jointed(scree_world *world, uint32_t body_row);

/* Keeps a search of the idle index quick, however many edits came before it. */
void world_settle_idle_index(scree_world *world);

/* A fixed body is in no island, so these wake the sleepers that touch one of its pieces, or any of
 * them. They do nothing for a dynamic body, or for one out of play. */
void world_wake_near_piece(scree_world *world, uint32_t shape_row);
void world_wake_near_body(scree_world *world, uint32_t body_row);

/* Wakes every sleeper that a pending body touches, and so on, in time linear in their number.
 * `rows` has room for all that are pending or asleep. */
void world_spread_wakes(scree_world *world, const step_settings *step, uint32_t *rows);

/* world_wake, for a stage that is handed a callback and never sees the world. */
static inline void wake_in_world(void *world, uint32_t body_row)
{
    world_wake(world, body_row);
}
