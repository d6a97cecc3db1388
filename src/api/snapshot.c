/* Saving and restoring a world. A snapshot is read into the world's shadow and checked there, and
 * only then do the two change places. */
#include "api/check.h"

#include "api/joint.h"
#include "base/float_mode.h"
#include "dynamics/joint_params.h"
#include "world/snapshot/relink.h"
#include "world/snapshot/sections.h"

enum { FORMAT_VERSION = 1 };

typedef struct file_head {
    char magic[8];
    uint32_t version, reserved;
    uint64_t size;     /* with this head */
    uint64_t checksum; /* of what follows it */
} file_head;

static const char MAGIC[8] = "SCREESNP";

static void stream_settings(stream *s, scree_world *world)
{
    scree_world_def *def = &world->def;
    STREAM_FIELDS(s, "phys", 40, def, scree_world_def, units_per_meter, max_speed, 1);
    STREAM_FIELDS(s, "slep", 32, def, scree_world_def, sleep, joint_damping_ratio, 1);
    STREAM_VALUE(s, "step", 8, world->steps);
    STREAM_VALUE(s, "subs", 4, world->last_h);
    STREAM_VALUE(s, "sort", 16, world->sorting);
    STREAM_FIELDS(s, "last", 12, &world->schedule, schedule_state, contacts, flags, 1);
}

/* All but the contacts. Only reading changes the world or uses the heap. */
static bool stream_world(stream *s, scree_world *world, heap *heap)
{
    stream_settings(s, world);
    return stream_geometries(s, &world->geometries, heap) &&
           stream_bodies(s, &world->bodies, heap) && stream_shapes(s, &world->shapes, heap) &&
           stream_joints(s, &world->joints, &world->bodies, heap) &&
           stream_tiles(s, &world->tiling, heap) && stream_events(s, &world->events, heap);
}

scree_status scree_world_save(const scree_world *world, void *buffer, uint64_t capacity,
                              uint64_t *size, scree_error *error)
{
    TRY(check_present(error, "world", world));
    TRY(check_present(error, "size", size));
    TRY(check_input(error, "buffer", buffer, capacity));
    stream s = {.target = buffer, .at = sizeof(file_head), .size = capacity};
    stream_world(&s, (scree_world *)world, NULL);
    write_contacts(&s, &world->shapes, &world->pairs.now, &world->dormant,
                   stamp_of_step(world->steps));
    *size = s.at;
    if (!buffer)
        return SCREE_OK;
    if (s.at > capacity)
        return FAIL(error, SCREE_LIMIT, "capacity is %llu bytes; the snapshot needs %llu",
                    (unsigned long long)capacity, (unsigned long long)s.at);
    file_head head = {.version = FORMAT_VERSION,
                      .size = s.at,
                      .checksum = stream_checksum(s.target + sizeof head, s.at - sizeof head)};
    memcpy(head.magic, MAGIC, sizeof MAGIC);
    memcpy(buffer, &head, sizeof head);
    return SCREE_OK;
}

static scree_status damaged(scree_error *error, const char *where)
{
    return FAIL(error, SCREE_INVALID, "snapshot is damaged: %s", where);
}

static scree_status check_head(const uint8_t *bytes, uint64_t size, scree_error *error)
{
    file_head head = {0};
    memcpy(&head, bytes, size < sizeof head ? size : sizeof head);
    if (memcmp(head.magic, MAGIC, sizeof MAGIC) != 0)
        return FAIL(error, SCREE_INVALID, "snapshot is not one of scree's");
    if (size < sizeof head || head.size > size)
        return FAIL(error, SCREE_INVALID, "snapshot is truncated after %llu bytes",
                    (unsigned long long)size);
    if (head.version > FORMAT_VERSION)
        return FAIL(error, SCREE_UNSUPPORTED, "snapshot has format %u; this scree reads up to %d",
                    head.version, FORMAT_VERSION);
    if (head.version == 0 || head.reserved || head.size != size ||
        head.checksum != stream_checksum(bytes + sizeof head, size - sizeof head))
        return damaged(error, "its size or checksum is wrong");
    return SCREE_OK;
}

static bool compile_joints(scree_world *world)
{
    for (uint32_t slot = 0; slot < world->joints.table.slots; slot++) {
        if (!joint_is_live(&world->joints, slot))
            continue;
        if (check_joint_numbers(world, &world->joints.def[slot], NULL) != SCREE_OK)
            return false;
        joint_compile(&world->joints, &world->bodies, slot);
    }
    return true;
}

