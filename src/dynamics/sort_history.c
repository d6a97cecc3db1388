#include "dynamics/sort_history.h"

#include "data/tiles.h"

enum { SHORTEST_WAIT = 32, LONGEST_WAIT = 256 };

/* Tiles that have lost their shape have a larger share of their contacts on the boundary. A heap
 * that is only settling has more of both, and gains nothing from a sort. */
static uint64_t tolerated_boundary(const sort_history *last, uint32_t awake, uint32_t contacts)
{
    uint64_t expected = last->boundary_contacts;
    if (last->contacts && contacts > last->contacts)
        expected = expected * contacts / last->contacts;
    /* A sort costs in proportion to the bodies, so the rise must too. Where contacts are scarce, as
     * in a gas, a few of them stand for many bodies that have mixed. */
    uint32_t worth_sorting = awake / 32 < contacts / 8 ? awake / 32 : contacts / 8;
    return expected + expected / 4 + worth_sorting + 16;
}

bool sort_is_due(const sort_history *last, uint32_t awake, uint32_t contacts,
                 uint32_t boundary_contacts)
{
    if (awake <= TILE_BODIES)
        return false;
    return last->displaced > awake / 8 || (last->lacked_contacts && last->age > 0) ||
           last->age >= LONGEST_WAIT ||
           (last->age >= SHORTEST_WAIT &&
            boundary_contacts > tolerated_boundary(last, awake, contacts));
}
