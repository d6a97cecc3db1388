#include "plain_solver.h"

#include "dynamics/colouring.h"

typedef struct body {
    point velocity, moved;
    double spin, turned;
    double inverse_mass, inverse_inertia;
    point acceleration; /* by gravity and forces */
    double load;        /* the reduced masses of its overflow contacts */
} body;

static double by_rule(scree_combine_rule rule, float first, float second)
{
    double a = (double)first;
    double b = (double)second;
    const double results[] = {[SCREE_COMBINE_GEOMETRIC_MEAN] = sqrt(a * b),
                              [SCREE_COMBINE_MEAN] = (a + b) / 2,
                              [SCREE_COMBINE_MIN] = fmin(a, b),
                              [SCREE_COMBINE_MAX] = fmax(a, b),
                              [SCREE_COMBINE_PRODUCT] = a * b};
    return results[rule];
}

typedef struct plain_contact {
    uint32_t pair, a, b;
    int points;
    point normal, lever_a[2], lever_b[2];
    double separation[2], pressed[2], friction_impulse, friction;
    bool on_edge, parting;
} plain_contact;

typedef enum pass { WARM, BIASED, RELAX } pass;

static point velocity_at(const body *body, point lever)
{
    return body->velocity + body->spin * QUARTER_TURN * lever;
}

static double speed_along(const plain_contact *c, int i, point direction, const body *a,
                          const body *b)
{
    return dot(velocity_at(b, c->lever_b[i]) - velocity_at(a, c->lever_a[i]), direction);
}

static double mass_along(const plain_contact *c, int i, point direction, const body *a,
                         const body *b)
{
    return 1 / (a->inverse_mass + a->inverse_inertia * pow(cross(c->lever_a[i], direction), 2) +
                b->inverse_mass + b->inverse_inertia * pow(cross(c->lever_b[i], direction), 2));
}

static void apply(const plain_contact *c, int i, point impulse, body *a, body *b)
{
    a->velocity -= a->inverse_mass * impulse;
    a->spin -= a->inverse_inertia * cross(c->lever_a[i], impulse);
    b->velocity += b->inverse_mass * impulse;
    b->spin += b->inverse_inertia * cross(c->lever_b[i], impulse);
}

/* A slip that friction and forces will end within the step counts as stuck. */
static bool is_sliding(const problem *p, const plain_contact *c, bool slipped, const body *a,
                       const body *b)
{
    point tangent = c->normal * QUARTER_TURN;
    double slip = speed_along(c, 0, tangent, a, b);
    double gain = (c->friction_impulse * (a->inverse_mass + b->inverse_mass) +
                   dot(b->acceleration - a->acceleration, tangent) * (double)p->step.h) *
                  p->step.substeps;
    if (slipped && slip * gain > 0 && fabs(slip) > fabs(gain) / 2)
        return true;
    return fabs(slip) > (double)(slipped ? p->step.stick_speed : p->step.slide_speed) &&
           slip * (slip + gain) > 0;
}

static bool is_parting(const step_settings *step, const plain_contact *c, const body *a,
                       const body *b)
{
    double speed =
        fmin(speed_along(c, 0, c->normal, a, b), speed_along(c, c->points - 1, c->normal, a, b));
    return b->inverse_mass > 0 &&
           fmin(c->separation[0], c->separation[1]) < -2 * (double)step->speculative &&
           speed > (double)step->jolt_speed;
}

