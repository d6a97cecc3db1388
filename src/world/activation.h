/* Moving bodies between awake, idle and absent. Nothing here allocates or fails, except as noted.
 *
 * Waking has two parts. A body is roused at once, which only marks its island, and its rows move at
 * the start of the next step, in row order. So the order of rousing never reaches a result. */
#pragma once

#include "world/world.h"

/* Brings an absent body into play, as its type demands, and returns its new row. */
uint32_t world_admit(scree_world *world, uint32_t body_row);

/* Takes a body out of play, rouses whatever rested on it, and returns its new row. */
uint32_t world_withdraw(scree_world *world, uint32_t body_row, activation why);

/* The same for one shape, by the slot of its first piece. */
void world_admit_shape(scree_world *world, uint32_t body_row, uint32_t slot);
void world_withdraw_shape(scree_world *world, uint32_t body_row, uint32_t slot);

/* Its island must be linked into a ring, and the dormant pool must have room for its pairs. */
void world_put_to_sleep(scree_world *world, const uint32_t *slots, uint32_t count, uint32_t stamp);

/* Restarts a body's wait for sleep, or rouses its island. */
void world_wake(scree_world *world, uint32_t body_row);
/* And those jointed to it, which are not in its island if it is fixed or out of play. */
void world_wake_jointed(scree_world *world, uint32_t body_row);
void world_wake_all(scree_world *world);

/* Rouses whatever a change to one shape row could affect. */
void world_wake_for_piece(scree_world *world, uint32_t body_row, uint32_t shape_row);

/* False if there is no memory, in which case it can be called again. */
bool world_wake_pending(scree_world *world);

/* Teleports a body, and rouses what it leaves and what it meets. */
void world_move_body(scree_world *world, uint32_t body_row, body_pose pose);
