/* The solver's kernels, a whole step at a time, so that no test depends on a batch's layout. */
#include "plain_solver.h"

#include "dynamics/colouring.h"
#include "dynamics/solver.h"
#include "geometry/bounce.h"

#include <criterion/criterion.h>

enum { FIRST = 3, KINEMATIC = 3, IDLE = 2, ROUNDS = 60 };

static bool any_damped(const problem *p)
{
    for (uint32_t row = 0; row < MOST_BODIES; row++)
        if (p->traits[row].linear_damping != 0 || p->traits[row].angular_damping != 0)
            return true;
    return false;
}

static uint32_t slot_of(uint32_t row)
{
    return 1000 - 3 * row;
}

/* A record repeats its manifold and its cached impulses. Its separations are new, and go back into
 * the manifold to be compared with the plain solver's. */
static void take_records(problem *p, const uint32_t *order, const contact *record)
{
    for (uint32_t i = 0; i < p->contacts; i++, record++) {
        uint32_t pair = order[i];
        manifold *m = &p->manifold[pair];
        impulse_cache cached = p->impulses[pair];
        const contact expected = {slot_of(p->ends[pair].shape_a) | (record->a & CONTACT_PRESSED) |
                                      (cached.stamp & STAMP_SLIPPED ? CONTACT_SLIPPED : 0),
                                  slot_of(p->ends[pair].shape_b),
                                  {cached.normal[0], cached.normal[1]},
                                  m->normal,
                                  m->reach,
                                  cached.friction,
                                  {m->along[0], m->along[1]},
                                  {record->separation[0], record->separation[1]}};
        cr_assert_arr_eq(record, &expected, sizeof expected);
        cr_assert((record->a & CONTACT_PRESSED) || cached.normal[0] + cached.normal[1] == 0);
        m->separation[0] = record->separation[0];
        m->separation[1] = record->separation[1];
    }
}

static void kernel_step(const kernels *kernels, problem *p, uint8_t *colour)
{
    heap heap = heap_make((scree_allocator){0});
    arena arena = {.heap = &heap};
    body_pose start[MOST_BODIES];
    solver solver = {kernels,
                     &p->step,
                     {p->pose, start, p->velocity, p->force, p->traits,
                      (body_activity[MOST_BODIES]){{0}}, (pose_residue[MOST_BODIES]){{.turn = 0}},
                      (pose_residue[MOST_BODIES]){{.turn = 0}},
                      (body_trend[MOST_BODIES]){{.angular = 0}}},
                     solver_bodies_take(&arena, p->kinematic.end - FIRST, 1,
                                        (features){.damping = any_damped(p), .bounces = true}),
                     {(uint8_t[MOST_BODIES]){0}, ARENA_ARRAY(&arena, float, MOST_BODIES),
                      ARENA_ARRAY(&arena, vec2, MOST_BODIES)}};
    solver.bodies.first = FIRST;
    solver.bodies.dynamic = p->dynamic.end - FIRST;

    colouring colouring = {0};
    colouring.place = (uint32_t[MOST_CONTACTS]){0};
    uint32_t used[MOST_BODIES] = {0};
    colour_contacts(&colouring, p->manifold, p->contacts, p->ends, &solver.bodies, used);
    for (uint32_t i = 0; i < p->contacts; i++)
        colour[i] = colouring.place[i] % COLOURS;
    batch_format format = kernels->batches;
    size_t batches = colour_count_batches(&colouring, format.lanes);
    batch_run run = {.batch = (void *)ARENA_ARRAY(&arena, char, batches *format.bytes),
                     .count = (uint32_t)batches};
    batch_extra *extras = (void *)ARENA_ARRAY(&arena, char, batches *format.extra_bytes);
    cr_assert_not(arena.failed);
    uint32_t order[MOST_CONTACTS];
    colour_sort(&colouring, order);

    const pack_input pack = {.manifolds = p->manifold,
                             .order = order,
                             .colour_size = colouring.count,
                             .extras = extras,
                             .ends = p->ends,
                             .impulses = p->impulses,
                             .material = p->material,
                             .velocity_before = p->velocity,
                             .residue = solver.columns.residue,
                             .sink = solver_sink(&solver.bodies, 0)};
    solver_move_kinematic(&solver, p->kinematic);
    kernels->begin_bodies(&p->step, &solver.columns, &solver.bodies, p->dynamic);
    kernels->pack_contacts(&p->step, &pack, &solver.bodies, run);
    for (uint32_t substep = 0; substep < p->step.substeps; substep++) {
        if (substep)
            kernels->integrate_velocities(&solver.bodies, p->dynamic);
        solver_bounce(&solver, run);
        solver_advance(&solver, p->dynamic, (constraints){.contacts = run});
    }
    contact records[MOST_CONTACTS];
    uint32_t slot[MOST_BODIES];
    for (uint32_t row = 0; row < MOST_BODIES; row++)
        slot[row] = slot_of(row);
    kernels->finish_contacts(&p->step, run,
                             (finish_output){p->ends, slot, p->impulses, records, NULL});
    take_records(p, order, records);
    const problem before = *p;
    solver_commit(&solver, (span){FIRST, p->kinematic.end});
    cr_assert_arr_eq(start + FIRST, before.pose + FIRST,
                     (p->kinematic.end - FIRST) * sizeof *start);
    arena_free(&arena);
}

