#include "collision/continuous/wake_ahead.h"

#include "collision/continuous/path.h"

typedef struct lookahead {
    const continuous_input *input;
    sleeper_waker waker;
    uint32_t body, row;
    position origin;
    sweep motion;
} lookahead;

static void test_sleeper(void *context, uint32_t slot)
{
    const lookahead *ahead = context;
    const continuous_input *input = ahead->input;
    const shapes *shapes = input->shapes;
    uint32_t row = shapes->table.row_of_slot[slot];
    if ((shapes->role[row] & (ROLE_ASLEEP | ROLE_SENSOR)) != ROLE_ASLEEP)
        return;
    uint32_t body = shape_body_row(shapes, input->bodies, row);
    if (input->bodies->activation[body] != ACTIVATION_ASLEEP ||
        !shapes_collide(shapes, ahead->row, row) ||
        bodies_kept_apart(input->joints, input->bodies, ahead->body, body))
        return;
    sweep sleeper;
    sweep_along(input, &(leg){.from = body_pose_now(input->bodies, body)}, row, 0, 1, ahead->origin,
                &sleeper);
    /* One that is near already is the wake test's, which knows of one-way shapes. */
    approach first = approach_at(&sleeper, &ahead->motion, 0);
    if (first.apart.distance > input->step->tolerance &&
        approach_until(&sleeper, &ahead->motion, first, 0, input->step->tolerance, 1).time < 1)
        ahead->waker.wake(ahead->waker.context, body);
}

void wake_ahead_of_kinematic(const continuous_input *input, sleeper_waker waker)
{
    const bodies *bodies = input->bodies;
    float dt = input->step->h * (float)input->step->substeps;
    for (uint32_t body = bodies->dynamic; body < bodies->awake; body++) {
        body_velocity velocity = bodies->velocity[body];
        const leg path = {.from = body_pose_now(bodies, body),
                          .shift = vec2_scale(velocity.linear, dt),
                          .turn = velocity.angular * dt};
        float travel = vec2_length(path.shift) + fabsf(path.turn) * bodies->activity[body].lever;
        if (!(travel > bodies->activity[body].safe_travel && travel < input->step->range))
            continue;
        lookahead ahead = {input, waker, body, .origin = path.from.center};
        FOR_BODY_PIECES (row, input->shapes, bodies, body) {
            if (input->shapes->role[row] & ROLE_SENSOR)
                continue;
            ahead.row = row;
            sweep_along(input, &path, row, 0, 1, ahead.origin, &ahead.motion);
            aabb box = placed_bounds(&ahead.motion.piece);
            float grow = lesser(fabsf(path.turn), 2) * ahead.motion.lever;
            box = (aabb){box.min_x + lesser(path.shift.x, 0) - grow,
                         box.min_y + lesser(path.shift.y, 0) - grow,
                         box.max_x + larger(path.shift.x, 0) + grow,
                         box.max_y + larger(path.shift.y, 0) + grow};
            idle_index_query_near(input->idle, input->shapes->table.slot_of_row[row],
                                  aabb_in_world(box, ahead.origin), test_sleeper, &ahead);
        }
    }
}
