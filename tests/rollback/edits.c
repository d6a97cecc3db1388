#include "edits.h"

const edit *choose_edit(host *h)
{
    static const edit *const TABLES[] = {BODY_EDITS,  BODY_EDITS,  BODY_EDITS, SHAPE_EDITS,
                                         SHAPE_EDITS, JOINT_EDITS, RULE_EDITS, RULE_EDITS};
    const edit *chosen = TABLES[below(&h->dice, h->has_rules ? 8 : 6)];
    uint32_t total = 0;
    for (const edit *e = chosen; e->weight; e++)
        total += e->weight;
    for (uint32_t left = below(&h->dice, total); left >= chosen->weight; chosen++)
        left -= chosen->weight;
    h->flaw = one_in(&h->dice, 6) ? (flaw)(1 + below(&h->dice, 2)) : FLAWLESS;
    h->error = (scree_error){0};
    return chosen;
}

body_batch choose_bodies(host *h)
{
    uint32_t total = 0;
    scree_body *bodies = all_bodies(h->world, &total);
    body_batch chosen = {.count = 1 + below(&h->dice, BATCH)};
    for (uint32_t i = 0, at = below(&h->dice, total); i < chosen.count && total; i++) {
        chosen.at[i] = bodies[at % total];
        at += one_in(&h->dice, 20) ? 0 : 1 + below(&h->dice, 3);
    }
    if (h->flaw == STALE_HANDLE)
        chosen.at[chosen.count - 1] = h->gone_body;
    free(bodies);
    return chosen;
}

void spoil(host *h, float *value)
{
    static const float bad[] = {NAN, INFINITY, -INFINITY};
    if (h->flaw == BAD_VALUE)
        *value = bad[below(&h->dice, COUNT(bad))];
}