static void step(problem *p, uint8_t *colour)
{
    problem wide = *p;
    kernel_step(BASELINE, p, colour);
    kernel_step(WIDE, &wide, colour);
    cr_assert_arr_eq(&wide, p, sizeof wide);
}

static void assert_near(const char *what, uint32_t row, vec2 got, vec2 expected, double error)
{
    cr_assert_leq(cabs(point_of(got) - point_of(expected)), error,
                  "%s %u is (%g, %g), not (%g, %g)", what, row, (double)got.x, (double)got.y,
                  (double)expected.x, (double)expected.y);
}

static void assert_alike(const problem *p, const problem *plain)
{
    for (uint32_t i = 0; i < MOST_BODIES; i++) {
        assert_near("velocity", i, p->velocity[i].linear, plain->velocity[i].linear, 1e-4);
        cr_assert_float_eq(p->velocity[i].angular, plain->velocity[i].angular, 2e-4F);
        cr_assert_eq(p->velocity[i].inverse_mass, plain->velocity[i].inverse_mass);
        assert_near("centre", i, p->pose[i].center, plain->pose[i].center, 2e-6);
        assert_near("rotation", i, p->pose[i].rotation, plain->pose[i].rotation, 1e-5);
        cr_assert_arr_eq(&p->force[i], &plain->force[i], sizeof(body_force));
    }
    for (uint32_t i = 0; i < MOST_CONTACTS; i++) {
        for (int j = 0; j < 2; j++) {
            cr_assert_float_eq(p->impulses[i].normal[j], plain->impulses[i].normal[j], 2e-4F);
            cr_assert_float_eq(p->manifold[i].separation[j], plain->manifold[i].separation[j],
                               1e-5F);
        }
        cr_assert_float_eq(p->impulses[i].friction, plain->impulses[i].friction, 2e-4F);
        cr_assert_eq(p->impulses[i].stamp, plain->impulses[i].stamp);
    }
}

/* Where rounding would choose between rigid and soft, makes the two alike and returns false. */
static bool check_against_plain(const problem *start)
{
    problem p = *start;
    problem plain = *start;
    uint8_t colour[MOST_CONTACTS];
    step(&p, colour);
    bool soft = plain_step(&plain, colour);
    if (!soft) {
        p = *start;
        p.step.dynamic_spring.scale = p.step.fixed_spring.scale = 1;
        plain = p;
        step(&p, colour);
        plain_step(&plain, colour);
    }
    assert_alike(&p, &plain);
    return soft;
}

