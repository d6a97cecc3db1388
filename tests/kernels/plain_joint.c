#include "plain_joint.h"

enum { HOLD, MOTOR, LOWER, UPPER, KINDS };

typedef struct spring {
    double rate, scale;
} spring;

/* A unit impulse on b, and its moments about the two centres. */
typedef struct row {
    point direction;
    double arm[2];
} row;

typedef struct plain_joint {
    const step_settings *step;
    const joint_params *params;
    plain_body *ends;
    point pin; /* this and the next two are impulses */
    double across, motion[MOTIONS][KINDS];
    point lever[2], apart;
    row along[MOTIONS], sideways;
    double position[MOTIONS];
    double stretch[MOTIONS]; /* of the holds, as the sub-step began; and of the pin */
    point pin_stretch;
    bool doubtful;
} plain_joint;

static const spring EXACT = {0, 1};

static row row_at(point direction, point lever_a, point lever_b)
{
    return (row){direction, {cross(lever_a, direction), cross(lever_b, direction)}};
}

static void measure(plain_joint *j)
{
    const plain_body *a = &j->ends[0], *b = &j->ends[1];
    j->lever[0] = a->rotation * point_of(j->params->lever_a);
    j->lever[1] = b->rotation * point_of(j->params->lever_b);
    j->apart = b->center + j->lever[1] - a->center - j->lever[0];
    point axis = j->params->is_distance > 0 ? j->apart / cabs(j->apart)
                                            : a->rotation * point_of(j->params->axis);
    j->along[SLIDE] = row_at(axis, j->lever[0] + j->apart, j->lever[1]);
    j->sideways = row_at(axis * QUARTER_TURN, j->lever[0] + j->apart, j->lever[1]);
    j->lever[0] += j->params->point.hertz > 0 ? j->apart : 0;
    j->along[TURN] = (row){0, {1, 1}};
    j->position[SLIDE] = dot(axis, j->apart);
    j->position[TURN] = carg(b->rotation / a->rotation / point_of(j->params->reference));
}

static double speed(const plain_joint *j, row r)
{
    return dot(r.direction, j->ends[1].velocity - j->ends[0].velocity) +
           r.arm[1] * j->ends[1].spin - r.arm[0] * j->ends[0].spin;
}

static double coupling(const plain_joint *j, row r, row s)
{
    double sum = 0;
    for (int i = 0; i < 2; i++)
        sum += j->ends[i].inverse_mass * dot(r.direction, s.direction) +
               j->ends[i].inverse_inertia * r.arm[i] * s.arm[i];
    return sum;
}

static void apply(const plain_joint *j, row r, double impulse)
{
    for (int i = 0; i < 2; i++) {
        double share = i ? impulse : -impulse;
        j->ends[i].velocity += share * j->ends[i].inverse_mass * r.direction;
        j->ends[i].spin += share * j->ends[i].inverse_inertia * r.arm[i];
    }
}

static spring lock(const plain_joint *j, bool relax)
{
    return relax ? EXACT : (spring){(double)j->step->joint.rate, (double)j->step->joint.scale};
}

static double frequency_of(const plain_joint *j, joint_hold hold)
{
    return 2 * M_PI * fmin((double)hold.hertz, 0.4 / (double)j->step->h);
}

static double implicitness(const plain_joint *j, joint_hold hold)
{
    return hold.hertz > 0 ? fmax(1 - 2 / pow(frequency_of(j, hold) * (double)j->step->h, 2), 0) : 0;
}

static spring spring_of(const plain_joint *j, joint_hold hold, bool relax)
{
    if (hold.hertz <= 0)
        return hold.hertz < 0 ? lock(j, relax) : EXACT;
    double h = (double)j->step->h, omega = frequency_of(j, hold);
    double k = omega * omega, c = 2 * (double)hold.damping_ratio * omega;
    double implicit = h * h * k * implicitness(j, hold);
    return (spring){h * k / (1 + h * c + implicit), 1 - 1 / (1 + h * c + implicit)};
}

static void solve(const plain_joint *j, row r, double *impulse, spring s, double goal, double error,
                  double least, double most)
{
    double wanted =
        s.scale * *impulse - (s.scale * (speed(j, r) - goal) + s.rate * error) / coupling(j, r, r);
    wanted = fmin(fmax(wanted, least), most);
    apply(j, r, wanted - *impulse);
    *impulse = wanted;
}

