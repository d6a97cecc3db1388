/* Who falls asleep. */
#pragma once

#include "collision/contacts/store.h"
#include "dynamics/joint_plan.h"

/* The awake bodies that are checked in this step. */
typedef struct sleep_check {
    bodies *bodies;
    const copies *copies;
    float sleep_time;
} sleep_check;

/* Islands are found this seldom, which makes sleep nearly free while all is in motion. */
enum { STEPS_PER_SLEEP_CHECK = 8 };

/* Whether any of them has rested for half the time that sleep needs. If not, the calls below would
 * change nothing. */
bool sleep_is_near(const sleep_check *check);

/* A running motor or conveyor keeps its island awake, however slowly it moves it. One that has
 * stalled or slips does not. These two restart the rest time of the bodies that are driven. */
void sleep_delay_for_motors(const sleep_check *check, const joints *joints, const joint_plan *plan);
void sleep_delay_for_conveyors(const sleep_check *check, const shapes *shapes,
                               const contact_store *contacts);

/* Lists the slots of the bodies whose whole island has rested for `sleep_time`, links each of
 * those islands into a ring, and returns how many. `island` is from islands_find; `slots` and
 * `spare` have room for a number for each awake body. */
uint32_t sleep_choose(const sleep_check *check, const uint32_t *island, uint32_t *slots,
                      uint32_t *spare);
