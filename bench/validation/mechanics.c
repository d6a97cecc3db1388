#include "mechanics.h"

#include <math.h>

static descent descend(const simulator *sim, solid body, double slope, double seconds)
{
    double height = body.radius > 0 ? (double)body.radius : (double)body.size.y / 2;
    double c = cos(slope), s = sin(slope);
    body.position = point_at(height * s, height * c);
    solid solids[] = {body, {.size = {200, 2}, .fixed = true, .position = point_at(-s, -c)}};
    for (int i = 0; i < 2; i++) {
        solids[i].angle = (float)-slope;
        solids[i].friction = (float)SLOPE_FRICTION;
    }
    void *simulation =
        sim->create(&(setup){.world = wakeful_world(), .solids = solids, .count = 2});
    advance(sim, simulation, (uint32_t)lround(1 / TIME_STEP));
    reading from = sim->read(simulation, 0);
    advance(sim, simulation, (uint32_t)lround(seconds / TIME_STEP));
    reading to = sim->read(simulation, 0);
    sim->destroy(simulation);
    return (descent){(to.x - from.x) * c - (to.y - from.y) * s,
                     ((to.vx - from.vx) * c - (to.vy - from.vy) * s) / seconds,
                     (from.spin - to.spin) * (double)body.radius / seconds};
}

descent measure_block(const simulator *sim, double slope, double seconds)
{
    return descend(sim, (solid){.size = {1, 0.5F}}, slope, seconds);
}

descent measure_disc(const simulator *sim, double slope, double seconds)
{
    return descend(sim, (solid){.radius = 0.5F}, slope, seconds);
}

double block_acceleration(double slope)
{
    return GRAVITY * fmax(sin(slope) - SLOPE_FRICTION * cos(slope), 0);
}

/* Per unit mass: what rolling needs, or else all that there is. */
static double friction_on_disc(double slope)
{
    return GRAVITY * fmin(sin(slope) / 3, SLOPE_FRICTION * cos(slope));
}

double disc_acceleration(double slope)
{
    return GRAVITY * sin(slope) - friction_on_disc(slope);
}

double disc_rim_acceleration(double slope)
{
    return 2 * friction_on_disc(slope);
}

double measure_period(const simulator *sim, double amplitude)
{
    solid bob = {.radius = 0.25F,
                 .position =
                     point_at(PENDULUM_LENGTH * sin(amplitude), -PENDULUM_LENGTH * cos(amplitude))};
    void *simulation = sim->create(&(setup){.world = wakeful_world(),
                                            .solids = &bob,
                                            .count = 1,
                                            .tether = {.length = (float)PENDULUM_LENGTH}});
    double passes[3] = {0, 0, nan("")}, last = (double)bob.position.x;
    uint32_t steps = (uint32_t)(3 * pendulum_period(amplitude) / TIME_STEP);
    for (uint32_t step = 0, count = 0; step < steps && count < 3; step++) {
        advance(sim, simulation, 1);
        double x = sim->read(simulation, 0).x;
        if ((x < 0) != (last < 0))
            passes[count++] = (step + last / (last - x)) * TIME_STEP;
        last = x;
    }
    sim->destroy(simulation);
    return passes[2] - passes[0];
}

/* The elliptic integral, by the arithmetic-geometric mean. */
double pendulum_period(double amplitude)
{
    double a = 1, b = cos(amplitude / 2);
    for (int i = 0; i < 8; i++) {
        double arithmetic = (a + b) / 2;
        b = sqrt(a * b);
        a = arithmetic;
    }
    return 2 * M_PI * sqrt(PENDULUM_LENGTH / GRAVITY) / a;
}

/* Prony's method: samples of a damped oscillator obey x[i + 1] = p x[i] - q x[i - 1], where
 * q = exp(-2 decay) and p = 2 exp(-decay) cos(turn), with the decay and the turn of one step. */
static void fit_oscillator(ringing *r)
{
    double now_now = 0, now_last = 0, last_last = 0, next_now = 0, next_last = 0;
    for (const double *x = r->stretch + 1; x < r->stretch + SPRING_SAMPLES - 1; x++) {
        now_now += x[0] * x[0];
        now_last += x[0] * x[-1];
        last_last += x[-1] * x[-1];
        next_now += x[1] * x[0];
        next_last += x[1] * x[-1];
    }
    double determinant = now_now * last_last - now_last * now_last;
    double p = (next_now * last_last - next_last * now_last) / determinant;
    double q = (next_now * now_last - next_last * now_now) / determinant;
    double decay = -log(q) / 2, turn = acos(p / (2 * sqrt(q)));
    r->hertz = hypot(decay, turn) / (2 * M_PI * TIME_STEP);
    r->damping_ratio = decay / hypot(decay, turn);
}

ringing measure_spring(const simulator *sim, double hertz, double damping_ratio)
{
    const double rest = 2, stretch = 0.5;
    solid mass = {.radius = 0.25F, .position = point_at(rest + stretch, 0)};
    setup s = {wakeful_world(), &mass, 1, {(float)rest, (float)hertz, (float)damping_ratio}};
    s.world.gravity = (scree_vec2){0, 0};
    void *simulation = sim->create(&s);
    ringing r = {0};
    for (uint32_t i = 0; i < SPRING_SAMPLES; i++) {
        r.stretch[i] = (sim->read(simulation, 0).x - rest) / stretch;
        advance(sim, simulation, 1);
    }
    sim->destroy(simulation);
    fit_oscillator(&r);
    return r;
}

double spring_stretch(double hertz, double damping_ratio, double time)
{
    double natural = 2 * M_PI * hertz, decay = damping_ratio * natural;
    double damped = sqrt(natural * natural - decay * decay);
    return exp(-decay * time) * (cos(damped * time) + decay / damped * sin(damped * time));
}
