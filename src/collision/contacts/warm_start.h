/* Filling the pair list's impulse cache from the contacts. */
#pragma once

#include "collision/contacts/store.h"

/* Gives each pair the impulses of its contact, whichever shape now owns it. This is how impulses
 * outlast a change of rows, sleep and a restore. `last_stamp` is that of the last step. */
void contacts_warm_start(const contact_store *store, const shapes *shapes, const bodies *bodies,
                         const pair_list *pairs, uint32_t last_stamp, team *team);

/* Writes each pair's rolling impulse. Few worlds have any, so the pair list does not keep them. */
void contacts_warm_start_rolling(const contact_store *store, const shapes *shapes,
                                 const bodies *bodies, const pair_list *pairs, float *rolling,
                                 team *team);
