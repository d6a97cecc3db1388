/* Saving, restoring and trimming a world. */
#include "api/check.h"

#include "world/snapshot/snapshot.h"

scree_status scree_world_save(const scree_world *world, void *buffer, uint64_t capacity,
                              uint64_t *size, scree_error *error)
{
    ENTER_FLOAT_MODE();
    TRY(check_present(error, "world", world));
    TRY(check_present(error, "size", size));
    TRY(check_input(error, "buffer", buffer, capacity));
    *size = world_save(world, buffer, capacity);
    if (buffer && *size > capacity)
        return FAIL(error, SCREE_LIMIT, "capacity is %llu bytes; the snapshot needs %llu",
                    (unsigned long long)capacity, (unsigned long long)*size);
    return SCREE_OK;
}

scree_status scree_world_restore(scree_world *world, const void *snapshot, uint64_t size,
                                 scree_error *error)
{
    ENTER_FLOAT_MODE();
    TRY(check_present(error, "world", world));
    TRY(check_present(error, "snapshot", snapshot));
    return world_restore(world, snapshot, size, error);
}

scree_status scree_world_trim(scree_world *world, scree_error *error)
{
    ENTER_FLOAT_MODE();
    TRY(check_present(error, "world", world));
    return world_trim(world, error);
}
