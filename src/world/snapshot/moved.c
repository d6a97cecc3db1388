#include "world/snapshot/moved.h"

#include <string.h>

/* A world that has never had a body is new, and its owner draws them all. */
static bool has_moved(const bodies *before, const bodies *after, uint32_t row)
{
    uint64_t id = body_handle(after, row).id;
    if (!table_holds(&before->table, id))
        return before->table.supply.ever_used > 0;
    uint32_t old_row = before->table.row_of_slot[(uint32_t)id];
    if (body_in_play(after, row) && !body_in_play(before, old_row))
        return true;
    precise_pose was = body_pose_now(before, old_row);
    precise_pose now = body_pose_now(after, row);
    return was.center.x != now.center.x || was.center.y != now.center.y ||
           was.rotation.x != now.rotation.x || was.rotation.y != now.rotation.y;
}

bool list_moved_by_restore(list *moved, const bodies *before, const bodies *after, arena *arena)
{
    uint32_t rows = after->table.count;
    bool *unlisted = ARENA_ARRAY(arena, bool, rows);
    if (!unlisted ||
        !list_reserve(moved, arena->heap, rows > moved->count ? rows - moved->count : 0,
                      sizeof(moved_body)))
        return false;
    memset(unlisted, false, after->awake);
    for (uint32_t row = after->awake; row < rows; row++)
        unlisted[row] = has_moved(before, after, row);
    const moved_body *old = LIST_ITEMS(moved, moved_body);
    uint32_t old_count = moved->count;
    moved->count = 0;
    for (uint32_t i = 0; i < old_count; i++) {
        if (!table_holds(&after->table, old[i].body.id))
            continue;
        bool *again = &unlisted[after->table.row_of_slot[(uint32_t)old[i].body.id]];
        LIST_APPEND(moved, moved_body) = (moved_body){old[i].body, old[i].restored || *again};
        *again = false;
    }
    for (uint32_t row = after->awake; row < rows; row++)
        if (unlisted[row])
            LIST_APPEND(moved, moved_body) = (moved_body){body_handle(after, row), true};
    return true;
}