static step_settings settings(uint32_t substeps)
{
    float h = 1 / (60 * (float)substeps);
    return (step_settings){.substeps = substeps,
                           .up = 1,
                           .restitution_rule = SCREE_COMBINE_MAX,
                           .h = h,
                           .inverse_h = 1 / h,
                           .gravity = {1, -10},
                           .dynamic_spring = {8.5F, 0.94F},
                           .fixed_spring = {17, 0.97F},
                           .rocking = 3,
                           .max_push_speed = 0.5F,
                           .slop = 0.001F,
                           .max_speed = INFINITY,
                           .bounce_threshold = 1,
                           .stick_speed = 0.2F,
                           .slide_speed = 0.6F,
                           .jolt_speed = 1,
                           .speculative = 0.005F,
                           .tolerance = 0.0005F,
                           .pace.warm_scale = 0.75F,
                           .stamp = 8,
                           .last_stamp = 7};
}

static problem any_bodies(uint32_t dynamic, uint32_t substeps)
{
    problem p = {.step = settings(substeps),
                 .dynamic = {FIRST, FIRST + dynamic},
                 .kinematic = {FIRST + dynamic, FIRST + dynamic + KINEMATIC}};
    for (uint32_t row = 0; row < MOST_BODIES; row++) {
        p.pose[row].center = vec2_of(any_point(1));
        p.pose[row].rotation = vec2_of(any_direction());
        p.material[row].friction = one_in(8) ? 0 : uniform_float(0, 1);
        p.material[row].static_friction = p.material[row].friction * (one_in(4) ? 1.5F : 1);
        p.traits[row].linear_damping = uniform_float(0, 0.5);
        p.traits[row].angular_damping = uniform_float(0, 0.5);
        p.traits[row].gravity_scale = uniform_float(-1, 2);
        if (row >= p.kinematic.end)
            continue;
        p.velocity[row].linear = vec2_of(any_point(1));
        p.velocity[row].angular = uniform_float(-1, 1);
        p.force[row].linear = vec2_of(any_point(10));
        p.force[row].torque = uniform_float(-5, 5);
        if (row >= p.dynamic.end)
            continue;
        p.velocity[row].inverse_mass = uniform_float(0.2, 3);
        p.force[row].inverse_inertia = one_in(8) ? 0 : uniform_float(0.2, 6);
    }
    return p;
}

/* Apart or overlapping, and new, stale, stuck or slipping. Two points on bodies that cannot turn
 * could share their load in any way. */
static void add_contact(problem *p, uint32_t a, uint32_t b, int points)
{
    static const uint32_t STAMPS[] = {0, 6, 6 | STAMP_SLIPPED, 7, 7, 7 | STAMP_SLIPPED};
    uint32_t pair = p->contacts++;
    if (p->force[a].inverse_inertia + p->force[b].inverse_inertia == 0)
        points = 1;
    p->ends[pair] = (pair_ends){a, b, a, b};
    manifold *m = &p->manifold[pair];
    *m = (manifold){.normal = vec2_of(any_direction()), .pair = pair};
    m->reach = uniform_float(0, 0.5);
    for (int i = 0; i < 2; i++) {
        m->along[i] = uniform_float(-0.6, -0.2) + 0.8F * (float)i;
        m->separation[i] = i < points ? uniform_float(-0.05, 0.02) : NO_POINT;
        p->impulses[pair].normal[i] = uniform_float(0, 0.1);
    }
    p->impulses[pair].friction = uniform_float(-0.05, 0.05);
    p->impulses[pair].stamp = STAMPS[(int)uniform(0, 6)];
}

/* Between dynamic bodies, and with kinematic and idle ones. */
static void add_any_contacts(problem *p, uint32_t count, int least_points, int most_points)
{
    while (count--) {
        uint32_t a = (uint32_t)uniform(FIRST, p->dynamic.end);
        uint32_t b = (uint32_t)uniform(a + 1, p->kinematic.end + IDLE);
        add_contact(p, a, b, one_in(2) ? least_points : most_points);
    }
}

