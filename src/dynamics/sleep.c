#include "dynamics/sleep.h"

#include <scree/body.h>

#include <string.h>

/* The velocity of a joint's anchor, and the spin of its body. */
static motion anchor_motion(const joints *joints, const bodies *bodies, uint32_t slot,
                            uint32_t side)
{
    uint32_t row = joint_body_row(joints, bodies, slot, side);
    if (row == NO_SLOT)
        return (motion){0};
    const joint_params *params = &joints->params[slot];
    vec2 lever = vec2_rotate(bodies->pose[row].rotation, side ? params->lever_b : params->lever_a);
    body_velocity velocity = bodies->velocity[row];
    return (motion){vec2_add(velocity.linear, vec2_scale(vec2_perp(lever), velocity.angular)),
                    velocity.angular, 0};
}

/* A motor has stalled once its joint moves at under a tenth of its speed, however strong it is. */
static bool motor_is_running(const joints *joints, const bodies *bodies, uint32_t slot)
{
    for (int which = 0; which < MOTIONS; which++) {
        float wanted = fabsf(joints->params[slot].drive[which].motor_speed);
        if (!(rows_on(joints->rows[slot], which) & ROW_MOTOR) || wanted == 0)
            continue;
        motion a = anchor_motion(joints, bodies, slot, 0);
        motion b = anchor_motion(joints, bodies, slot, 1);
        float speed = which == TURN ? fabsf(b.angular - a.angular)
                                    : vec2_length(vec2_sub(b.linear, a.linear));
        if (speed > wanted / 10)
            return true;
    }
    return false;
}

/* Each copy in a shard counts its own steps. */
static bool is_checked(const sleep_check *check, uint32_t row)
{
    const copies *copies = check->copies;
    return !copies->count ||
           copies->history[copy_of_body(copies, check->bodies->table.slot_of_row[row])].steps %
                   STEPS_PER_SLEEP_CHECK ==
               0;
}

static bool is_near_sleep(const sleep_check *check, uint32_t row)
{
    return 2 * check->bodies->activity[row].rest_time > check->sleep_time && is_checked(check, row);
}

bool sleep_is_near(const sleep_check *check)
{
    for (uint32_t row = 0; row < check->bodies->awake; row++)
        if (is_near_sleep(check, row))
            return true;
    return false;
}

static void keep_awake(const sleep_check *check, uint32_t row)
{
    const bodies *bodies = check->bodies;
    if (row < bodies->awake && bodies->type[row] == SCREE_BODY_DYNAMIC && is_near_sleep(check, row))
        bodies->activity[row].rest_time = 0;
}

void sleep_delay_for_motors(const sleep_check *check, const joints *joints, const joint_plan *plan)
{
    const bodies *bodies = check->bodies;
    FOR_PLANNED_JOINTS (slot, plan)
        if (joint_is_live(joints, slot) && motor_is_running(joints, bodies, slot))
            for (uint32_t side = 0; side < 2; side++)
                keep_awake(check, joint_body_row(joints, bodies, slot, side));
}

void sleep_delay_for_conveyors(const sleep_check *check, const shapes *shapes,
                               const contact_store *contacts)
{
    uint32_t row[2];
    FOR_RECENT_CONTACTS (each, contacts) {
        bool grips =
            !(each->a & CONTACT_SLIPPED) && each->normal_impulse[0] + each->normal_impulse[1] > 0;
        if (grips && contact_rows(contacts, shapes, each, row) &&
            shapes->texture[row[0]].surface_speed + shapes->texture[row[1]].surface_speed != 0)
            keep_awake(check, shape_body_row(shapes, check->bodies, row[0]));
    }
}

uint32_t sleep_choose(const sleep_check *check, const uint32_t *island, uint32_t *slots,
                      uint32_t *spare)
{
    const bodies *bodies = check->bodies;
    uint32_t *moving = spare;
    memset(moving, 0, bodies->awake * sizeof *moving);
    for (uint32_t row = 0; row < bodies->awake; row++)
        if (bodies->activity[row].rest_time < check->sleep_time ||
            bodies->trend[row].steady_steps >= STEADY_STEPS)
            moving[island[row]] = 1;
    uint32_t count = 0;
    for (uint32_t row = 0; row < bodies->awake; row++) {
        if (moving[island[row]] || !is_checked(check, row))
            continue;
        /* An island is named by its first row, which therefore starts the ring. */
        uint32_t slot = slots[count++] = bodies->table.slot_of_row[row];
        bodies->next_in_island[row] =
            row == island[row] ? slot : bodies->next_in_island[island[row]];
        bodies->next_in_island[island[row]] = slot;
    }
    return count;
}
