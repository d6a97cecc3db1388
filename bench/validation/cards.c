#include "cards.h"

#include <math.h>

enum { STOREYS = 4, STEPS = 600 };
static const double LENGTH = 0.3, THICKNESS = 0.002;
static const double DROP = 0.002; /* of each card on to what carries it */
static const float FRICTION = 0.75F;

house house_variant(uint32_t index)
{
    static const double leans[] = {15, 20, 25}, pitches[] = {0.28, 0.285, 0.29},
                        gaps[] = {0, 0.001, 0.002};
    return (house){leans[index / 9], pitches[index / 3 % 3], gaps[index % 3]};
}

static solid card(double x, double y, double lean)
{
    return (solid){.size = point_at(THICKNESS, LENGTH),
                   .position = point_at(x, y),
                   .angle = (float)lean,
                   .friction = FRICTION};
}

/* Flat cards are longer than the pitch, so every second one lies on the ends of its neighbours. */
static double flat_card_top(int index)
{
    return (1 + index % 2) * (DROP + THICKNESS);
}

static void build(house h, solid *next)
{
    double lean = h.lean * M_PI / 180;
    double width = LENGTH * sin(lean) + THICKNESS * cos(lean);
    double height = LENGTH * cos(lean) + THICKNESS * sin(lean);
    double floors[STOREYS] = {0}; /* what each pair of this storey stands over */
    for (int pairs = STOREYS; pairs > 0; pairs--) {
        double left = -h.pitch * (pairs - 1) / 2, ridge = 0;
        for (int i = 0; i < pairs; i++) {
            double x = left + i * h.pitch, y = floors[i] + DROP + height / 2;
            *next++ = card(x - (width + h.gap) / 2, y, -lean);
            *next++ = card(x + (width + h.gap) / 2, y, lean);
            ridge = fmax(ridge, y + height / 2);
        }
        for (int i = 0; i < pairs - 1; i++) {
            floors[i] = ridge + flat_card_top(i);
            *next++ = card(left + (i + 0.5) * h.pitch, floors[i] - THICKNESS / 2, M_PI / 2);
        }
    }
}

uint32_t cards_fallen(const simulator *sim, house h)
{
    solid solids[HOUSE_CARDS + 1];
    build(h, solids);
    solids[HOUSE_CARDS] = wall_between(-10, -1, 10, 0);
    solids[HOUSE_CARDS].friction = FRICTION;
    void *simulation =
        sim->create(&(setup){.world = wakeful_world(), .solids = solids, .count = HOUSE_CARDS + 1});
    advance(sim, simulation, STEPS);
    uint32_t fallen = 0;
    for (uint32_t i = 0; i < HOUSE_CARDS; i++)
        fallen += sim->read(simulation, i).y < (double)solids[i].position.y - LENGTH / 4;
    sim->destroy(simulation);
    return fallen;
}
