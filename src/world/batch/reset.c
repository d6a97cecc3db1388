#include "world/batch/reset.h"

#include "world/batch/likeness.h"
#include "world/batch/transplant.h"
#include "world/bodies.h"
#include "world/shapes.h"
#include "world/snapshot/snapshot.h"

typedef struct reset_job {
    const scree_batch *batch;
    const uint8_t *mask;
    scree_world *source; /* and the same as a snapshot: */
    const uint8_t *snapshot;
    uint64_t size;
} reset_job;

static scree_status overwrite(const reset_job *job, const site *to, scree_error *error)
{
    if (!is_shard(to->world))
        return world_restore(to->world, job->snapshot, job->size, error);
    const site from = site_in(job->source, 0);
    return transplant(to, &from, job->batch->start) ? SCREE_OK : fail_no_memory(error);
}

/* A material or a mass in which a copy differs from the start. */
typedef struct own_value {
    uint32_t slot;
    union {
        scree_material material;
        scree_body_mass mass;
    };
} own_value;

/* Zero if it weighs its shapes. */
static scree_body_mass given_mass(const bodies *bodies, uint32_t row)
{
    const body_detail *detail = &bodies->detail[row];
    return detail->flags & BODY_OWN_MASS
               ? (scree_body_mass){detail->mass, detail->inertia, detail->local_center}
               : (scree_body_mass){0};
}

/* These two return how many there are, and list them unless `out` is null. */
static uint32_t list_own_materials(const site *copy, const scree_world *start, own_value *out)
{
    const shapes *shapes = &start->shapes;
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < shapes->table.slots; slot++) {
        uint32_t row = shapes->table.row_of_slot[slot];
        if (!slot_is_live(&shapes->table, slot) || shapes->detail[row].whole != slot)
            continue;
        const scree_material both[2] = {world_material(copy->world, piece_row_at(copy, slot)),
                                        world_material(start, row)};
        if (same_bytes(&both[0], &both[1], sizeof *both))
            continue;
        if (out)
            out[count] = (own_value){slot, .material = both[0]};
        count++;
    }
    return count;
}

static uint32_t list_own_masses(const site *copy, const scree_world *start, own_value *out)
{
    const bodies *bodies = &start->bodies;
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < bodies->table.slots; slot++) {
        uint32_t row = bodies->table.row_of_slot[slot];
        if (!slot_is_live(&bodies->table, slot) || bodies->type[row] != SCREE_BODY_DYNAMIC)
            continue;
        const scree_body_mass both[2] = {given_mass(&copy->world->bodies, body_row_at(copy, slot)),
                                         given_mass(bodies, row)};
        if (same_bytes(&both[0], &both[1], sizeof *both))
            continue;
        if (out)
            out[count] = (own_value){slot, .mass = both[0]};
        count++;
    }
    return count;
}

/* They are given again by the ordinary edits, which wake what they must. */
static scree_status reset_copy(const reset_job *job, const site *copy, buffer *room,
                               scree_error *error)
{
    const scree_world *start = job->batch->start;
    uint32_t materials = list_own_materials(copy, start, NULL);
    uint32_t masses = list_own_masses(copy, start, NULL);
    if (materials + masses == 0)
        return overwrite(job, copy, error);
    scree_world *world = copy->world;
    if (!buffer_reserve(room, &world->heap, ((size_t)materials + masses) * sizeof(own_value), 0))
        return fail_no_memory(error);
    own_value *own = room->data;
    list_own_materials(copy, start, own);
    list_own_masses(copy, start, own + materials);
    TRY(overwrite(job, copy, error));
    for (uint32_t i = 0; i < materials; i++)
        world_set_material(world, piece_row_at(copy, own[i].slot), own[i].material);
    for (uint32_t i = materials; i < materials + masses; i++)
        world_set_mass(world, body_row_at(copy, own[i].slot), own[i].mass);
    return SCREE_OK;
}

static scree_status reset_shard(const void *context, uint32_t shard, scree_error *error)
{
    const reset_job *job = context;
    span copies = batch_copies_in(job->batch, shard);
    for (uint32_t copy = copies.begin; copy < copies.end; copy++) {
        if (job->mask && !job->mask[copy])
            continue;
        const site site = batch_site(job->batch, shard, copy);
        scree_status status =
            job->source == job->batch->start
                ? reset_copy(job, &site, &job->batch->shards[shard].own_values, error)
                : overwrite(job, &site, error);
        if (status != SCREE_OK) {
            error->index = copy;
            return status;
        }
    }
    return SCREE_OK;
}

scree_status batch_reset(scree_batch *batch, const uint8_t *mask, scree_error *error)
{
    const reset_job job = {batch, mask, batch->start, batch->snapshot.data, batch->snapshot_size};
    return batch_change_shards(batch, batch->start->shapes.table.count, reset_shard, &job, error);
}

scree_status batch_restore(scree_batch *batch, const uint8_t *mask, const uint8_t *snapshot,
                           uint64_t size, scree_error *error)
{
    TRY(world_restore(batch->spare, snapshot, size, error));
    TRY(check_likeness(batch->spare, batch->start, error));
    const reset_job job = {batch, mask, batch->spare, snapshot, size};
    return batch_change_shards(batch, batch->start->shapes.table.count, reset_shard, &job, error);
}

const scree_world *batch_copy_alone(scree_batch *batch, uint32_t copy)
{
    const site from = batch_site(batch, copy / batch->copies_per_shard, copy);
    if (!is_shard(from.world))
        return from.world;
    scree_world *alone = batch->spare;
    if (world_restore(alone, batch->snapshot.data, batch->snapshot_size, NULL) != SCREE_OK)
        return NULL;
    const site to = site_in(alone, 0);
    if (!transplant(&to, &from, batch->start))
        return NULL;
    events_forget(&alone->events);
    alone->totals = (solver_totals){.contacts = alone->contacts.recent.count};
    return alone;
}
