/* Who falls asleep. */
#pragma once

#include "collision/contacts/store.h"
#include "dynamics/joint_plan.h"

/* A running motor or conveyor keeps its island awake, however slowly it moves it. One that has
 * stalled or slips does not. These two restart the rest time of the bodies that are driven. */
void sleep_delay_for_motors(bodies *bodies, const joints *joints, const joint_plan *plan);
void sleep_delay_for_conveyors(bodies *bodies, const shapes *shapes, const contact_store *contacts);

/* Lists the slots of the awake bodies whose whole island has rested for `sleep_time`, links each of
 * those islands into a ring, and returns how many. `island` is from islands_find; `slots` and
 * `spare` have room for a number for each awake body. */
uint32_t sleep_choose(bodies *bodies, const uint32_t *island, float sleep_time, uint32_t *slots,
                      uint32_t *spare);
