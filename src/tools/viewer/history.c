#include "viewer/history.h"

#include <scree/snapshot.h>
#include <scree/stats.h>
#include <stdlib.h>
#include <string.h>

/* A larger world is saved less often, so that saving stays a small share of the time. */
enum { INTERVAL = 15, BODIES_PER_INTERVAL = 25000, MAX_BYTES = 256 << 20 };

static void drop_state(history *h, uint32_t index)
{
    saved_state *gone = &h->states[index];
    h->bytes -= gone->size;
    free(gone->snapshot);
    memmove(gone, gone + 1, (--h->count - index) * sizeof *gone);
}

void history_record(history *h, const scree_world *world, const game *g)
{
    scree_stats stats;
    scree_world_get_stats(world, &stats, sizeof stats);
    uint32_t interval = INTERVAL * (1 + stats.bodies / BODIES_PER_INTERVAL);
    if (h->count && stats.steps < h->states[h->count - 1].step + interval)
        return;
    saved_state now = {.step = stats.steps, .game = *g};
    if (scree_world_save(world, NULL, 0, &now.size, NULL) != SCREE_OK || now.size > MAX_BYTES)
        return;
    while (h->count == MAX_SAVED_STATES || h->bytes + now.size > MAX_BYTES)
        drop_state(h, 0);
    now.snapshot = malloc(now.size);
    if (!now.snapshot ||
        scree_world_save(world, now.snapshot, now.size, &now.size, NULL) != SCREE_OK) {
        free(now.snapshot);
        return;
    }
    h->states[h->count++] = now;
    h->bytes += now.size;
}

scree_status history_rewind(history *h, scree_world *world, game *g, scree_error *error)
{
    scree_stats stats;
    scree_world_get_stats(world, &stats, sizeof stats);
    while (h->count > 1 && h->states[h->count - 1].step >= stats.steps)
        drop_state(h, h->count - 1);
    if (!h->count)
        return SCREE_OK;
    const saved_state *last = &h->states[h->count - 1];
    scree_status status = scree_world_restore(world, last->snapshot, last->size, error);
    if (status == SCREE_OK)
        *g = last->game;
    return status;
}

void history_clear(history *h)
{
    while (h->count)
        drop_state(h, h->count - 1);
}
