/* The houses of cards of docs/validation.md. */
#include "cards.h"
#include "support.h"

/* What `./dev bench validation cards` counts for it. */
enum { FALLEN_IN_BOX2D = 13 };

/* Which houses fall changes with the last bit, so only their number is held. */
Test(cards, no_more_houses_fall_than_in_box2d)
{
    uint32_t fallen = 0;
    for (uint32_t i = 0; i < HOUSE_VARIANTS; i++)
        fallen += cards_fallen(&scree_simulator, house_variant(i)) > 0;
    cr_expect_leq(fallen, FALLEN_IN_BOX2D, "%u of the houses lost a card", fallen);
}
