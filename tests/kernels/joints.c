/* The joint kernels, a whole step at a time. Joints with different rows share batches, but no two
 * share a body, so the order of solving does not matter. */
#include "plain_joint.h"

#include "dynamics/solver.h"

#include <criterion/criterion.h>

enum { BATCHES = 3, JOINTS = BATCHES * JOINT_LANES - 3, BODIES = 2 * JOINTS, ROUNDS = 100 };

/* Joint i joins body 2i, or the fixed world, to body 2i + 1. */
typedef struct workshop {
    step_settings step;
    body_pose pose[BODIES + JOINT_LANES];
    body_velocity velocity[BODIES + JOINT_LANES];
    float inverse_inertia[BODIES];
    body_traits traits[BODIES + JOINT_LANES];
    joint_params params[JOINTS];
    joint_impulses impulses[JOINTS];
    joint_lanes lanes[BATCHES];
} workshop;

static bool is_grounded(uint32_t joint)
{
    return joint % 5 == 0;
}

static joint_hold any_hold(float at)
{
    if (one_in(2))
        return (joint_hold){at + uniform_float(-0.01, 0.01), RIGID, 0, INFINITY};
    return (joint_hold){at + uniform_float(-0.5, 0.5), uniform_float(1, 20), uniform_float(0, 2),
                        one_in(2) ? INFINITY : uniform_float(1, 50)};
}

/* Gives a motion that stands at `at` some of the allowed rows, and returns which. */
static uint32_t any_motion(joint_params *params, int which, float at, uint32_t allowed)
{
    uint32_t rows = (uint32_t)uniform(0, 8) & allowed >> 3 * which;
    joint_drive *drive = &params->drive[which];
    *drive = (joint_drive){.lower = -NO_LIMIT, .upper = NO_LIMIT};
    if (rows & ROW_HOLD)
        params->hold[which] = any_hold(at);
    if (rows & ROW_MOTOR) {
        drive->motor_speed = uniform_float(-3, 3);
        drive->motor_force = uniform_float(1, 100);
    }
    if (rows & ROW_LIMITS) {
        drive->lower = at + uniform_float(-0.2, 0.05);
        drive->upper = drive->lower + uniform_float(0.1, 0.2);
    }
    return rows << 3 * which;
}

static uint32_t any_joint(workshop *w, uint32_t i, uint32_t allowed)
{
    const body_pose a = is_grounded(i) ? (body_pose){.rotation = {1, 0}} : w->pose[2 * i];
    body_pose *b = &w->pose[2 * i + 1];
    joint_params *r = &w->params[i];
    *r = (joint_params){vec2_of(any_point(1)), vec2_of(any_point(1)), vec2_of(any_direction()),
                        .break_force = 60, .break_torque = INFINITY};
    bool pinned = !(allowed & ROWS_ON_AXIS) || one_in(3);
    float length = pinned ? 0 : uniform_float(0.5, 2), angle = uniform_float(-2.8, 2.8);
    point anchor = point_of(r->lever_a) + (double)length * point_of(r->axis) + any_point(0.01);
    b->center = vec2_of(point_of(a.center) + point_of(a.rotation) * anchor -
                        point_of(b->rotation) * point_of(r->lever_b));
    r->reference =
        vec2_of(point_of(b->rotation) / point_of(a.rotation) / cexp((double)angle * QUARTER_TURN));
    uint32_t rows = any_motion(r, TURN, angle, allowed);
    rows |= any_motion(r, SLIDE, length, pinned ? 0 : allowed);
    if (pinned) {
        r->point = (joint_hold){.hertz = RIGID, .most = INFINITY};
        if (allowed & ROW_POINT_VARIES)
            r->point = one_in(4) ? (joint_hold){.most = 20} : any_hold(0);
        return rows | ROW_POINT | (r->point.hertz == RIGID ? 0 : ROW_POINT_VARIES);
    }
    *(one_in(2) ? &r->has_across : &r->is_distance) = 1;
    return rows | ROW_ACROSS | ROW_POINT_VARIES;
}

static void furnish(workshop *w, uint32_t allowed)
{
    *w = (workshop){.step = {.substeps = 4,
                             .h = 1.0F / 240,
                             .inverse_h = 240,
                             .gravity = {1, -10},
                             .joint = {60, 0.9F},
                             .max_speed = INFINITY,
                             .pace.impulse_time = 1.0F / 240,
                             .pace.warm_scale = 0.9F,
                             .range = 1e7F,
                             .sleep_speed = NAN}};
    for (uint32_t i = 0; i < BODIES; i++) {
        w->pose[i] = (body_pose){vec2_of(any_point(2)), vec2_of(any_direction())};
        w->velocity[i] =
            (body_velocity){vec2_of(any_point(2)), uniform_float(-3, 3), uniform_float(0.5, 2)};
        w->traits[i] = (body_traits){.gravity_scale = 1};
        w->inverse_inertia[i] = uniform_float(0.5, 3);
    }
    uint32_t rows = ROW_BREAKS;
    for (uint32_t i = 0; i < JOINTS; i++)
        rows |= any_joint(w, i, allowed);
    for (uint32_t lane = 0; lane < BATCHES * JOINT_LANES; lane++) {
        joint_lanes *batch = &w->lanes[lane / JOINT_LANES];
        uint32_t i = lane < JOINTS ? lane : JOINTS - 1;
        batch->joint[lane % JOINT_LANES] = i;
        batch->sharing[lane % JOINT_LANES] = 1;
        batch->body[0][lane % JOINT_LANES] = is_grounded(i) ? UINT32_MAX : 2 * i;
        batch->body[1][lane % JOINT_LANES] = 2 * i + 1;
        batch->rows = (uint16_t)rows;
        batch->wave = (uint16_t)(BATCHES - lane / JOINT_LANES);
    }
}

