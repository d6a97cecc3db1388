/* Assigning the joints to tiles and their groups, in coloured batches. Unlike contacts they
 * seldom change, so the plan stands until a joint or a row does. */
#pragma once

#include "data/joints.h"
#include "data/tiles.h"

/* A zeroed one is empty. */
typedef struct joint_plan {
    joint_lanes *lanes;
    uint32_t count;
    uint32_t *first;                  /* for each group, its first batch; and one more */
    uint32_t level_start[MAX_LEVELS]; /* where each level's groups begin among those */
    bool *opens_tile; /* for each tile: it shares a joint with another, or with a kinematic body */
    buffer lane_storage, group_storage;
} joint_plan;

/* False if there is no memory, and then it must be called again. */
bool plan_joints(joint_plan *plan, const joints *joints, const bodies *bodies, const tiling *tiling,
                 const stage_context *context);

void joint_plan_free(joint_plan *plan, heap *heap);

/* Visits the slots of the joints that the step solved. Some come twice. */
#define FOR_PLANNED_JOINTS(slot, plan)                                                           \
    for (uint32_t slot##_at = 0, slot;                                                           \
         slot##_at < (plan)->count * JOINT_LANES &&                                              \
         ((slot) = (plan)->lanes[slot##_at / JOINT_LANES].joint[slot##_at % JOINT_LANES], true); \
         slot##_at++)

static inline span joint_batches_of(const joint_plan *plan, uint32_t level, uint32_t group)
{
    if (plan->count == 0)
        return (span){0, 0};
    const uint32_t *first = plan->first + plan->level_start[level] + group;
    return (span){first[0], first[1]};
}
