#include "room.h"
#include "support.h"

#include <math.h>
#include <stdlib.h>

static void add_walls(solid walls[4], double inner)
{
    double outer = inner + 2;
    walls[0] = wall_between(-outer, -outer, -inner, outer);
    walls[1] = wall_between(inner, -outer, outer, outer);
    walls[2] = wall_between(-inner, -outer, inner, -inner);
    walls[3] = wall_between(-inner, inner, inner, outer);
    /* A pair uses the larger restitution. */
    for (int i = 0; i < 4; i++)
        walls[i].restitution = 1;
}

room room_open(const simulator *sim, room_plan plan)
{
    double pitch = sqrt(DISC_AREA / plan.fraction), speed = sqrt(2 * FIRST_TEMPERATURE);
    room r = {.sim = sim, .count = plan.rows * plan.rows, .half_side = plan.rows * pitch / 2};
    solid *solids = allocate(r.count + 4, sizeof *solids);
    unsigned short dice[3] = {0x330e, plan.seed, 0};
    for (uint32_t i = 0; i < r.count; i++) {
        uint32_t column = i % plan.rows, row = i / plan.rows;
        double heading = 2 * M_PI * erand48(dice);
        solids[i] = (solid){.radius = 0.5F,
                            .position = point_at((column + 0.5) * pitch - r.half_side,
                                                 (row + 0.5) * pitch - r.half_side),
                            .velocity = point_at(speed * cos(heading), speed * sin(heading)),
                            .restitution = (float)plan.restitution};
    }
    add_walls(solids + r.count, r.half_side);
    setup s = {.world = wakeful_world(), .solids = solids, .count = r.count + 4};
    s.world.gravity = (scree_vec2){0, 0};
    s.world.bounce_threshold = 0;
    r.simulation = sim->create(&s);
    free(solids);
    r.discs = allocate(r.count, sizeof *r.discs);
    room_advance(&r, 0);
    return r;
}

void room_close(room *r)
{
    r->sim->destroy(r->simulation);
    free(r->discs);
}

void room_advance(room *r, uint32_t steps)
{
    advance(r->sim, r->simulation, steps);
    for (uint32_t i = 0; i < r->count; i++)
        r->discs[i] = r->sim->read(r->simulation, i);
}

double room_temperature(const room *r)
{
    double sum = 0;
    for (const reading *d = r->discs; d < r->discs + r->count; d++)
        sum += d->vx * d->vx + d->vy * d->vy;
    return sum / 2 / r->count;
}

double collision_rate(double fraction, double temperature)
{
    double correlation = (1 - 7 * fraction / 16) / pow(1 - fraction, 2);
    return 2 * fraction / DISC_AREA * correlation * sqrt(M_PI * temperature);
}

uint32_t mixing_steps(double fraction)
{
    return (uint32_t)(10 / collision_rate(fraction, FIRST_TEMPERATURE) / TIME_STEP);
}