static void check_heaps(int least_points, int most_points)
{
    uint32_t soft = 0;
    for (uint32_t round = 1; round <= ROUNDS; round++) {
        problem p = any_bodies(round, 1 + round % 4);
        add_any_contacts(&p, round + round / 2, least_points, most_points);
        soft += check_against_plain(&p);
    }
    cr_assert_gt(soft, ROUNDS / 2);
}

Test(solver, free_bodies_follow_gravity_forces_and_damping)
{
    for (uint32_t count = 0; count <= 20; count++) {
        problem p = any_bodies(count, 1 + count % 5);
        check_against_plain(&p);
    }
}

Test(solver, a_world_without_damping_matches_sequential_impulses)
{
    for (uint32_t count = 1; count <= 20; count++) {
        problem p = any_bodies(count, 1 + count % 4);
        for (uint32_t row = 0; row < MOST_BODIES; row++)
            p.traits[row].linear_damping = p.traits[row].angular_damping = 0;
        add_any_contacts(&p, count, 1, 2);
        check_against_plain(&p);
    }
}

Test(solver, a_body_may_turn_several_times_in_a_step)
{
    problem p = any_bodies(101, 4);
    for (uint32_t row = FIRST; row < p.kinematic.end; row++) {
        p.velocity[row].angular = uniform_float(-1000, 1000);
        p.traits[row].angular_damping = p.force[row].torque = 0;
    }
    check_against_plain(&p);
}

Test(solver, one_point_contacts_match_sequential_impulses)
{
    check_heaps(1, 1);
}

Test(solver, two_point_contacts_match_sequential_impulses)
{
    check_heaps(2, 2);
}

Test(solver, one_and_two_point_contacts_can_share_a_batch)
{
    check_heaps(1, 2);
}

Test(solver, every_rule_for_friction_matches_sequential_impulses)
{
    for (scree_combine_rule rule = 0; scree_combine_rule_name(rule); rule++) {
        problem p = any_bodies(30, 4);
        p.step.friction_rule = rule;
        add_any_contacts(&p, 45, 1, 2);
        check_against_plain(&p);
    }
}

Test(solver, a_body_with_more_contacts_than_colours_is_split)
{
    for (uint32_t round = 0; round < ROUNDS; round++) {
        problem p = any_bodies(COLOURS + round, 4);
        uint32_t hub = (uint32_t)uniform(FIRST, p.dynamic.end);
        for (uint32_t row = FIRST; row < p.kinematic.end + IDLE; row++)
            if (row != hub)
                add_contact(&p, row < hub ? row : hub, row < hub ? hub : row, 1 + one_in(2));
        add_any_contacts(&p, 20, 1, 2);
        check_against_plain(&p);
    }
}

