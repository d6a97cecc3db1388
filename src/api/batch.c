/* A batch's life: making, stepping, resetting and saving it. */
#include "api/check.h"

#include "world/batch/reset.h"

static scree_status check_total(const char *name, const table *table, uint32_t copies,
                                uint32_t most, scree_error *error)
{
    if ((uint64_t)table->count * copies <= most)
        return SCREE_OK;
    return FAIL(error, SCREE_LIMIT,
                "copies is %u; with %u %s each, they would pass the limit of %u", copies,
                table->count, name, most);
}

scree_status scree_batch_create(const scree_world *world, uint32_t copies, scree_batch **batch,
                                scree_error *error)
{
    ENTER_FLOAT_MODE();
    TRY(check_present(error, "world", world));
    TRY(check_present(error, "batch", batch));
    TRY(check_count(error, "copies", copies, 1, UINT32_MAX));
    if (copies > MAX_BODIES)
        return FAIL(error, SCREE_LIMIT, "copies is %u; the limit is %d", copies, MAX_BODIES);
    TRY(check_total("bodies", &world->bodies.table, copies, MAX_BODIES, error));
    TRY(check_total("convex pieces", &world->shapes.table, copies, MAX_PIECES, error));
    TRY(check_total("joints", &world->joints.table, copies, MAX_JOINTS, error));
    scree_batch *made = batch_create(world, copies);
    if (!made)
        return fail_no_memory(error);
    *batch = made;
    return SCREE_OK;
}

void scree_batch_destroy(scree_batch *batch)
{
    ENTER_FLOAT_MODE();
    if (batch)
        batch_destroy(batch);
}

scree_status scree_batch_step(scree_batch *batch, float dt, scree_error *error)
{
    ENTER_FLOAT_MODE();
    TRY(check_present(error, "batch", batch));
    if (dt == 0)
        return SCREE_OK;
    TRY(check_dt(error, dt));
    return batch_step(batch, dt, error);
}

scree_status scree_batch_reset(scree_batch *batch, const uint8_t *mask, scree_error *error)
{
    ENTER_FLOAT_MODE();
    TRY(check_present(error, "batch", batch));
    return batch_reset(batch, mask, error);
}

scree_status scree_batch_get_hashes(const scree_batch *batch, uint64_t *hashes, scree_error *error)
{
    ENTER_FLOAT_MODE();
    TRY(check_present(error, "batch", batch));
    TRY(check_present(error, "hashes", hashes));
    for (uint32_t copy = 0; copy < batch->copies; copy++) {
        const site site = batch_site(batch, copy / batch->copies_per_shard, copy);
        hashes[copy] =
            world_hash(site.world,
                       (span){site.first_body, site.first_body + batch->start->bodies.table.slots});
    }
    return SCREE_OK;
}

scree_status scree_batch_save(scree_batch *batch, uint32_t copy, void *buffer, uint64_t capacity,
                              uint64_t *size, scree_error *error)
{
    ENTER_FLOAT_MODE();
    TRY(check_present(error, "batch", batch));
    TRY(check_count(error, "copy", copy, 0, batch->copies - 1));
    const scree_world *alone = batch_copy_alone(batch, copy);
    return alone ? scree_world_save(alone, buffer, capacity, size, error) : fail_no_memory(error);
}

scree_status scree_batch_restore(scree_batch *batch, const uint8_t *mask, const void *snapshot,
                                 uint64_t size, scree_error *error)
{
    ENTER_FLOAT_MODE();
    TRY(check_present(error, "batch", batch));
    TRY(check_present(error, "snapshot", snapshot));
    return batch_restore(batch, mask, snapshot, size, error);
}