static void solve_motion(plain_joint *j, int which, bool relax)
{
    joint_hold hold = j->params->hold[which];
    joint_drive drive = j->params->drive[which];
    row r = j->along[which], back = {-r.direction, {-r.arm[0], -r.arm[1]}};
    double *impulse = j->motion[which], at = j->position[which], h = (double)j->step->h;
    double most = h * (double)hold.most, motor = h * (double)drive.motor_force;
    j->stretch[which] +=
        (relax ? implicitness(j, hold) : 1) * (at - (double)hold.rest - j->stretch[which]);
    solve(j, r, &impulse[HOLD], spring_of(j, hold, relax), 0, j->stretch[which], -most, most);
    double goal = fmin(fmax((double)drive.motor_speed, fmin(((double)drive.lower - at) / h, 0)),
                       fmax(((double)drive.upper - at) / h, 0));
    solve(j, r, &impulse[MOTOR], EXACT, goal, 0, -motor, motor);
    for (int limit = LOWER; limit <= UPPER; limit++) {
        double room = limit == LOWER ? at - (double)drive.lower : (double)drive.upper - at;
        j->doubtful |= fabs(room) < 1e-5;
        solve(j, limit == LOWER ? r : back, &impulse[limit],
              room > 0 ? (spring){1 / h, 1} : lock(j, relax), 0, room, 0, HUGE_VAL);
    }
}

static void solve_pin(plain_joint *j, bool relax)
{
    spring s = spring_of(j, j->params->point, relax);
    row x = row_at(1, j->lever[0], j->lever[1]), y = row_at(QUARTER_TURN, j->lever[0], j->lever[1]);
    j->pin_stretch += (relax ? implicitness(j, j->params->point) : 1) * (j->apart - j->pin_stretch);
    point e = s.scale * (speed(j, x) + speed(j, y) * QUARTER_TURN) + s.rate * j->pin_stretch;
    double xx = coupling(j, x, x), xy = coupling(j, x, y), yy = coupling(j, y, y);
    point cure = yy * creal(e) - xy * cimag(e) + (xx * cimag(e) - xy * creal(e)) * QUARTER_TURN;
    point wanted = s.scale * j->pin - cure / (xx * yy - xy * xy);
    wanted *= fmin(1, (double)(j->step->h * j->params->point.most) / cabs(wanted));
    apply(j, row_at(wanted - j->pin, j->lever[0], j->lever[1]), 1);
    j->pin = wanted;
}

static void solve_all(plain_joint *j, bool relax)
{
    solve_motion(j, TURN, relax);
    solve_motion(j, SLIDE, relax);
    if (j->params->has_across > 0)
        solve(j, j->sideways, &j->across, lock(j, relax), 0, dot(j->sideways.direction, j->apart),
              -HUGE_VAL, HUGE_VAL);
    solve_pin(j, relax);
}

static double total(const double impulse[KINDS])
{
    return impulse[HOLD] + impulse[MOTOR] + impulse[LOWER] - impulse[UPPER];
}

static void substep(plain_joint *j)
{
    double h = (double)j->step->h;
    for (int i = 0; i < 2; i++)
        if (j->ends[i].inverse_mass > 0)
            j->ends[i].velocity += h * point_of(j->step->gravity);
    apply(j, row_at(j->pin, j->lever[0], j->lever[1]), 1);
    apply(j, j->sideways, j->across);
    for (int which = 0; which < MOTIONS; which++)
        apply(j, j->along[which], total(j->motion[which]));
    solve_all(j, false);
    for (int i = 0; i < 2; i++) {
        j->ends[i].center += h * j->ends[i].velocity;
        j->ends[i].rotation *= cexp(h * j->ends[i].spin * QUARTER_TURN);
    }
    measure(j);
    solve_all(j, true);
}

bool plain_joint_step(const step_settings *step, const joint_params *params, plain_body ends[2],
                      joint_impulses *impulses)
{
    double warmth = (double)step->pace.warm_scale;
    plain_joint j = {step, params, ends, warmth * point_of(impulses->point),
                     .across = warmth * (double)impulses->across};
    for (int which = 0; which < MOTIONS; which++) {
        motion_impulses m = impulses->motion[which];
        const float before[KINDS] = {m.hold, m.motor, m.lower, m.upper};
        for (int kind = 0; kind < KINDS; kind++)
            j.motion[which][kind] = warmth * (double)before[kind];
    }
    measure(&j);
    for (uint32_t i = 0; i < step->substeps; i++)
        substep(&j);
    point impulse =
        j.pin + j.across * j.sideways.direction + total(j.motion[SLIDE]) * j.along[SLIDE].direction;
    impulses->force = vec2_of(impulse / (double)step->h);
    impulses->torque = (float)(total(j.motion[TURN]) / (double)step->h);
    return !j.doubtful;
}
