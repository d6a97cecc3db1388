/* Two phases, by Poisson's law. The first stops the approach, and the second gives its normal
 * impulse again times the restitution. Coulomb friction acts in both. */
#include "geometry/bounce.h"

#include <stdbool.h>

enum { TANGENT = 2, ROWS, ROUNDS = 8 };

/* Rows 0 and 1 are the points along the normal. */
typedef struct rows {
    float jacobian[ROWS][2];
    float response[ROWS][ROWS]; /* the speed that each gains from a unit impulse on each */
    float speed[ROWS];
} rows;

static void set_speeds(const bounce *contact, const bouncing_body bodies[2], rows *r)
{
    vec2 linear = vec2_sub(bodies[1].linear, bodies[0].linear);
    for (uint32_t i = 0; i < ROWS; i++) {
        vec2 point = contact->points[i == 1 && contact->count == 2];
        vec2 direction = i == TANGENT ? vec2_perp(contact->normal) : contact->normal;
        for (int s = 0; s < 2; s++)
            r->jacobian[i][s] = vec2_cross(vec2_sub(point, bodies[s].center), direction);
        r->speed[i] = vec2_dot(linear, direction) + bodies[1].angular * r->jacobian[i][1] -
                      bodies[0].angular * r->jacobian[i][0];
    }
    r->speed[TANGENT] += contact->surface_speed;
}

static void set_responses(const bouncing_body bodies[2], rows *r)
{
    float linear = bodies[0].inverse_mass + bodies[1].inverse_mass;
    for (int i = 0; i < ROWS; i++)
        for (int k = 0; k <= i; k++)
            r->response[i][k] = r->response[k][i] =
                ((i == TANGENT) == (k == TANGENT) ? linear : 0) +
                bodies[0].inverse_inertia * r->jacobian[i][0] * r->jacobian[k][0] +
                bodies[1].inverse_inertia * r->jacobian[i][1] * r->jacobian[k][1];
}

static float gain_of(const rows *r, int row, const float impulse[ROWS])
{
    const float *response = r->response[row];
    return response[0] * impulse[0] + response[1] * impulse[1] + response[2] * impulse[2];
}

/* The normal impulses that leave neither point approaching. Both are solved together, or a level
 * landing would spin. */
static void stop_points(const rows *r, float impulse[ROWS])
{
    float first = r->speed[0] + r->response[0][TANGENT] * impulse[TANGENT];
    float second = r->speed[1] + r->response[1][TANGENT] * impulse[TANGENT];
    float share[2] = {r->response[0][1] / r->response[0][0], r->response[0][1] / r->response[1][1]};
    float independence = 1 - share[0] * share[1];
    if (independence > 1e-4F) {
        impulse[0] = (share[1] * second - first) / (independence * r->response[0][0]);
        impulse[1] = (share[0] * first - second) / (independence * r->response[1][1]);
        if (impulse[0] > 0 && impulse[1] > 0)
            return;
    }
    bool by_first = first <= 0 && second - share[0] * first >= 0;
    bool by_second = second <= 0 && first - share[1] * second >= 0;
    by_first = by_first || (!by_second && first <= second);
    impulse[0] = by_first ? larger(-first, 0) / r->response[0][0] : 0;
    impulse[1] = by_first ? 0 : larger(-second, 0) / r->response[1][1];
}

/* Sets the friction impulse that stops the slip, within its limit. Returns whether it slides. */
static bool rub(const rows *r, float friction, float impulse[ROWS])
{
    float limit = friction * (impulse[0] + impulse[1]);
    float wanted = impulse[TANGENT] - (r->speed[TANGENT] + gain_of(r, TANGENT, impulse)) /
                                          r->response[TANGENT][TANGENT];
    impulse[TANGENT] = larger(lesser(wanted, limit), -limit);
    return fabsf(wanted) > limit;
}

static bool compress(const rows *r, float friction, float impulse[ROWS])
{
    bool slides = false;
    impulse[TANGENT] = 0;
    stop_points(r, impulse);
    for (int round = 0; round < ROUNDS && friction > 0; round++) {
        float before = impulse[TANGENT];
        slides = rub(r, friction, impulse);
        stop_points(r, impulse);
        if (fabsf(impulse[TANGENT] - before) <= 1e-3F * fabsf(before))
            break;
    }
    return slides;
}

/* Twice the energy that a share s of an impulse adds is s (2 linear + s quadratic). */
typedef struct work {
    float linear, quadratic;
} work;

static work work_of(const rows *r, const float impulse[ROWS])
{
    work sum = {0, 0};
    for (int i = 0; i < ROWS; i++) {
        sum.linear += impulse[i] * r->speed[i];
        sum.quadratic += impulse[i] * gain_of(r, i, impulse);
    }
    return sum;
}

/* Adds the second phase, as far as the energy that the first one took allows. */
static void restitute(rows *r, float restitution, float friction, float impulse[ROWS])
{
    if (friction == 0) {
        impulse[0] *= 1 + restitution;
        impulse[1] *= 1 + restitution;
        return;
    }
    work first = work_of(r, impulse);
    float room = larger(-2 * first.linear - first.quadratic, 0);
    for (int i = 0; i < ROWS; i++)
        r->speed[i] += gain_of(r, i, impulse);
    float rebound[ROWS] = {restitution * impulse[0], restitution * impulse[1], 0};
    rub(r, friction, rebound);
    work second = work_of(r, rebound);
    float share = 1;
    if (restitution <= 1 && second.quadratic > 0) {
        float lead = second.linear / second.quadratic;
        share = lesser(sqrtf(lead * lead + room / second.quadratic) - lead, 1);
    }
    for (int i = 0; i < ROWS; i++)
        impulse[i] += share * rebound[i];
}

bounce_result bounce_apply(const bounce *contact, bouncing_body bodies[2])
{
    rows r;
    set_speeds(contact, bodies, &r);
    float speed = -lesser(r.speed[0], r.speed[1]);
    if (!(speed > 0))
        return (bounce_result){0, 0};
    set_responses(bodies, &r);
    float impulse[ROWS];
    float friction = larger(contact->static_friction, contact->friction);
    if (compress(&r, friction, impulse) && friction > contact->friction) {
        friction = contact->friction;
        compress(&r, friction, impulse);
    }
    if (contact->restitution > 0 && speed > contact->threshold)
        restitute(&r, contact->restitution, friction, impulse);
    vec2 linear = vec2_rotate(contact->normal, (vec2){impulse[0] + impulse[1], impulse[TANGENT]});
    for (int s = 0; s < 2; s++) {
        float sign = s ? 1 : -1;
        float moment = 0;
        for (int i = 0; i < ROWS; i++)
            moment += impulse[i] * r.jacobian[i][s];
        bodies[s].linear =
            vec2_add(bodies[s].linear, vec2_scale(linear, sign * bodies[s].inverse_mass));
        bodies[s].angular += sign * bodies[s].inverse_inertia * moment;
    }
    return (bounce_result){speed, impulse[0] + impulse[1]};
}