static void kernel_step(const kernels *kernels, workshop *w)
{
    heap heap = heap_make((scree_allocator){0});
    arena arena = {.heap = &heap};
    body_force force[BODIES + JOINT_LANES] = {0};
    for (uint32_t i = 0; i < BODIES; i++)
        force[i].inverse_inertia = w->inverse_inertia[i];
    solver solver = {kernels,
                     &w->step,
                     {w->pose, (body_pose[BODIES + JOINT_LANES]){0}, w->velocity, force, w->traits,
                      (body_activity[BODIES + JOINT_LANES]){{0}},
                      (pose_residue[BODIES + JOINT_LANES]){{.turn = 0}},
                      (pose_residue[BODIES + JOINT_LANES]){{.turn = 0}},
                      (body_trend[BODIES + JOINT_LANES]){{.angular = 0}}},
                     solver_bodies_take(&arena, BODIES, 1, (features){.damping = true}),
                     {(uint8_t[BODIES + JOINT_LANES]){0}, ARENA_ARRAY(&arena, float, BODIES),
                      ARENA_ARRAY(&arena, vec2, BODIES)}};
    const joint_run run = {w->lanes, ARENA_ARRAY(&arena, joint_batch, BATCHES), BATCHES};
    const joint_columns columns = {w->params, w->impulses, w->pose, solver.columns.residue,
                                   (pose_residue[BODIES]){{.turn = 0}}};
    const span all = {0, BODIES};
    cr_assert_not(arena.failed);
    kernels->begin_bodies(&w->step, &solver.columns, &solver.bodies, all);
    kernels->pack_joints(&w->step, &columns, &solver.bodies, solver_sink(&solver.bodies, 0), run);
    for (uint32_t substep = 0; substep < w->step.substeps; substep++) {
        if (substep)
            kernels->integrate_velocities(&solver.bodies, all);
        solver_advance(&solver, all, (constraints){.joints = run});
    }
    kernels->finish_joints(&w->step, &columns, run);
    solver_commit(&solver, all);
    arena_free(&arena);
}

static plain_body body_of(const workshop *w, uint32_t i)
{
    return (plain_body){point_of(w->pose[i].center),         point_of(w->pose[i].rotation),
                        point_of(w->velocity[i].linear),     (double)w->velocity[i].angular,
                        (double)w->velocity[i].inverse_mass, (double)w->inverse_inertia[i]};
}

/* Returns whether the joint could be judged. */
static bool check_against_plain(const workshop *before, const workshop *after, uint32_t i)
{
    plain_body ends[2] = {is_grounded(i) ? (plain_body){.rotation = 1} : body_of(before, 2 * i),
                          body_of(before, 2 * i + 1)};
    joint_impulses plain = before->impulses[i], got = after->impulses[i];
    if (!plain_joint_step(&before->step, &before->params[i], ends, &plain))
        return false;
    for (uint32_t side = is_grounded(i); side < 2; side++) {
        plain_body body = body_of(after, 2 * i + side);
        cr_assert_leq(cabs(body.center - ends[side].center), 1e-5);
        cr_assert_leq(cabs(body.velocity - ends[side].velocity), 1e-3);
        cr_assert_float_eq(body.spin, ends[side].spin, 1e-3);
    }
    cr_assert_leq(cabs(point_of(got.force) - point_of(plain.force)), 0.1);
    cr_assert_float_eq(got.torque, plain.torque, 0.1F);
    cr_assert_eq(got.broken != 0,
                 cabs(point_of(got.force)) > (double)before->params[i].break_force);
    return true;
}

Test(joints, every_mix_of_rows_agrees_with_plain_c_and_between_instruction_sets)
{
    static const uint32_t mixes[] = {0, ROWS_ON_ANGLE, ROW_POINT_VARIES, ROWS_ON_AXIS,
                                     ROWS_ON_AXIS | ROWS_ON_ANGLE | ROW_POINT_VARIES};
    uint32_t judged = 0;
    for (uint32_t round = 0; round < ROUNDS; round++) {
        workshop w;
        furnish(&w, mixes[round % 5]);
        /* The second step is warm started from the first. */
        for (int step = 0; step < 2; step++) {
            workshop before = w, wide = w;
            kernel_step(BASELINE, &w);
            kernel_step(WIDE, &wide);
            cr_assert_arr_eq(&wide, &w, sizeof w);
            for (uint32_t i = 0; i < JOINTS; i++)
                judged += check_against_plain(&before, &w, i);
        }
    }
    cr_expect_gt(judged, ROUNDS * JOINTS * 3 / 2);
}