static plain_contact prepare(const problem *p, uint32_t pair, const body *bodies)
{
    const manifold *m = &p->manifold[pair];
    const impulse_cache *impulses = &p->impulses[pair];
    bool recent = (impulses->stamp & ~STAMP_SLIPPED) == p->step.last_stamp;
    double warmth = recent ? (double)p->step.pace.warm_scale : 0;
    plain_contact c = {.pair = pair,
                       .a = p->ends[pair].body_a,
                       .b = p->ends[pair].body_b,
                       .points = m->separation[1] < NO_POINT ? 2 : 1,
                       .normal = point_of(m->normal),
                       .friction_impulse = warmth * (double)impulses->friction};
    for (int i = 0; i < c.points; i++) {
        c.lever_a[i] = c.normal * point_of((vec2){m->reach, m->along[i]});
        c.lever_b[i] = c.lever_a[i] + point_of(p->pose[c.a].center) - point_of(p->pose[c.b].center);
        c.separation[i] = (double)m->separation[i] + (double)p->step.slop;
        c.pressed[i] = warmth * (double)impulses->normal[i];
    }
    bool slipped = recent && impulses->stamp & STAMP_SLIPPED;
    bool slides = is_sliding(p, &c, slipped, &bodies[c.a], &bodies[c.b]);
    c.parting = is_parting(&p->step, &c, &bodies[c.a], &bodies[c.b]);
    material a = p->material[c.a];
    material b = p->material[c.b];
    c.friction = slides ? by_rule(p->step.friction_rule, a.friction, b.friction)
                        : by_rule(p->step.friction_rule, a.static_friction, b.static_friction);
    return c;
}

static double separation_at(const plain_contact *c, int i, const body *a, const body *b)
{
    point moved_a = a->moved + a->turned * QUARTER_TURN * c->lever_a[i];
    point moved_b = b->moved + b->turned * QUARTER_TURN * c->lever_b[i];
    return c->separation[i] + dot(moved_b - moved_a, c->normal);
}

/* The point's share of the two depths, once their difference is magnified. */
static double rocked_depth(const step_settings *step, const plain_contact *c, int i, const body *a,
                           const body *b)
{
    double own = fmax(-separation_at(c, i, a, b), 0);
    double other = c->points == 2 ? fmax(-separation_at(c, 1 - i, a, b), 0) : 0;
    double sum = own + other;
    double likeness =
        fmin(a->inverse_mass, b->inverse_mass) / fmax(a->inverse_mass, b->inverse_mass);
    double stiffness = 1 + likeness * ((double)step->rocking - 1);
    return fmax(0, fmin(sum, (sum + stiffness * (own - other)) / 2));
}

/* A point's speed is an affine function of the two impulses, and so is the error of its law. */
typedef struct law {
    double error, slope[2];
} law;

static double response(const plain_contact *c, int i, int k, const body *a, const body *b)
{
    return a->inverse_mass + b->inverse_mass +
           a->inverse_inertia * cross(c->lever_a[i], c->normal) * cross(c->lever_a[k], c->normal) +
           b->inverse_inertia * cross(c->lever_b[i], c->normal) * cross(c->lever_b[k], c->normal);
}

static law law_of(const step_settings *step, pass pass, plain_contact *c, int i, const body *a,
                  const body *b)
{
    double separation = separation_at(c, i, a, b);
    c->on_edge |= pass == BIASED && fabs(separation) < 1e-7;
    double bias = fmax(separation, 0) / (double)step->h;
    double scale = 1;
    if (pass == BIASED && separation <= 0) {
        softness soft = b->inverse_mass > 0 ? step->dynamic_spring : step->fixed_spring;
        bias =
            -fmin((double)soft.rate * rocked_depth(step, c, i, a, b), (double)step->max_push_speed);
        bias = c->parting ? 0 : bias;
        scale = (double)soft.scale;
    }
    law out = {scale * speed_along(c, i, c->normal, a, b) + bias, {0, 0}};
    for (int k = 0; k < c->points; k++) {
        out.error -= scale * response(c, i, k, a, b) * c->pressed[k];
        out.slope[k] = (k == i ? 1 : scale) * response(c, i, k, a, b);
    }
    return out;
}

