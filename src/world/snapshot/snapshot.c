/* A snapshot is read into a staging world and checked there, and only then does its state change
 * places with the world's. */
#include "world/snapshot/snapshot.h"

#include "world/invalidate.h"
#include "world/limits.h"
#include "world/mass.h"
#include "world/snapshot/format1.h"
#include "world/snapshot/format1_upgrade.h"
#include "world/snapshot/format2.h"
#include "world/snapshot/head.h"
#include "world/snapshot/moved.h"
#include "world/snapshot/relink.h"

uint64_t world_save(const scree_world *world, uint8_t *bytes, uint64_t capacity)
{
    world_place_pieces(world);
    stream s = {.target = bytes, .at = SNAPSHOT_HEAD_BYTES, .size = capacity};
    format2_objects(&s, (scree_world *)world, NULL);
    format2_rules(&s, (scree_world *)world, NULL);
    format2_history(&s, (scree_world *)world, NULL);
    if (s.at <= capacity)
        snapshot_write_head(bytes, s.at);
    return s.at;
}

static scree_status damaged(scree_error *error, const char *where)
{
    return FAIL(error, SCREE_INVALID, "snapshot is damaged: %s", where);
}

static scree_status check_stream(const stream *s, bool had_memory, scree_error *error)
{
    if (s->fault)
        return FAIL(error, SCREE_INVALID, "snapshot is damaged in section '%s'", s->fault);
    return had_memory ? SCREE_OK : fail_no_memory(error);
}

static scree_status relink(scree_world *staging, arena *arena, scree_error *error)
{
    geometries *geometries = &staging->geometries;
    uint8_t *seen = ARENA_ARRAY(arena, uint8_t,
                                (size_t)geometries->pieces.table.slots +
                                    geometries->hulls.table.slots + geometries->edges.table.slots);
    if (!seen)
        return fail_no_memory(error);
    if (check_physics(&staging->def, NULL) != SCREE_OK)
        return damaged(error, "its settings are impossible");
    if (!relink_geometries(geometries, seen))
        return damaged(error, "its geometry is unsound");
    if (!relink_bodies(&staging->bodies, &staging->shapes, geometries))
        return damaged(error, "its bodies and shapes are unsound");
    if (!relink_joints(staging))
        return damaged(error, "its joints are unsound");
    return relink_history(staging) ? SCREE_OK
                                   : damaged(error, "its contacts, events or tiles are unsound");
}

static bool has_sensor(const shapes *shapes)
{
    int roles = 0;
    for (uint32_t row = 0; row < shapes->table.count; row++)
        roles |= shapes->role[row];
    return roles & ROLE_SENSOR;
}

/* Memory comes from `world`. `indexed` is the world whose indexes are to hold the result. */
static scree_status load(scree_world *world, scree_world *staging, scree_world *indexed,
                         const uint8_t *bytes, uint64_t size, scree_error *error)
{
    uint32_t version = 0;
    TRY(snapshot_read_head(bytes, size, &version, error));
    const stage_context context = world_context(world);
    heap *heap = context.heap;
    stream s = {.source = bytes, .at = SNAPSHOT_HEAD_BYTES, .size = size};
    staging->def = world->def;
    for (ignoring kind = 0; kind < IGNORING_COUNT; kind++)
        body_pairs_clear(&staging->bodies.ignored[kind]);
    bool had_memory = version == 1 ? format1_read(&s, staging, heap)
                                   : format2_objects(&s, staging, heap) &&
                                         format2_rules(&s, staging, heap) &&
                                         format2_history(&s, staging, heap);
    TRY(check_stream(&s, had_memory, error));
    TRY(relink(staging, context.arena, error));
    had_memory =
        (version > 1 || format1_upgrade(&s, staging, &context)) &&
        running_masses_reserve(&staging->running_masses, heap, staging->shapes.table.capacity) &&
        world_reserve_indexes(indexed, heap, &staging->shapes, has_sensor(&staging->shapes));
    TRY(check_stream(&s, had_memory, error));
    return s.at == size ? SCREE_OK : damaged(error, "it goes on past its last section");
}

#define EXCHANGE(type, a, b) \
    do {                     \
        type held = a;       \
        (a) = b;             \
        (b) = held;          \
    } while (0)

static void adopt(scree_world *world, scree_world *staging)
{
    EXCHANGE(geometries, world->geometries, staging->geometries);
    EXCHANGE(bodies, world->bodies, staging->bodies);
    EXCHANGE(shapes, world->shapes, staging->shapes);
    EXCHANGE(joints, world->joints, staging->joints);
    EXCHANGE(contact_store, world->contacts, staging->contacts);
    EXCHANGE(pair_set, world->events.touching, staging->events.touching);
    EXCHANGE(pair_set, world->events.overlapping, staging->events.overlapping);
    EXCHANGE(list, world->events.landing, staging->events.landing);
    EXCHANGE(list, world->events.woken, staging->events.woken);
    EXCHANGE(list, world->passing, staging->passing);
    EXCHANGE(list, world->running_masses, staging->running_masses);
    EXCHANGE(tiling, world->tiling, staging->tiling);
    world->sorting = staging->sorting;
    world->totals = staging->totals;
    world->steps = staging->steps;
    world->unevenness = staging->unevenness;
    const scree_world_def def = staging->def;
    staging->def = world->def;
    world_adopt_def(world, &def);
    world_invalidate(world, CHANGE_EVERYTHING, 0);
}

scree_status world_restore(scree_world *world, const uint8_t *bytes, uint64_t size,
                           scree_error *error)
{
    if (!world->staging) {
        world->staging = heap_allocate(&world->heap, sizeof *world);
        if (!world->staging)
            return fail_no_memory(error);
        world_init(world->staging);
    }
    scree_status status = load(world, world->staging, world, bytes, size, error);
    if (status == SCREE_OK && !list_moved_by_restore(&world->events.report.moved, &world->bodies,
                                                     &world->staging->bodies, &world->arena))
        status = fail_no_memory(error);
    arena_rewind(&world->arena, 0);
    if (status != SCREE_OK)
        return status;
    events_clear(&world->events);
    adopt(world, world->staging);
    return SCREE_OK;
}

/* `fresh` takes the world's place, and keeps only what no snapshot holds. */
static void replace(scree_world *world, scree_world *fresh)
{
    EXCHANGE(event_report, world->events.report, fresh->events.report);
    EXCHANGE(buffer, world->island_labels, fresh->island_labels);
    world_free_staging(world);
    world_free_contents(world, &world->heap);
    fresh->heap = world->heap;
    fresh->shared.heap = world->shared.heap;
    fresh->team = world->team;
    fresh->watch = world->watch;
    fresh->arena.heap = &world->heap;
    *world = *fresh;
    report_shrink(&world->events.report, &world->heap);
    world_adopt_def(world, &fresh->def);
    world_invalidate(world, CHANGE_EVERYTHING, 0);
}

/* A restored world holds only what it needs, and is known to go on with the same bits. */
scree_status world_trim(scree_world *world, scree_error *error)
{
    uint64_t size = world_save(world, NULL, 0);
    uint8_t *bytes = ARENA_ARRAY(&world->arena, uint8_t, size);
    scree_world fresh;
    world_init(&fresh);
    scree_status status =
        bytes ? load(world, &fresh, &fresh, bytes, world_save(world, bytes, size), error)
              : fail_no_memory(error);
    arena_rewind(&world->arena, 0);
    if (status == SCREE_OK)
        replace(world, &fresh);
    else
        world_free_contents(&fresh, &world->heap);
    return status;
}
