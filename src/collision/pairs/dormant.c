#include "collision/pairs/dormant.h"

static const column COLUMNS[] = {COLUMN(dormant_pool, pair)};

dormant_pool dormant_make(void)
{
    return (dormant_pool){.table = table_make(COLUMNS, 1)};
}

void dormant_add(dormant_pool *pool, shapes *shapes, uint32_t row, uint32_t partner,
                 impulse_cache impulses)
{
    uint32_t slot = table_take_slot(&pool->table);
    pool->pair[slot] = (dormant_pair){impulses, partner, shapes->dormant[row]};
    shapes->dormant[row] = slot;
}

void dormant_keep(dormant_pool *pool, const pair_list *pairs, shapes *shapes, uint32_t row,
                  uint32_t stamp)
{
    for (uint32_t p = shapes->run[row].end; p-- > shapes->run[row].begin;)
        if (touched_at(&pairs->impulses[p], stamp))
            dormant_add(pool, shapes, row, pairs->partner[p], pairs->impulses[p]);
}

void dormant_drop(dormant_pool *pool, shapes *shapes, uint32_t row)
{
    for (uint32_t slot = shapes->dormant[row]; slot != NO_SLOT; slot = pool->pair[slot].next)
        table_give_slot(&pool->table, slot);
    shapes->dormant[row] = NO_SLOT;
}

bool dormant_revive(dormant_pool *pool, pair_store *store, shapes *shapes, uint32_t stamp,
                    heap *heap)
{
    uint32_t extra = 0;
    for (uint32_t row = 0; row < shapes->awake; row++)
        for (uint32_t slot = shapes->dormant[row]; slot != NO_SLOT; slot = pool->pair[slot].next)
            extra++;
    uint32_t at = store->now.count;
    if (extra && !pairs_lengthen(store, extra, heap))
        return false;
    for (uint32_t row = 0; row < shapes->awake; row++) {
        if (shapes->dormant[row] == NO_SLOT)
            continue;
        shapes->run[row].begin = at;
        for (uint32_t slot = shapes->dormant[row]; slot != NO_SLOT; slot = pool->pair[slot].next) {
            store->now.partner[at] = pool->pair[slot].partner;
            store->now.impulses[at] = pool->pair[slot].impulses;
            store->now.impulses[at++].stamp = stamp;
        }
        shapes->run[row].end = at;
        dormant_drop(pool, shapes, row);
    }
    return true;
}