/* Each point has no impulse or no error. This tries the cases in turn. */
static void solve_laws(const law l[2], double impulse[2])
{
    double determinant = l[0].slope[0] * l[1].slope[1] - l[0].slope[1] * l[1].slope[0];
    impulse[0] = (l[1].error * l[0].slope[1] - l[0].error * l[1].slope[1]) / determinant;
    impulse[1] = (l[0].error * l[1].slope[0] - l[1].error * l[0].slope[0]) / determinant;
    if (determinant > 1e-9 && impulse[0] > 0 && impulse[1] > 0)
        return;
    for (int i = 0; i < 2; i++) {
        impulse[i] = fmax(-l[i].error / l[i].slope[i], 0);
        impulse[!i] = 0;
        if (l[!i].error + l[!i].slope[i] * impulse[i] >= 0)
            return;
    }
}

static void press(const step_settings *step, pass pass, plain_contact *c, body *a, body *b)
{
    const law l[2] = {law_of(step, pass, c, 0, a, b),
                      c->points == 2 ? law_of(step, pass, c, 1, a, b) : (law){1, {0, 1}}};
    double total[2];
    solve_laws(l, total);
    for (int i = 0; i < c->points; i++) {
        apply(c, i, (total[i] - c->pressed[i]) * c->normal, a, b);
        c->pressed[i] = total[i];
    }
}

static double friction_limit(const plain_contact *c)
{
    return c->friction * (c->pressed[0] + c->pressed[1]);
}

static void solve(const step_settings *step, pass pass, plain_contact *c, body *a, body *b)
{
    point tangent = c->normal * QUARTER_TURN;
    for (int i = 0; pass == WARM && i < c->points; i++)
        apply(c, i, c->pressed[i] * c->normal + (i ? 0 : c->friction_impulse * tangent), a, b);
    if (pass != WARM)
        press(step, pass, c, a, b);
    if (pass != RELAX)
        return;
    double wanted =
        c->friction_impulse - mass_along(c, 0, tangent, a, b) * speed_along(c, 0, tangent, a, b);
    double total = fmax(-friction_limit(c), fmin(wanted, friction_limit(c)));
    apply(c, 0, (total - c->friction_impulse) * tangent, a, b);
    c->friction_impulse = total;
}

/* Mass splitting: each contact works on its own share of each body, and the shares are averaged. */
static void solve_together(const step_settings *step, pass pass, plain_contact *c, uint32_t count,
                           bool overflow, body *bodies)
{
    double shares[MOST_BODIES] = {0};
    body before[OVERFLOW_CONTACTS][2];
    for (uint32_t i = 0; i < count; i++) {
        shares[c[i].a]++;
        shares[c[i].b]++;
        before[i][0] = bodies[c[i].a];
        before[i][1] = bodies[c[i].b];
    }
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t row[2] = {c[i].a, c[i].b};
        body share[2] = {before[i][0], before[i][1]};
        double parts[2];
        for (int end = 0; end < 2; end++) {
            double by_load =
                share[end].load * (before[i][0].inverse_mass + before[i][1].inverse_mass) / 2;
            parts[end] = overflow ? exp2(ceil(log2(fmax(shares[row[end]], floor(by_load))))) : 1;
            share[end].inverse_mass *= parts[end];
            share[end].inverse_inertia *= parts[end];
        }
        solve(step, pass, &c[i], &share[0], &share[1]);
        for (int end = 0; end < 2; end++) {
            body *whole = &bodies[row[end]];
            whole->velocity += (share[end].velocity - before[i][end].velocity) / parts[end];
            whole->spin += (share[end].spin - before[i][end].spin) / parts[end];
        }
    }
}

static void sweep(const problem *p, const uint8_t *colour, pass pass, plain_contact *c,
                  body *bodies)
{
    for (uint32_t i = 0, count = 0; i < p->contacts; i += count) {
        count = 1;
        while (count < OVERFLOW_CONTACTS && i + count < p->contacts &&
               colour[c[i + count].pair] == OVERFLOW_COLOUR)
            count++;
        solve_together(&p->step, pass, c + i, count, colour[c[i].pair] == OVERFLOW_COLOUR, bodies);
    }
}