static scree_status read_staging(scree_world *world, stream *s, scree_error *error)
{
    scree_world *staging = world->staging;
    staging->def = world->def;
    if (!stream_world(s, staging, &world->heap) ||
        !read_contacts(s, &staging->shapes, &staging->pairs, &staging->dormant,
                       stamp_of_step(staging->steps), &world->heap))
        return fail_no_memory(error);
    if (s->fault || s->at != s->size)
        return FAIL(error, SCREE_INVALID, "snapshot is damaged in section '%s'",
                    s->fault ? s->fault : "cont");

    geometries *geometries = &staging->geometries;
    uint8_t *seen =
        ARENA_ARRAY(&world->arena, uint8_t,
                    (size_t)geometries->pieces.table.slots + geometries->hulls.table.slots);
    if (!seen || !idle_index_reserve(&world->idle, &world->heap, staging->shapes.table.capacity))
        return fail_no_memory(error);
    if (check_physics(&staging->def, NULL) || (staging->steps && !(staging->last_h > 0)) ||
        !relink_tiles(&staging->tiling))
        return damaged(error, "its settings are impossible");
    if (!relink_geometries(geometries, seen))
        return damaged(error, "its geometry is unsound");
    if (!relink_bodies(&staging->bodies, &staging->shapes, geometries, staging->counts))
        return damaged(error, "its bodies and shapes are unsound");
    if (!relink_joints(&staging->joints, &staging->bodies) || !compile_joints(staging))
        return damaged(error, "its joints are unsound");
    if (!relink_events(&staging->events, &staging->shapes, &staging->bodies))
        return damaged(error, "its events are unsound");
    return SCREE_OK;
}

static const aabb *idle_box(const shapes *shapes, uint32_t slot)
{
    if (!table_has_slot(&shapes->table, slot))
        return NULL;
    uint32_t row = shapes->table.row_of_slot[slot];
    return row >= shapes->awake && row < shapes->present ? &shapes->box[row] : NULL;
}

static bool same_box(aabb a, aabb b)
{
    return a.min_x == b.min_x && a.min_y == b.min_y && a.max_x == b.max_x && a.max_y == b.max_y;
}

/* Changes only what differs, so that rolling back over a large map rebuilds no tree. */
static void update_idle_index(idle_index *idle, const shapes *was, const shapes *now)
{
    for (uint32_t row = was->awake; row < was->present; row++)
        if (!idle_box(now, was->table.slot_of_row[row]))
            idle_index_remove(idle, was->table.slot_of_row[row]);
    for (uint32_t row = now->awake; row < now->present; row++) {
        const aabb *old = idle_box(was, now->table.slot_of_row[row]);
        if (!old || !same_box(*old, now->box[row]))
            idle_index_put(idle, now->table.slot_of_row[row], now->box[row]);
    }
}

#define EXCHANGE(type, member)           \
    do {                                 \
        type held = world->member;       \
        world->member = staging->member; \
        staging->member = held;          \
    } while (0)

static void adopt_staging(scree_world *world)
{
    scree_world *staging = world->staging;
    update_idle_index(&world->idle, &world->shapes, &staging->shapes);
    query_index_drop(&world->queries);
    EXCHANGE(geometries, geometries);
    EXCHANGE(bodies, bodies);
    EXCHANGE(shapes, shapes);
    EXCHANGE(joints, joints);
    EXCHANGE(dormant_pool, dormant);
    EXCHANGE(pair_list, pairs.now);
    EXCHANGE(tiling, tiling);
    EXCHANGE(event_list, events.touching);
    EXCHANGE(event_list, events.overlapping);
    EXCHANGE(event_list, events.landing);
    world->events.woken.count = 0;
    events_begin_report(&world->events);
    world_adopt_def(world, &staging->def);
    memcpy(world->counts, staging->counts, sizeof world->counts);
    staging->schedule.batches = world->schedule.batches;
    staging->schedule.batch_room = world->schedule.batch_room;
    world->schedule = staging->schedule;
    world->sorting = staging->sorting;
    world->steps = staging->steps;
    world->last_h = staging->last_h;
    world->has_woken = false;
    world_disturb(world, 0);
}

scree_status scree_world_restore(scree_world *world, const void *snapshot, uint64_t size,
                                 scree_error *error)
{
    TRY(check_present(error, "world", world));
    TRY(check_present(error, "snapshot", snapshot));
    TRY(check_head(snapshot, size, error));
    if (!world->staging) {
        world->staging = heap_allocate(&world->heap, sizeof *world);
        if (!world->staging)
            return fail_no_memory(error);
        world_init(world->staging);
    }
    float_mode saved = float_mode_enter();
    scree_status status = read_staging(
        world, &(stream){.source = snapshot, .at = sizeof(file_head), .size = size}, error);
    if (status == SCREE_OK)
        adopt_staging(world);
    arena_rewind(&world->arena, 0);
    float_mode_leave(saved);
    return status;
}