/* Pairs meet head on, with nothing else acting. Half of them meet flat, at two points. */
Test(solver, impacts_keep_momentum_and_obey_newtons_law_of_restitution)
{
    enum { IMPACTS = 43 };
    problem p = any_bodies(2 * IMPACTS, 4);
    p.step.gravity = (vec2){0, 0};
    for (uint32_t i = 0; i < IMPACTS; i++) {
        uint32_t a = FIRST + 2 * i;
        point normal = any_direction();
        for (uint32_t row = a; row < a + 2; row++) {
            double side = row == a ? -1 : 1;
            p.pose[row].center = vec2_of(side * normal / 2);
            p.velocity[row].linear = vec2_of(-side * normal * uniform(0.1, i % 3 ? 5 : 0.4));
            p.velocity[row].angular = 0;
            p.force[row] = (body_force){.inverse_inertia = 6 * p.velocity[row].inverse_mass};
            p.traits[row] = (body_traits){0};
            p.material[row] = (material){.restitution = uniform_float(0, 1)};
        }
        p.ends[i] = (pair_ends){a, a + 1, a, a + 1};
        p.manifold[p.contacts++] =
            i % 2 ? (manifold){vec2_of(normal), 0.5F, i, {-0.5F, 0.5F}, {0, 0}}
                  : (manifold){vec2_of(normal), 0.5F, i, {0, 0}, {0, NO_POINT}};
    }
    const problem before = p;
    uint8_t colour[MOST_CONTACTS];
    step(&p, colour);
    for (uint32_t i = 0; i < IMPACTS; i++) {
        uint32_t a = p.ends[i].body_a;
        uint32_t b = p.ends[i].body_b;
        point closing = point_of(before.velocity[a].linear) - point_of(before.velocity[b].linear);
        float restitution = fmaxf(p.material[a].restitution, p.material[b].restitution);
        point change = closing * (1 + (cabs(closing) > 1 ? (double)restitution : 0));
        double share_a = (double)(p.velocity[a].inverse_mass /
                                  (p.velocity[a].inverse_mass + p.velocity[b].inverse_mass));
        assert_near("velocity", a, p.velocity[a].linear,
                    vec2_of(point_of(before.velocity[a].linear) - change * share_a), 2e-3);
        assert_near("velocity", b, p.velocity[b].linear,
                    vec2_of(point_of(before.velocity[b].linear) + change * (1 - share_a)), 2e-3);
        cr_assert_float_eq(p.velocity[a].angular, 0, 2e-3F);
    }
}

/* The sweeps have a scalar impact of their own. These contacts touch as the one sub-step begins. */
Test(solver, bounces_off_centre_and_with_spin_match_the_scalar_impact)
{
    enum { IMPACTS = 43 };
    problem p = any_bodies(2 * IMPACTS, 1);
    p.step.gravity = (vec2){0, 0};
    p.step.bounce_threshold = 0;
    for (uint32_t a = FIRST; a < FIRST + 2 * IMPACTS; a += 2) {
        add_contact(&p, a, a + 1, 1 + one_in(2));
        manifold *m = &p.manifold[p.contacts - 1];
        p.impulses[m->pair].stamp = 0;
        m->separation[0] = 0;
        m->separation[1] = m->separation[1] < NO_POINT ? 0 : NO_POINT;
        p.velocity[a].linear = vec2_of(point_of(m->normal) * uniform(6, 9));
        for (uint32_t row = a; row < a + 2; row++) {
            p.force[row] = (body_force){.inverse_inertia = p.force[row].inverse_inertia};
            p.traits[row] = (body_traits){0};
            p.material[row] = (material){.restitution = uniform_float(0.5, 1)};
        }
    }
    p.step.slop = 0;
    const problem before = p;
    uint8_t colour[MOST_CONTACTS];
    step(&p, colour);
    for (uint32_t i = 0; i < IMPACTS; i++) {
        const manifold *m = &before.manifold[i];
        uint32_t a = before.ends[i].body_a;
        bounce contact = {.normal = m->normal,
                          .count = m->separation[1] < NO_POINT ? 2 : 1,
                          .restitution =
                              fmaxf(p.material[a].restitution, p.material[a + 1].restitution)};
        bouncing_body ends[2];
        for (uint32_t s = 0; s < 2; s++) {
            body_velocity v = before.velocity[a + s];
            ends[s] = (bouncing_body){before.pose[a + s].center, v.linear, v.angular,
                                      v.inverse_mass, before.force[a + s].inverse_inertia};
            contact.points[s] = vec2_add(before.pose[a].center,
                                         vec2_rotate(m->normal, (vec2){m->reach, m->along[s]}));
        }
        for (int round = 0; round < BOUNCE_ROUNDS; round++)
            bounce_apply(&contact, ends);
        for (uint32_t s = 0; s < 2; s++) {
            assert_near("velocity", a + s, p.velocity[a + s].linear, ends[s].linear, 1e-3);
            cr_assert_float_eq(p.velocity[a + s].angular, ends[s].angular, 2e-3F);
        }
    }
}