static void accelerate(const problem *p, uint32_t row, body *body)
{
    double h = (double)p->step.h;
    body_traits traits = p->traits[row];
    body->velocity =
        body->velocity * exp(-h * (double)traits.linear_damping) + h * body->acceleration;
    body->spin = body->spin * exp(-h * (double)traits.angular_damping) +
                 h * (double)p->force[row].torque * body->inverse_inertia;
}

static void commit(problem *p, const plain_contact *contacts, const body *bodies)
{
    for (uint32_t row = p->dynamic.begin; row < p->kinematic.end; row++) {
        body_pose *pose = &p->pose[row];
        pose->center = vec2_of(point_of(pose->center) + bodies[row].moved);
        pose->rotation =
            vec2_of(point_of(pose->rotation) * cexp(bodies[row].turned * QUARTER_TURN));
        p->velocity[row].linear = vec2_of(bodies[row].velocity);
        p->velocity[row].angular = (float)bodies[row].spin;
        p->force[row].linear = (vec2){0, 0};
        p->force[row].torque = 0;
    }
    for (const plain_contact *c = contacts; c < contacts + p->contacts; c++) {
        bool slipped = friction_limit(c) > 0 && fabs(c->friction_impulse) >= friction_limit(c);
        p->impulses[c->pair] = (impulse_cache){{(float)c->pressed[0], (float)c->pressed[1]},
                                               (float)c->friction_impulse,
                                               p->step.stamp | (slipped ? STAMP_SLIPPED : 0)};
        for (int i = 0; i < c->points; i++)
            p->manifold[c->pair].separation[i] =
                (float)(separation_at(c, i, &bodies[c->a], &bodies[c->b]) - (double)p->step.slop);
    }
}

bool plain_step(problem *p, const uint8_t *colour)
{
    body bodies[MOST_BODIES];
    for (uint32_t row = 0; row < MOST_BODIES; row++)
        bodies[row] = (body){.velocity = point_of(p->velocity[row].linear),
                             .spin = (double)p->velocity[row].angular,
                             .inverse_mass = (double)p->velocity[row].inverse_mass,
                             .inverse_inertia = (double)p->force[row].inverse_inertia};
    for (uint32_t row = p->dynamic.begin; row < p->dynamic.end; row++)
        bodies[row].acceleration =
            point_of(p->step.gravity) * (double)p->traits[row].gravity_scale +
            point_of(p->force[row].linear) * bodies[row].inverse_mass;
    for (uint32_t pair = 0; pair < p->contacts; pair++) {
        body *a = &bodies[p->ends[pair].body_a];
        body *b = &bodies[p->ends[pair].body_b];
        double load = colour[pair] == OVERFLOW_COLOUR ? 1 / (a->inverse_mass + b->inverse_mass) : 0;
        a->load += load;
        b->load += load;
    }
    plain_contact contacts[MOST_CONTACTS];
    uint32_t count = 0;
    for (int wanted = 0; wanted < COLOURS; wanted++)
        for (uint32_t pair = 0; pair < p->contacts; pair++)
            if (colour[pair] == (wanted + OVERFLOW_COLOUR) % COLOURS)
                contacts[count++] = prepare(p, pair, bodies);

    for (uint32_t substep = 0; substep < p->step.substeps; substep++) {
        for (uint32_t row = p->dynamic.begin; row < p->dynamic.end; row++)
            accelerate(p, row, &bodies[row]);
        sweep(p, colour, WARM, contacts, bodies);
        sweep(p, colour, BIASED, contacts, bodies);
        for (body *body = bodies; body < bodies + MOST_BODIES; body++) {
            body->moved += (double)p->step.h * body->velocity;
            body->turned += (double)p->step.h * body->spin;
        }
        sweep(p, colour, RELAX, contacts, bodies);
    }
    commit(p, contacts, bodies);
    for (uint32_t i = 0; i < count; i++)
        if (contacts[i].on_edge)
            return false;
    return true;
}
